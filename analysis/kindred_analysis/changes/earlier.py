"""Whether two methods already matched before a change."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import TypeAlias

from kindred_analysis.changes.lineage import Method, Version
from kindred_analysis.matching.comparisons import Comparisons
from kindred_analysis.matching.eligible import Eligible, eligible_units
from kindred_analysis.matching.graph import Verdicts
from kindred_analysis.matching.links import GraphName
from kindred_analysis.matching.pair_graph import PairGraph
from kindred_analysis.matching.rule_names import Disabled
from kindred_analysis.matching.units import EligibleUnit
from kindred_analysis.syntax.declarations import Files

_Confidences: TypeAlias = dict[frozenset[Method], float]
_PAIR_GRAPHS: tuple[GraphName, ...] = ("method", "short")


class Earlier:
    """Judges earlier versions of methods, among the neighbours in the files that have not changed."""

    def __init__(self, comparisons: Comparisons, changed: Collection[str]) -> None:
        self._comparisons, self._changed = comparisons, changed
        self._among_neighbours = cache(self._helper_links)

    def match(self, ours: Collection[Method], theirs: Collection[Method], least: float) -> bool:
        alone = partial(_pair_links, disabled=self._comparisons.disabled)
        return any(
            links(one.version, other.version).get(frozenset((one, other)), 0) >= least
            for links in (alone, self._among_neighbours)
            for one in ours
            for other in theirs
        )

    def _helper_links(self, one: Version, other: Version) -> _Confidences:
        versions, files, eligible = _together(one, other, self._comparisons.disabled)
        links = self._comparisons.links_among(eligible["helper"], files, {*self._changed, *files})
        return _confidences(links, eligible["helper"].items, versions)


@lru_cache(maxsize=256)
def _pair_links(one: Version, other: Version, disabled: Disabled) -> _Confidences:
    """These depend on the pair alone, so any workspace with both files has them."""
    versions, files, eligible = _together(one, other, disabled)
    found: _Confidences = {}
    for graph_name in _PAIR_GRAPHS:
        graph = PairGraph(graph_name, disabled=disabled)
        graph.replace(files, eligible[graph_name])
        graph.settle(files, lambda done, total: None)
        links = ((row, partner, link) for row, near in graph.links.items() for partner, link in near.items())
        found |= _confidences(links, graph.table.items, versions)
    return found


@lru_cache(maxsize=64)
def _together(one: Version, other: Version, disabled: Disabled) -> tuple[dict[str, Version], Files, Eligible]:
    versions = {version.file.path: version for version in (one, other)}
    files = {path: version.file for path, version in versions.items()}
    return versions, files, eligible_units(list(files.values()), disabled | {"test"})


def _confidences(links: Verdicts, items: Sequence[EligibleUnit], versions: Mapping[str, Version]) -> _Confidences:
    methods = [Method(versions[item.path], item.index) for item in items]
    return {frozenset((methods[a], methods[b])): link.confidence for a, b, link in links if link.rule is None}
