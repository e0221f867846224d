"""The units of one level, ready to be ranked: the segments that a model was fitted on, and edited files over them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.index.channels import Place, Reading
from kindred_analysis.index.model import Model
from kindred_analysis.index.postings import Postings
from kindred_analysis.index.ranker import Ranker, Vectors
from kindred_analysis.syntax.declarations import Files, JavaFile, Level
from kindred_analysis.syntax.versions import changes_since, digests_of

_FEEDBACK_MATCHES = 2
_DRIFT_SHARE = 0.1
_DRIFT_FILES = 5
_FOLDED_AT_ONCE = 1000
"""Units. A branch switch can change thousands of files."""
_DECIMALS = 5
"""Scores are rounded, so that the order of a sum does not decide a tie."""


@dataclass(frozen=True, slots=True)
class Segment:
    places: list[Place]
    vectors: Vectors
    shown: NDArray[np.bool_]
    """False for the units of files that have changed since."""

    def without(self, paths: set[str]) -> "Segment":
        hidden = np.fromiter((file.path in paths for file, _ in self.places), np.bool_, len(self.places))
        return replace(self, shown=self.shown & ~hidden)


@dataclass(frozen=True)
class Index:
    """A value: an update gives a new index, and queries on the old one go on."""

    level: Level
    ranker: Ranker
    model: Model
    segments: list[Segment]
    files: Files
    fitted_files: Files

    @classmethod
    def of(
        cls, files: Files, level: Level, ranker: Ranker, model: Model, parts: Iterable[tuple[list[Place], Postings]]
    ) -> "Index":
        segments = [
            Segment(places, ranker.vectors(counts, model), np.ones(len(places), np.bool_)) for places, counts in parts
        ]
        return cls(level, ranker, model, segments, files, files)

    @cached_property
    def places(self) -> list[Place]:
        """The unit behind each column of `scores`."""
        return [
            place
            for segment in self.segments
            for place, shown in zip(segment.places, segment.shown.tolist(), strict=True)
            if shown
        ]

    def is_outgrown_by(self, files: Files) -> bool:
        """Whether so much has changed since the fit that the model should be fitted again."""
        return len(_changed(self.fitted_files, files)) > max(_DRIFT_FILES, _DRIFT_SHARE * len(self.fitted_files))

    def updated(self, files: Files) -> "Index":
        """Folds what has changed into the model as it is."""
        if files is self.files:
            return self
        changed = _changed(self.files, files)
        places = places_in((files[path] for path in sorted(changed) if path in files), self.level)
        batches = (places[start : start + _FOLDED_AT_ONCE] for start in range(0, len(places), _FOLDED_AT_ONCE))
        parts = ((batch, count(self.ranker, batch)) for batch in batches)
        fresh = Index.of(files, self.level, self.ranker, self.model, parts)
        segments = [*(segment.without(changed) for segment in self.segments), *fresh.segments]
        return replace(self, segments=[segment for segment in segments if segment.shown.any()], files=files)

    def scores(self, queries: Sequence[Place]) -> NDArray[np.float32]:
        """From 0 to 1, in a row for each query. -1 marks the query itself, and units that share text with it."""
        scores = self.similarities(queries)
        own = np.zeros(scores.shape, dtype=np.bool_)
        for row, query in enumerate(queries):
            own[row, self._overlapping(query)] = True
        if self.ranker.feedback and self.places:
            scores = self._with_feedback(np.where(own, 0, scores))
        return np.where(own, np.float32(-1), scores.clip(0, 1).round(_DECIMALS))

    def nearest(self, query: Place, top: int) -> list[tuple[Place, float]]:
        scores = self.scores([query])[0]
        return [(self.places[column], float(scores[column])) for column in self._best(scores, top)]

    def _best(self, scores: NDArray[np.float32], top: int) -> list[int]:
        """Ties go by location, so that the order of segments decides nothing."""
        least = np.partition(scores, -top)[-top] if top < len(scores) else 0
        columns = np.flatnonzero(scores >= max(least, 0)).tolist()
        return sorted(columns, key=lambda at: (-scores[at], self.places[at][0].path, self.places[at][1].start))[:top]

    def similarities(self, queries: Sequence[Place]) -> NDArray[np.float32]:
        """The ranker's own scores, before feedback."""
        vectors = self.ranker.query_vectors(count(self.ranker, queries), self.model)
        parts = [vectors.scores(segment.vectors)[:, segment.shown] for segment in self.segments]
        return np.hstack([np.zeros((len(queries), 0), dtype=np.float32), *parts]).round(_DECIMALS)

    def _with_feedback(self, scores: NDArray[np.float32]) -> NDArray[np.float32]:
        """What is like a query's best matches is likely to be like the query, the more so the better they match."""
        best = np.array([self._best(row.clip(0), _FEEDBACK_MATCHES) for row in scores])
        helpers, rows = np.unique(best, return_inverse=True)
        theirs = self.similarities([self.places[column] for column in helpers])[rows.reshape(best.shape)]
        trust = self.ranker.feedback * np.take_along_axis(scores, best, axis=1).clip(0)
        return np.asarray((scores + np.einsum("qk,qku->qu", trust, theirs)) / (1 + trust.sum(axis=1, keepdims=True)))

    def _overlapping(self, query: Place) -> list[int]:
        file, unit = query
        columns = self._columns_by_path.get(file.path, [])
        return [at for at in columns if self.places[at][1].start < unit.end and unit.start < self.places[at][1].end]

    @cached_property
    def _columns_by_path(self) -> dict[str, list[int]]:
        columns: dict[str, list[int]] = {}
        for column, (file, _) in enumerate(self.places):
            columns.setdefault(file.path, []).append(column)
        return columns


def places_in(files: Iterable[JavaFile], level: Level) -> list[Place]:
    return [(file, unit) for file in files for unit in file.units if unit.level == level]


def count(ranker: Ranker, places: Sequence[Place]) -> Postings:
    return ranker.count(Reading(places))


def _changed(before: Files, after: Files) -> set[str]:
    return changes_since(digests_of(before), after).paths
