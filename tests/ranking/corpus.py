"""A small workspace for the ranking tests."""

from kindred_analysis.index.index import Index, count, places_in
from kindred_analysis.index.parameters import LevelParameters
from kindred_analysis.index.rankers import ranker_for
from kindred_analysis.syntax.parsing import parse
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
    return {path: parse(path, source) for path, source in sources.items()}


def fitted(files, level="method", method="default", **parameters):
    ranker, places = ranker_for(method, level, LevelParameters(**parameters)), places_in(files.values(), level)
    counts = count(ranker, places)
    return Index.of(files, level, ranker, ranker.fit([counts]), [(places, counts)])


def place(files, symbol):
    return next((file, unit) for file in files.values() for unit in file.units if unit.symbol.endswith(symbol))


def ranked(index, query, top=100):
    """Scores by short symbol, best first."""
    return {unit.symbol.removeprefix("shop."): score for (_, unit), score in index.nearest(query, top)}
