"""Scores an index on a labelled set."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from benchmarks.metrics import average_precision, query_precisions
from benchmarks.reuse_data import ReuseSet, labelled_unit
from kindred_analysis.index.channels import Reading
from kindred_analysis.index.index import Index, places_in
from kindred_analysis.index.ranker import Ranker


def labelled_scores(index: Index, paths: list[str], queries: int) -> np.ndarray:
    """What the first `queries` files' labelled units give to every file's, as `kindred similar` would list it.

    A file that the product skipped scores nothing, and so counts as a miss.
    """
    read = np.flatnonzero([path in index.files for path in paths])
    places = [(file, labelled_unit(file, index.level)) for file in (index.files[paths[at]] for at in read)]
    column_of = {(file.path, unit.start): column for column, (file, unit) in enumerate(index.places)}
    asked, scores = read[read < queries], np.zeros((queries, len(paths)), dtype=np.float32)
    columns = [column_of[file.path, unit.start] for file, unit in places]
    scores[np.ix_(asked, read)] = index.scores(places[: len(asked)])[:, columns]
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
        self._places = places_in(self._files.values(), data.level)
        self._reading = Reading(self._places)

    def outcomes(self, ranker: Ranker) -> np.ndarray:
        counts = ranker.count(self._reading)
        index = _OwnUnits.of(self._files, self.data.level, ranker, ranker.fit([counts]), [(self._places, counts)])
        return outcomes(self.data, labelled_scores(index, list(self._files), len(self._files)))


@dataclass(frozen=True)
class _OwnUnits(Index):
    """Is asked only about units that it holds, so it need not read them again."""

    def similarities(self, queries):
        rows, table = self._table
        return table[[rows[file.path, unit.start] for file, unit in queries]]

    @cached_property
    def _table(self):
        vectors = self.segments[0].vectors
        return {(file.path, unit.start): row for row, (file, unit) in enumerate(self.places)}, vectors.scores(vectors)
