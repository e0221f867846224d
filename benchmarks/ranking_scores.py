"""Scores an index on a labelled set."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from benchmarks.metrics import average_precision, query_precisions
from benchmarks.reuse_data import ReuseSet, labelled_unit
from kindred_analysis.features.extraction import Extraction
from kindred_analysis.index.index import Index, spans_in
from kindred_analysis.index.ranker import Ranker
from kindred_analysis.syntax.declarations import Files, Span


def labelled_scores(index: Index, files: Files, paths: list[str], queries: int) -> np.ndarray:
    """What the first `queries` files' labelled units give to every file's, as `kindred similar` would list it.

    A file that the product skipped scores nothing, and so counts as a miss.
    """
    read = np.flatnonzero([path in files for path in paths])
    spans = [Span(file, labelled_unit(file, index.level)) for file in (files[paths[at]] for at in read)]
    column_of = {(file.path, unit.start): column for column, (file, unit, _) in enumerate(index.spans)}
    asked, scores = read[read < queries], np.zeros((queries, len(paths)), dtype=np.float32)
    columns = [column_of[file.path, unit.start] for file, unit, _ in spans]
    scores[np.ix_(asked, read)] = index.scores(spans[: len(asked)])[:, columns]
    return scores


def outcomes(data: ReuseSet, scores: np.ndarray) -> np.ndarray:
    """Each query's average precision, or each rated pair's score."""
    if data.groups:
        return query_precisions(scores, data.groups)
    return np.array([scores[one, other] for one, other, _ in data.pairs])


def accuracy(data: ReuseSet, results: np.ndarray, chosen: np.ndarray | slice = slice(None)) -> float:
    """The set's own metric, over the chosen `outcomes`."""
    if data.groups:
        return float(results[chosen].mean())
    return average_precision(results[chosen], np.array([positive for *_, positive in data.pairs])[chosen])


class Trials:
    """Tries many rankers on one set, which is read only once."""

    def __init__(self, data: ReuseSet) -> None:
        self.data = data
        self._files = {file.path: file for file, _ in data.units()}
        self._spans = spans_in(self._files.values(), data.level)
        self._extraction = Extraction(self._spans)

    def outcomes(self, ranker: Ranker) -> np.ndarray:
        counts = ranker.count(self._extraction)
        index = _OwnUnits.of(self._files, self.data.level, ranker, ranker.fit([counts]), [(self._spans, counts)])
        return outcomes(self.data, labelled_scores(index, self._files, list(self._files), len(self._files)))


@dataclass(frozen=True)
class _OwnUnits(Index):
    """Is asked only about units that it holds, so it need not read them again."""

    def similarities(self, queries):
        rows, table = self._table
        return table[[rows[file.path, unit.start] for file, unit, _ in queries]]

    @cached_property
    def _table(self):
        segment = self.layers[0].segment
        return {(file.path, unit.start): row for row, (file, unit, _) in enumerate(self.spans)}, segment.scores(segment)
