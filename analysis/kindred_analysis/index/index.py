"""The units of one level, ready to be ranked: the segments that were fitted on, and edited files over them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.features.extraction import Extraction
from kindred_analysis.index.postings import Postings
from kindred_analysis.index.ranker import Ranker
from kindred_analysis.index.segment import Segment
from kindred_analysis.index.statistics import Statistics
from kindred_analysis.syntax.declarations import Files, JavaFile, Level, Span
from kindred_analysis.syntax.layout import is_test
from kindred_analysis.syntax.tokens import Role, tokens_of
from kindred_analysis.syntax.versions import Digests, changes_since, digests_of

_FEEDBACK_MATCHES = 2
_DRIFT_SHARE = 0.1
_DRIFT_FILES = 5
_FOLDED_AT_ONCE = 1000
"""Units. A branch switch can change thousands of files."""
_DECIMALS = 5
"""Scores are rounded, so that the order of a sum does not decide a tie."""


@dataclass(frozen=True, slots=True)
class Layer:
    spans: list[Span]
    segment: Segment
    shown: NDArray[np.bool_]
    """False for the units of files that have changed since."""
    in_tests: NDArray[np.bool_]

    def without(self, paths: set[str]) -> "Layer":
        hidden = np.fromiter((span.file.path in paths for span in self.spans), np.bool_, len(self.spans))
        return replace(self, shown=self.shown & ~hidden)


@dataclass(frozen=True)
class Index:
    """A value: an update gives a new index, and queries on the old one go on."""

    level: Level
    ranker: Ranker
    statistics: Statistics
    layers: list[Layer]
    digests: Digests
    fitted_digests: Digests

    @classmethod
    def of(
        cls,
        files: Files,
        level: Level,
        ranker: Ranker,
        statistics: Statistics,
        parts: Iterable[tuple[list[Span], Postings]],
    ) -> "Index":
        layers = [
            Layer(spans, ranker.segment(counts, statistics), np.ones(len(spans), np.bool_), _in_tests(spans))
            for spans, counts in parts
        ]
        digests = digests_of(files)
        return cls(level, ranker, statistics, layers, digests, digests)

    @cached_property
    def spans(self) -> list[Span]:
        """The unit behind each column of `scores`."""
        return [span for layer in self.layers for span in compress(layer.spans, layer.shown.tolist())]

    def is_outgrown_by(self, files: Files) -> bool:
        """Whether so much has changed since the fit that it should be done again."""
        changed = len(changes_since(self.fitted_digests, files).paths)
        return changed > max(_DRIFT_FILES, _DRIFT_SHARE * len(self.fitted_digests))

    def updated(self, files: Files) -> "Index":
        """Folds in what has changed, under the statistics as they are."""
        changes = changes_since(self.digests, files)
        if not (paths := changes.paths):
            return self
        spans = spans_in(changes.written, self.level)
        batches = (spans[start : start + _FOLDED_AT_ONCE] for start in range(0, len(spans), _FOLDED_AT_ONCE))
        parts = ((batch, self.ranker.count(Extraction(batch))) for batch in batches)
        fresh = Index.of(files, self.level, self.ranker, self.statistics, parts)
        layers = [*(layer.without(paths) for layer in self.layers), *fresh.layers]
        return replace(self, layers=[layer for layer in layers if layer.shown.any()], digests=fresh.digests)

    def scores(self, queries: Sequence[Span]) -> NDArray[np.float32]:
        """From 0 to 1, in a row for each query. -1 marks the query itself, and units that share text with it."""
        scores = self.similarities(queries)
        own = np.zeros(scores.shape, dtype=np.bool_)
        for row, query in enumerate(queries):
            own[row, self._overlapping(query)] = True
        if self.ranker.feedback and self.spans:
            scores = self._with_feedback(np.where(own, 0, scores))
        if self.ranker.test_penalty and self.spans:
            in_tests = np.concatenate([layer.in_tests[layer.shown] for layer in self.layers])
            scores[np.ix_(~_in_tests(queries), in_tests)] /= 1 + self.ranker.test_penalty
        if self.ranker.callee_penalty:
            for row, callees in enumerate(self._callees(queries)):
                scores[row, callees] /= 1 + self.ranker.callee_penalty
        return np.where(own, np.float32(-1), scores.clip(0, 1).round(_DECIMALS))

    def nearest(self, query: Span, top: int) -> list[tuple[Span, float]]:
        scores = self.scores([query])[0]
        return [(self.spans[column], float(scores[column])) for column in self._best(scores, top)]

    def _best(self, scores: NDArray[np.float32], top: int) -> list[int]:
        """Ties go by location, so that the order of segments decides nothing."""
        least = np.partition(scores, -top)[-top] if top < len(scores) else 0
        columns = np.flatnonzero(scores >= max(least, 0)).tolist()
        return sorted(columns, key=lambda at: (-scores[at], self.spans[at].file.path, self.spans[at].unit.start))[:top]

    def similarities(self, queries: Sequence[Span]) -> NDArray[np.float32]:
        """The ranker's own scores, before feedback."""
        asked = self.ranker.query_segment(self.ranker.count(Extraction(queries)), self.statistics)
        parts = [asked.scores(layer.segment)[:, layer.shown] for layer in self.layers]
        return np.hstack([np.zeros((len(queries), 0), dtype=np.float32), *parts]).round(_DECIMALS)

    def _with_feedback(self, scores: NDArray[np.float32]) -> NDArray[np.float32]:
        """What is like a query's best matches is likely to be like the query, the more so the better they match."""
        best = np.array([self._best(row.clip(0), _FEEDBACK_MATCHES) for row in scores])
        helpers, rows = np.unique(best, return_inverse=True)
        theirs = self.similarities([self.spans[column] for column in helpers])[rows.reshape(best.shape)]
        trust = self.ranker.feedback * np.take_along_axis(scores, best, axis=1).clip(0)
        return np.asarray((scores + np.einsum("qk,qku->qu", trust, theirs)) / (1 + trust.sum(axis=1, keepdims=True)))

    def _overlapping(self, query: Span) -> list[int]:
        file, unit, _ = query
        columns = self._columns_by_path.get(file.path, [])
        return [at for at in columns if self.spans[at].unit.start < unit.end and unit.start < self.spans[at].unit.end]

    def _callees(self, queries: Sequence[Span]) -> Iterator[list[int]]:
        """For each query, the methods of its file that it calls on no other object, by name."""
        calls = tokens_of([(file, unit.body_start, unit.end) for file, unit, _ in queries], [Role.OWN_CALL]).texts()
        for query, names in zip(queries, map(set, calls), strict=True):
            columns = self._columns_by_path.get(query.file.path, [])
            yield [at for at in columns if self.spans[at].unit.name.encode() in names]

    @cached_property
    def _columns_by_path(self) -> dict[str, list[int]]:
        columns: dict[str, list[int]] = {}
        for column, (file, _, _) in enumerate(self.spans):
            columns.setdefault(file.path, []).append(column)
        return columns


def _in_tests(spans: Sequence[Span]) -> NDArray[np.bool_]:
    files = {span.file.path: span.file for span in spans}
    tests = {path for path, file in files.items() if is_test(file)}
    return np.fromiter((span.file.path in tests for span in spans), np.bool_, len(spans))


def spans_in(files: Iterable[JavaFile], level: Level) -> list[Span]:
    return [Span(file, unit) for file in files for unit in file.units if unit.level == level]
