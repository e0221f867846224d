"""Tries many rankers on the planted rewrites: is the original ranked first?"""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.rewrites.planting import OWN_SET, Rewrite, load_rewrites, plant
from kindred_analysis.features.extraction import Extraction
from kindred_analysis.index.index import Index
from kindred_analysis.index.ranker import Ranker
from kindred_server.engine.ranking_index import build_index
from kindred_server.engine.reading import parse_sources
from kindred_server.project.sources import list_sources
from kindred_server.system.cache import Cache
from kindred_server.system.progress import no_progress

RIVALS = 10
"""Methods kept for each rewrite. Those kept for the application's other rewrites compete too."""


class Application:
    """With its rewrites planted. Its statistics and the rivals of each original are those of the `start` ranker."""

    def __init__(self, root: Path, rewrites: list[Rewrite], start: Ranker) -> None:
        sources = [(path, (root / path).read_bytes()) for path in list_sources(root.resolve(), []).found]
        files = {file.path: file for file in parse_sources(sources)[0]}
        self.rewrites, self._plants = len(rewrites), plant(rewrites, files)
        self._files = files | {one.span.file.path: one.span.file for one in self._plants}
        self._queries = Extraction([one.span for one in self._plants])
        index = self._whole(start)
        kept = self._originals(index.spans).any(axis=0)
        kept[np.argsort(-index.scores(self._queries.spans), kind="stable")[:, :RIVALS]] = True
        self._statistics = index.statistics
        self._kept = Extraction([index.spans[column] for column in np.flatnonzero(kept)])
        self._kept_originals = self._originals(self._kept.spans)

    def estimated(self, ranker: Ranker) -> np.ndarray:
        """Whether each original beats the rivals that were kept. Cheap, and a little too kind."""
        index = _Asked.of({}, "method", ranker, self._statistics, [(self._kept.spans, ranker.count(self._kept))])
        return _wins(replace(index, queries=self._queries).scores(self._queries.spans), self._kept_originals)

    def measured(self, ranker: Ranker) -> np.ndarray:
        """Whether each original beats every other method, in the index that `kindred similar` would build."""
        index = self._whole(ranker)
        return _wins(index.scores(self._queries.spans), self._originals(index.spans))

    def _whole(self, ranker: Ranker) -> Index:
        return build_index(self._files, "method", ranker, Cache(enabled=False), no_progress)

    def _originals(self, spans) -> np.ndarray:
        names = [(file.path, unit.name) for file, unit, _ in spans]
        return np.array([[one.is_original(*name) for name in names] for one in self._plants])


def load_applications(checkouts: Path, start: Ranker) -> list[Application]:
    return [
        Application(checkouts / repo, [one for one in rewrites if one.kind == "rewrite"], start)
        for repo, rewrites in load_rewrites(OWN_SET).items()
    ]


def _wins(scores: np.ndarray, originals: np.ndarray) -> np.ndarray:
    """A tie is a miss."""
    return np.where(originals, scores, -1).max(axis=1) > np.where(originals, -1, scores).max(axis=1)


@dataclass(frozen=True)
class _Asked(Index):
    """Is asked only about the rewrites, so it need not read them again."""

    queries: Extraction | None = None

    def similarities(self, queries):
        asked = self.ranker.query_segment(self.ranker.count(self.queries), self.statistics)
        return asked.scores(self.layers[0].segment)
