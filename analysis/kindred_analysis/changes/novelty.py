"""Decides which members of findings a change is answerable for. docs/ci.md states the rules."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache

from kindred_analysis.changes.lineage import KEPT_SHARE, Descent, Edit, Method, Version, descents_of
from kindred_analysis.findings import HINT_CONFIDENCE, WARNING_CONFIDENCE, Finding
from kindred_analysis.matching.eligible import eligible_units
from kindred_analysis.matching.helper_graph import HelperGraph
from kindred_analysis.matching.pair_graph import PairGraph
from kindred_analysis.members import Member, member_of
from kindred_analysis.syntax.declarations import Span

_MAX_OTHERS = 12
"""Of a finding's members, a rewritten one is compared with this many. The representative is always among them."""


def new_members(
    findings: Sequence[Finding], edits: Collection[Edit], version_of: Callable[[str], Version]
) -> frozenset[Member]:
    """An old type that is new only through some of its methods brings those methods with it."""
    changed = {edit.after.file.path for edit in edits if edit.after}
    touched = [finding for finding in findings if any(member.path in changed for member in finding.own_members)]
    members = {member for finding in touched for member in finding.own_members}
    methods = {member: _methods_of(member, version_of(member.path)) for member in members}
    descents = descents_of((m for member in members if member.path in changed for m in methods[member]), edits)
    return frozenset(member for finding in touched for member in _new_in(finding, methods, descents))


def added_methods(edits: Collection[Edit]) -> list[Span]:
    """Those that have neither an earlier namesake nor code from elsewhere."""
    written = [method for edit in edits if edit.after for method in edit.after.methods]
    return [Span(m.version.file, m.unit) for m, descent in descents_of(written, edits).items() if not descent.ancestors]


def _new_in(
    finding: Finding, methods: Mapping[Member, list[Method]], descents: Mapping[Method, Descent]
) -> Iterator[Member]:
    least = WARNING_CONFIDENCE if finding.is_warning else HINT_CONFIDENCE
    compared = finding.own_members[:_MAX_OTHERS]

    def descent(method: Method) -> Descent:
        return descents.get(method, Descent((method,), 1.0))

    def match(ours: Collection[Method], theirs: Collection[Method]) -> bool:
        return any(_confidence(one, other) >= least for one in ours for other in theirs)

    for member in finding.own_members:
        written = [method for method in methods[member] if descent(method).kept < KEPT_SHARE]
        others = [method for other in compared if other != member for method in methods[other]] if written else []
        ancestors = [ancestor for other in others for ancestor in descent(other).ancestors]
        new = [method for method in written if not match(descent(method).ancestors, ancestors)]
        if 2 * _size(new) > _size(methods[member]):
            yield member
        elif pasted := [method for method in new if match([method], others)]:
            # The finding on the types hides the one on these methods.
            yield from (member, *(member_of(method.version.file, method.unit) for method in pasted))


def _methods_of(member: Member, version: Version) -> list[Method]:
    """The member itself, or the methods in it."""
    file = version.file
    unit = next(unit for unit in file.units if unit.line == member.line and member_of(file, unit) == member)
    if unit.level == "method":
        return [method for method in version.methods if method.unit is unit]
    inside = (method for method in version.methods if unit.start <= method.unit.start < unit.end)
    return [method for method in inside if file.units[method.unit.parent].level == "type"]


def _size(methods: list[Method]) -> int:
    return sum(len(method.body) for method in methods)


def _confidence(one: Method, other: Method) -> float:
    return _links(one.version, other.version).get((one, other), 0.0)


@lru_cache(maxsize=256)
def _links(one: Version, other: Version) -> dict[tuple[Method, Method], float]:
    """The links in a workspace of those two files. No neighbour weakens one there, so what is old is seen as old."""
    versions = {version.file.path: version for version in (one, other)}
    files = {path: version.file for path, version in versions.items()}
    eligible = eligible_units(list(files.values()), frozenset(["test"]))
    found: dict[tuple[Method, Method], float] = {}
    for graph, units in ((PairGraph(), eligible.of("method")), (HelperGraph(), eligible.helpers)):
        graph.replace(files, units)
        graph.settle(files, lambda done, total: None)
        methods = [Method(versions[item.path], item.index) for item in graph.table.items]
        for row, near in graph.links.items():
            for partner, link in near.items():
                if link.rule is None:
                    pair = methods[row], methods[partner]
                    found[pair] = max(link.confidence, found.get(pair, 0.0))
    return found
