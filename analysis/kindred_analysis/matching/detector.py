"""Keeps a workspace's findings up to date. A change regroups only the units that it can reach."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from numpy.typing import NDArray

from kindred_analysis.findings import Finding
from kindred_analysis.matching.clusters import LinkedUnits
from kindred_analysis.matching.describing import describe
from kindred_analysis.matching.eligible import EligibleUnits
from kindred_analysis.matching.graph import LinkGraph, StoredGraph
from kindred_analysis.matching.grouping import UnitId, form_groups
from kindred_analysis.matching.judging import Link
from kindred_analysis.matching.modules import IndependentModules
from kindred_analysis.syntax.declarations import Files, Level


class Cluster(Struct, frozen=True, array_like=True):
    """Units that links connect, and the findings among them. Nothing outside it affects them."""

    unit_ids: list[UnitId]
    findings: dict[bytes, Finding]
    """By `Group.key`."""


class StoredDetector(Struct, array_like=True):
    graphs: dict[Level, StoredGraph]
    clusters: list[Cluster]
    changed: set[str]


class Detector:
    def __init__(self, independent_modules: Sequence[Sequence[str]] = ()) -> None:
        modules = IndependentModules(independent_modules)
        self._graphs: dict[Level, LinkGraph] = {"type": LinkGraph(modules), "method": LinkGraph(modules)}
        self._clusters: list[Cluster] = []
        self._changed: set[str] = set()

    def replace(self, paths: Collection[str], units: EligibleUnits) -> None:
        """`paths` are the files that were read or removed."""
        self._changed.update(paths)
        for level, graph in self._graphs.items():
            graph.replace(paths, units.of_level(is_type=level == "type"))

    def findings(self, files: Files, report: Callable[[str, int, int], None]) -> list[Finding]:
        if self._changed:
            edited = set(self._changed)
            for level, graph in self._graphs.items():
                self._changed |= graph.settle(files, partial(report, f"Comparing {level}s"))
            self._regroup(files, edited)
            self._changed = set()
        return [finding for cluster in self._clusters for finding in cluster.findings.values()]

    def findings_of_draft(self, drafts: EligibleUnits, files: Files) -> list[Finding]:
        """What units from outside the workspace match. `files` has theirs too. Nothing changes."""
        links: dict[UnitId, dict[UnitId, Link]] = {}
        for level, graph in self._graphs.items():
            for draft, item, link in graph.matches_of(drafts.of_level(is_type=level == "type"), files):
                if link.rule is None:
                    ours, theirs = (draft.path, draft.index), (item.path, item.index)
                    links.setdefault(ours, {})[theirs] = links.setdefault(theirs, {})[ours] = link
        return describe(form_groups(links, files), files)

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
            own = {name.removeprefix(f"{level} "): array for name, array in arrays.items() if name.startswith(level)}
            graph.restore(stored.graphs[level], own)

    def _regroup(self, files: Files, edited: set[str]) -> None:
        kept, paths = [], set(self._changed)
        known: dict[bytes, Finding] = {}
        for cluster in self._clusters:
            if self._changed.isdisjoint(path for path, _ in cluster.unit_ids):
                kept.append(cluster)
            else:
                paths.update(path for path, _ in cluster.unit_ids)
                known |= cluster.findings
        untouched = {unit_id for cluster in kept for unit_id in cluster.unit_ids if unit_id[0] in paths}
        clusters = list(LinkedUnits(self._graphs.values(), files).clusters(paths, untouched))
        grouped = [{group.key: group for group in form_groups(links, files)} for links in clusters]
        outdated = {
            key: group
            for groups in grouped
            for key, group in groups.items()
            if key not in known or not edited.isdisjoint(path for path, _ in group.unit_ids)
        }
        known |= zip(outdated, describe(list(outdated.values()), files), strict=True)
        # A type's new match can pull in a cluster of its methods that was otherwise unaffected.
        absorbed = {unit_id for links in clusters for unit_id in links}
        self._clusters = [cluster for cluster in kept if cluster.unit_ids[0] not in absorbed] + [
            Cluster(list(links), {key: known[key] for key in groups})
            for links, groups in zip(clusters, grouped, strict=True)
        ]
