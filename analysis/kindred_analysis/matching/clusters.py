"""Finds the sets of units that links connect. Grouping never looks outside one."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from kindred_analysis.matching.graph import LinkGraph
from kindred_analysis.matching.grouping import Place, places_around
from kindred_analysis.matching.judging import Link
from kindred_analysis.matching.reach import are_independent
from kindred_analysis.syntax.declarations import Files


class LinkedUnits:
    """Both levels' links by place, read file by file as they are needed."""

    def __init__(self, graphs: Collection[LinkGraph], files: Files, independent: Sequence[Sequence[str]]) -> None:
        self._graphs, self._files, self._independent = graphs, files, independent
        self._by_path: dict[str, dict[Place, dict[Place, Link]]] = {}
        self._nesting: dict[str, defaultdict[Place, list[Place]]] = {}

    def clusters(self, paths: set[str], skip: set[Place]) -> Iterator[dict[Place, dict[Place, Link]]]:
        seen = set(skip)
        for start in [place for path in paths for place in self._in(path)]:
            if start not in seen:
                cluster, pending = {}, [start]
                while pending:
                    if (place := pending.pop()) not in cluster:
                        cluster[place] = self._in(place[0])[place]
                        pending += [*cluster[place], *self._nested_with(place)]
                seen.update(cluster)
                yield cluster

    def _nested_with(self, place: Place) -> list[Place]:
        path = place[0]
        if path not in self._nesting:
            nesting = self._nesting[path] = defaultdict(list)
            for inner in self._in(path):
                for outer in filter(self._in(path).__contains__, places_around(inner, self._files)):
                    nesting[inner].append(outer)
                    nesting[outer].append(inner)
        return self._nesting[path][place]

    def _in(self, path: str) -> dict[Place, dict[Place, Link]]:
        if path not in self._by_path:
            self._by_path[path] = {}
            for graph in self._graphs:
                items = graph.store.items
                for row in graph.rows_of.get(path, ()):
                    near = {
                        (items[other].path, items[other].index): link
                        for other, link in graph.links.get(row, {}).items()
                        if not (self._independent and are_independent(path, items[other].path, self._independent))
                    }
                    if near:
                        self._by_path[path][path, items[row].index] = near
        return self._by_path[path]
