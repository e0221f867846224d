"""A small workspace for the ranking tests."""

from kindred_analysis.features.extraction import Extraction
from kindred_analysis.index.index import Index, spans_in
from kindred_analysis.index.parameters import LevelParameters
from kindred_analysis.index.rankers import ranker_for
from kindred_analysis.semantics.reading import read_file
from kindred_analysis.syntax.declarations import Span
from tests.support import MEDIAN, PAGE_KEY, SLUGIFY, java_class

MIDDLE = """
    double middleValue(List<Double> samples) {
        List<Double> sorted = new ArrayList<>(samples);
        Collections.sort(sorted);
        int half = sorted.size() / 2;
        return sorted.size() % 2 == 0 ? (sorted.get(half - 1) + sorted.get(half)) / 2 : sorted.get(half);
    }
"""
READ_LINES = """
    List<String> readLines(Path file) throws IOException {
        List<String> lines = new ArrayList<>();
        try (BufferedReader reader = Files.newBufferedReader(file)) {
            for (String line; (line = reader.readLine()) != null; ) lines.add(line);
        }
        return lines;
    }
"""
SOURCES = {
    "Slugs.java": java_class("Slugs", SLUGIFY),
    "Pages.java": java_class("Pages", PAGE_KEY),
    "Stats.java": java_class("Stats", MEDIAN),
    "Samples.java": java_class("Samples", MIDDLE),
    "Report.java": java_class("Report", READ_LINES, "    double median() { return median; }\n"),
}


def parsed(sources):
    return {path: read_file(path, source) for path, source in sources.items()}


def fitted(files, level="method", method="default", **parameters):
    ranker, spans = ranker_for(method, level, LevelParameters(**parameters)), spans_in(files.values(), level)
    counts = ranker.count(Extraction(spans))
    return Index.of(files, level, ranker, ranker.fit([counts]), [(spans, counts)])


def place(files, symbol):
    return next(Span(file, unit) for file in files.values() for unit in file.units if unit.symbol.endswith(symbol))


def ranked(index, query, top=100):
    """Scores by short symbol, best first."""
    return {unit.symbol.removeprefix("shop."): score for (_, unit, _), score in index.nearest(query, top)}
