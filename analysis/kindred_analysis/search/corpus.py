"""One snapshot of the code, arranged for queries."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kindred_analysis.features.counts import Floats, Matrix
from kindred_analysis.search.counting import Counts
from kindred_analysis.search.queries import Query, read_queries
from kindred_analysis.search.term_index import TermIndex
from kindred_analysis.syntax.declarations import Level
from kindred_analysis.syntax.tree import Integers


class TypeLinks(NamedTuple):
    """Pairs of top-level types of which one uses the other, each pair in both directions."""

    these: Integers
    those: Integers
    shares: Floats
    """They sum to at most 1 for any type, so that a much used one neither gains nor gives much."""
    likeness: Floats
    """Of the two names."""


class LevelCorpus:
    """The units of one level. Scores and positions count within it."""

    def __init__(self, counts: Counts, rows: Integers) -> None:
        self.rows = rows
        self.is_secondary = counts.is_secondary[rows]
        self._counts = counts

    @property
    def word_counts(self) -> Matrix:
        return self._counts.words[self.rows]

    @cached_property
    def words(self) -> TermIndex:
        return TermIndex(self.word_counts)

    @cached_property
    def names(self) -> TermIndex:
        return TermIndex(self._counts.names[self.rows])


class Corpus:
    """Each part is built when a query first needs it."""

    def __init__(self, counts: Counts, language: str) -> None:
        self.counts = counts
        self.language = language
        self.types = LevelCorpus(counts, np.flatnonzero(counts.is_type))
        self.methods = LevelCorpus(counts, np.flatnonzero(~counts.is_type))

    def at(self, level: Level) -> LevelCorpus:
        return self.types if level == "type" else self.methods

    def read(self, texts: Sequence[str], level: Level) -> list[Query]:
        return read_queries(texts, self.language, self.at(level).words.__contains__)

    @cached_property
    def owners(self) -> Integers:
        """For each method, the position of its type; one past the last type if it has none."""
        positions = np.full(len(self.counts.is_type), len(self.types.rows))
        positions[self.types.rows] = np.arange(len(self.types.rows))
        rows = self.methods.rows
        # A method of an anonymous class may stand in another method.
        while (steps := self.counts.distances[rows] * ~self.counts.is_type[rows]).any():
            rows = rows - steps
        return positions.take(rows)

    @cached_property
    def links(self) -> TypeLinks:
        rows = self.types.rows
        top_level = np.flatnonzero(self.counts.distances[rows] == 0)
        names, first, bearers = np.unique(self.counts.identities[rows[top_level]], True, return_counts=True)
        # Imports are not resolved, so a name that several types bear says nothing.
        users, which, _ = TermIndex(self.counts.mentions[rows]).entries(names[bearers == 1])
        used = top_level[first[bearers == 1]][which]
        pairs = np.stack([users, used])[:, users != used]
        these, those = np.unique(np.hstack([pairs, pairs[::-1]]), axis=1)
        degrees = np.bincount(these, minlength=len(rows))
        shares = 1 / np.maximum(degrees[these], degrees[those])
        return TypeLinks(these, those, shares, self.types.names.likeness(these, those))


def best_positions(scores: Floats, top: int) -> Integers:
    """Of the positive scores. Ties stay in source order."""
    found = np.flatnonzero(scores > 0)
    return found[np.argsort(-scores[found], kind="stable")[:top]]
