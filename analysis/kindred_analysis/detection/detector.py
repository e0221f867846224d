"""Keeps a workspace's findings up to date. A change regroups only the units that it can reach."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from numpy.typing import NDArray

from kindred_analysis.detection.confidence import COPY_ALIGNMENT
from kindred_analysis.detection.evidence import Evidence, explain
from kindred_analysis.detection.graph import LinkGraph, StoredGraph
from kindred_analysis.detection.grouping import Group, Place, form_groups, without_covered
from kindred_analysis.detection.judging import Link
from kindred_analysis.detection.profiles import Profiles
from kindred_analysis.detection.reach import are_independent
from kindred_analysis.findings import WARNING_CONFIDENCE, Finding, finding_id
from kindred_analysis.java.declarations import Files, JavaFile, Level, Unit
from kindred_analysis.members import member_of


class Cluster(Struct, frozen=True, array_like=True):
    """Units that links connect, and the findings among them. Nothing outside it affects them."""

    places: list[Place]
    findings: list[Finding]


class StoredDetector(Struct, array_like=True):
    graphs: dict[Level, StoredGraph]
    clusters: list[Cluster]
    changed: set[str]


class Detector:
    def __init__(self, independent_modules: Sequence[Sequence[str]] = ()) -> None:
        self._independent = independent_modules
        self._graphs: dict[Level, LinkGraph] = {"type": LinkGraph(), "method": LinkGraph()}
        self._clusters: list[Cluster] = []
        self._changed: set[str] = set()

    def replace(self, paths: Collection[str], profiles: Profiles) -> None:
        """`paths` are the files that were profiled or removed."""
        self._changed.update(paths)
        for level, graph in self._graphs.items():
            rows = [row for row, item in enumerate(profiles.items) if item.is_type == (level == "type")]
            graph.replace(paths, profiles.take(rows))

    def findings(self, files: Files, report: Callable[[str, int, int], None]) -> list[Finding]:
        if self._changed:
            for level, graph in self._graphs.items():
                self._changed |= graph.settle(files, partial(report, f"Comparing {level}s"))
            self._regroup(files)
            self._changed = set()
        return [finding for cluster in self._clusters for finding in cluster.findings]

    def stored(self) -> tuple[StoredDetector, dict[str, NDArray[Any]]]:
        graphs = {}
        arrays: dict[str, NDArray[Any]] = {}
        for level, graph in self._graphs.items():
            graphs[level], own = graph.stored()
            arrays |= {f"{level} {name}": array for name, array in own.items()}
        return StoredDetector(graphs, self._clusters, self._changed), arrays

    def restore(self, stored: StoredDetector, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._clusters, self._changed = stored.clusters, stored.changed
        for level, graph in self._graphs.items():
            own = {name.split()[1]: array for name, array in arrays.items() if name.startswith(level)}
            graph.restore(stored.graphs[level], own)

    def _regroup(self, files: Files) -> None:
        linked = _LinkedUnits(self._graphs.values(), files, self._independent)
        kept, paths = [], set(self._changed)
        for cluster in self._clusters:
            if any(path in self._changed for path, _ in cluster.places):
                paths.update(path for path, _ in cluster.places)
            else:
                kept.append(cluster)
        untouched = {place for cluster in kept for place in cluster.places if place[0] in paths}
        clusters = list(linked.clusters(paths, untouched))
        # A type's new match can pull in a cluster of its methods that was otherwise unaffected.
        absorbed = {place for links in clusters for place in links}
        groups = [_groups(links, files) for links in clusters]
        findings = iter(_describe([group for own in groups for group in own], files))
        self._clusters = [cluster for cluster in kept if cluster.places[0] not in absorbed] + [
            Cluster(list(links), [next(findings) for _ in own]) for links, own in zip(clusters, groups, strict=True)
        ]


class _LinkedUnits:
    """Both levels' links by place, read file by file as they are needed."""

    def __init__(self, graphs: Collection[LinkGraph], files: Files, independent: Sequence[Sequence[str]]) -> None:
        self._graphs, self._files, self._independent = graphs, files, independent
        self._by_path: dict[str, dict[Place, dict[Place, Link]]] = {}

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
        units = self._files[place[0]].units
        unit = units[place[1]]
        return [p for p in self._in(place[0]) if units[p[1]].start < unit.end and unit.start < units[p[1]].end]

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


def _groups(links: Mapping[Place, Mapping[Place, Link]], files: Files) -> list[Group]:
    """Drops what a match of the surrounding types already says. A hint never hides a warning."""
    groups = form_groups(links)
    covers = {
        place: group for group in reversed(groups) for place in group.places if _unit(place, files)[1].level == "type"
    }
    kept = []
    for group in groups:
        covering = {}
        for path, index in group.places if covers else ():
            outer = files[path].units[index].parent
            while outer >= 0:
                if (cover := covers.get((path, outer))) and _is_sure(cover) >= _is_sure(group):
                    covering[path, index] = cover.representative
                outer = files[path].units[outer].parent
        if rest := without_covered(group, covering):
            kept.append(rest)
    return kept


def _is_sure(group: Group) -> bool:
    return _closest(group)[1].confidence >= WARNING_CONFIDENCE


def _closest(group: Group) -> tuple[Place, Link]:
    return max(group.others.items(), key=lambda entry: (entry[1].confidence, entry[1].alignment))


def _unit(place: Place, files: Files) -> tuple[JavaFile, Unit]:
    return files[place[0]], files[place[0]].units[place[1]]


def _describe(groups: list[Group], files: Files) -> list[Finding]:
    pairs = [(_unit(group.representative, files), _unit(_closest(group)[0], files)) for group in groups]
    return [_finding(group, evidence, files) for group, evidence in zip(groups, explain(pairs), strict=True)]


def _finding(group: Group, evidence: Evidence, files: Files) -> Finding:
    members = tuple(member_of(*_unit(place, files)) for place in group.places)
    shares = sorted(link.alignment for link in group.others.values())
    is_copy = shares[len(shares) // 2] >= COPY_ALIGNMENT
    span = "-".join(dict.fromkeys(str(int(100 * share)) for share in (shares[0], shares[-1])))
    aligned = (f"{span}% of the tokens align, variable names and literals aside",)
    return Finding(
        id=finding_id(members),
        kind="copy" if is_copy else "reimplementation",
        confidence=_closest(group)[1].confidence,
        members=members,
        evidence=(*aligned, *evidence.sentences) if is_copy or not evidence.sentences else evidence.sentences,
        terms=evidence.terms,
    )
