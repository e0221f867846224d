"""Keeps the search counts of a workspace's files current, in memory and in the cache."""

import os
from collections.abc import Sequence
from functools import partial

import numpy as np
from xxhash import xxh3_64_intdigest

from kindred_analysis.java.declarations import Files, JavaFile, Level, Unit
from kindred_analysis.search.corpus import Corpus
from kindred_analysis.search.counting import Counts, count_files, join
from kindred_analysis.terms.counts import spans
from kindred_server.workspace.cache import code_version, digest
from kindred_server.workspace.progress import Progress
from kindred_server.workspace.workers import batches, map_tasks
from kindred_server.workspace.workspace import Workspace

_Layout = dict[str, tuple[int, int]]
"""For each file in the order of its rows: a hash of its text, and how many rows it has."""


class SearchIndex:
    """For one language. The caller holds a lock."""

    def __init__(self, workspace: Workspace, language: str) -> None:
        self._workspace = workspace
        self._key = digest("search", code_version("search"), os.fsencode(workspace.root), language)
        self._files: Files | None = None
        self._layout: _Layout = {}
        counts = count_files([], language)
        if entry := workspace.cache.load(self._key, _Layout):
            self._layout, counts = entry[0], Counts.from_arrays(entry[1])
        self.corpus = Corpus(counts, language)
        self._units: list[tuple[JavaFile, Unit]] = []

    def version(self) -> str:
        """Stands for the whole corpus in a cache key."""
        return digest(self._key, self._layout)

    def unit_at(self, level: Level, position: int) -> tuple[JavaFile, Unit]:
        return self._units[int(self.corpus.shelf(level).rows[position])]

    def update(self, progress: Progress) -> None:
        files, known = self._workspace.files, self._files or {}
        if files is self._files:
            return
        layout = {
            path: self._layout[path] if known.get(path) is file else (xxh3_64_intdigest(file.text), len(file.units))
            for path, file in files.items()
        }
        if layout != self._layout:
            changed = [file for path, file in files.items() if layout[path] != self._layout.get(path)]
            self.corpus = Corpus(self._recount(changed, layout, progress), self.corpus.language)
            self._layout = layout
            # Once in a process: writing it all again for each edit would cost more than it saves.
            if self._files is None:
                self._workspace.cache.save(self._key, layout, self.corpus.counts.arrays())
        self._files = files
        self._units = [(file, unit) for file in files.values() for unit in file.units]

    def _recount(self, changed: Sequence[JavaFile], layout: _Layout, progress: Progress) -> Counts:
        parts = [self.corpus.counts]
        pieces = [(path, rows) for path, (_, rows) in self._layout.items()]
        work = partial(_count, language=self.corpus.language)
        for paths, counts in map_tasks(work, batches(changed, lambda file: len(file.text))):
            parts.append(counts)
            pieces += [(path, layout[path][1]) for path in paths]
            progress("Indexing words", len(pieces) - len(self._layout), len(changed))
        latest = {path: place for place, (path, _) in enumerate(pieces)}
        chosen = [latest[path] for path in layout]
        sizes = np.array([rows for _, rows in pieces], dtype=np.intp)
        return join(parts).take(spans((np.cumsum(sizes) - sizes)[chosen], sizes[chosen]))


def _count(files: Sequence[JavaFile], language: str) -> tuple[list[str], Counts]:
    return [file.path for file in files], count_files(files, language)
