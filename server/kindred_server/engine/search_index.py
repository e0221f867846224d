"""Keeps the search counts of a workspace's files current, in memory and in the cache."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from msgspec import Struct

from kindred_analysis.search.corpus import Corpus
from kindred_analysis.search.counting import Counts, count_files, join
from kindred_analysis.syntax.declarations import Files, JavaFile, Level, Unit
from kindred_analysis.syntax.tree import ranges
from kindred_analysis.syntax.versions import changes_since, digests_of
from kindred_server.system.cache import Cache, code_version, digest
from kindred_server.system.progress import Progress
from kindred_server.system.workers import batches, map_tasks


class _Stored(Struct, array_like=True):
    digests: dict[str, int]
    sizes: dict[str, int]
    """How many rows each file has, in the order of the rows."""


class SearchIndex:
    """For one language. The caller holds a lock."""

    def __init__(self, cache: Cache, root: Path, language: str) -> None:
        self.root, self._cache = root, cache
        self._key = digest("search", code_version(), os.fsencode(root), language)
        self._files: Files | None = None
        self._counted = _Stored({}, {})
        counts = count_files([], language)
        if entry := cache.load(self._key, _Stored):
            self._counted, counts = entry[0], Counts.from_arrays(entry[1])
        self.corpus = Corpus(counts, language)
        self._units: list[tuple[JavaFile, Unit]] = []

    def version(self) -> str:
        """Stands for the whole corpus in a cache key."""
        return digest(self._key, self._counted.digests)

    def unit_at(self, level: Level, position: int) -> tuple[JavaFile, Unit]:
        return self._units[int(self.corpus.at(level).rows[position])]

    def update(self, files: Files, progress: Progress) -> None:
        if files is self._files:
            return
        changes = changes_since(self._counted.digests, files)
        if changes.paths:
            self.corpus = Corpus(self._recount(changes.written, files, progress), self.corpus.language)
            self._counted = _Stored(digests_of(files), {path: len(file.units) for path, file in files.items()})
            # Once in a process: writing it all again for each edit would cost more than it saves.
            if self._files is None:
                self._cache.save(self._key, self._counted, self.corpus.counts.arrays())
        self._files = files
        self._units = [(file, unit) for file in files.values() for unit in file.units]

    def _recount(self, written: Sequence[JavaFile], files: Files, progress: Progress) -> Counts:
        parts = [self.corpus.counts]
        pieces = list(self._counted.sizes.items())
        work = partial(_count, language=self.corpus.language)
        for paths, counts in map_tasks(work, batches(written, lambda file: len(file.text))):
            parts.append(counts)
            pieces += [(path, len(files[path].units)) for path in paths]
            progress("Indexing words", len(pieces) - len(self._counted.sizes), len(written))
        latest = {path: position for position, (path, _) in enumerate(pieces)}
        chosen = [latest[path] for path in files]
        sizes = np.array([rows for _, rows in pieces], dtype=np.intp)
        return join(parts).take(ranges((np.cumsum(sizes) - sizes)[chosen], sizes[chosen]))


def _count(files: Sequence[JavaFile], language: str) -> tuple[list[str], Counts]:
    return [file.path for file in files], count_files(files, language)
