"""Forms groups from links. A group gathers around one representative; matches are never chained."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

import msgspec

from kindred_analysis.findings import HINT_CONFIDENCE, WARNING_CONFIDENCE
from kindred_analysis.matching.links import Link
from kindred_analysis.syntax.declarations import Files, Span

UnitId: TypeAlias = tuple[str, int]
"""A path, and the index of a unit in that file."""
Links: TypeAlias = Mapping[UnitId, Mapping[UnitId, Link]]


@dataclass(frozen=True, slots=True)
class Group:
    representative: UnitId
    others: dict[UnitId, Link]
    """Each with its link to the representative."""

    @property
    def unit_ids(self) -> list[UnitId]:
        return [self.representative, *self.others]

    @property
    def closest(self) -> UnitId:
        return max(self.others, key=lambda unit_id: (self.others[unit_id].confidence, self.others[unit_id].alignment))

    @property
    def confidence(self) -> float:
        return max(link.confidence for link in self.others.values())

    @property
    def is_sure(self) -> bool:
        return self.confidence >= WARNING_CONFIDENCE

    @property
    def key(self) -> bytes:
        return msgspec.msgpack.encode(self)


def span_at(unit_id: UnitId, files: Files) -> Span:
    return Span(files[unit_id[0]], files[unit_id[0]].units[unit_id[1]])


def ids_around(unit_id: UnitId, files: Files) -> Iterator[UnitId]:
    path, index = unit_id
    while (index := files[path].units[index].parent) >= 0:
        yield path, index


def form_groups(links: Links, files: Files) -> list[Group]:
    """Says each thing once: a match stands for those of the units inside, unless it is a hint and theirs a warning."""
    groups = _without_weaker_outers(gather(_closest_of_nested(links, files)), files)
    covers = {unit_id: group for group in reversed(groups) for unit_id in group.unit_ids}
    kept = []
    for group in groups:
        least = WARNING_CONFIDENCE if group.is_sure else HINT_CONFIDENCE
        covering = {
            unit_id: cover.representative
            for unit_id in group.unit_ids
            for cover in map(covers.get, ids_around(unit_id, files))
            if cover and cover.confidence >= least
        }
        if rest := _without_covered(group, covering):
            kept.append(rest)
    return kept


def _closest_of_nested(links: Links, files: Files) -> Links:
    """A unit that matches both a unit and one around it keeps the closer match."""
    dropped: defaultdict[UnitId, set[UnitId]] = defaultdict(set)
    for inner, near in links.items():
        for outer in filter(links.__contains__, ids_around(inner, files)):
            for other in near.keys() & links[outer].keys():
                ranks = [
                    (link.confidence >= WARNING_CONFIDENCE, link.alignment)
                    for link in (near[other], links[outer][other])
                ]
                loser = outer if ranks[0] >= ranks[1] else inner
                dropped[other].add(loser)
                dropped[loser].add(other)
    kept = {one: {other: links[one][other] for other in links[one].keys() - lost} for one, lost in dropped.items()}
    return {**links, **kept}


def _without_weaker_outers(groups: list[Group], files: Files) -> list[Group]:
    warned: defaultdict[UnitId, set[UnitId]] = defaultdict(set)
    for group in groups:
        for unit_id in group.unit_ids if group.is_sure else ():
            for outer in ids_around(unit_id, files):
                warned[outer].add(group.representative)
    kept = []
    for group in groups:
        inside = set() if group.is_sure else warned[group.representative]
        if others := {unit_id: link for unit_id, link in group.others.items() if inside.isdisjoint(warned[unit_id])}:
            kept.append(Group(group.representative, others))
    return kept


def gather(links: Links) -> list[Group]:
    """Sure links first, so that a hint never weakens a warning. Every linked unit ends up in a group."""
    groups: list[Group] = []
    placed: set[UnitId] = set()
    for threshold in (WARNING_CONFIDENCE, HINT_CONFIDENCE):
        near = {
            unit_id: {other: link for other, link in sorted(neighbours.items()) if link.confidence >= threshold}
            for unit_id, neighbours in links.items()
            if unit_id not in placed
        }
        formed: dict[UnitId, dict[UnitId, Link]] = {}
        order = sorted(near, key=lambda unit_id: (-len(near[unit_id]), unit_id))
        for unit_id in order:
            if unit_id not in placed and (free := {p: link for p, link in near[unit_id].items() if p not in placed}):
                formed[unit_id] = free
                placed |= {unit_id, *free}
        for unit_id in order:
            # All its matches went to other groups; it is still a duplicate of the closest.
            if unit_id not in placed and near[unit_id]:
                closest, link = max(near[unit_id].items(), key=lambda entry: entry[1].confidence)
                formed.setdefault(closest, {})[unit_id] = link
                placed.add(unit_id)
        groups += [Group(unit_id, others) for unit_id, others in formed.items()]
    return groups


def _without_covered(group: Group, covering: Mapping[UnitId, UnitId]) -> Group | None:
    """Keeps one of the units that stand in units which are reported together. `covering` maps each to that group."""
    seen = {covering.get(group.representative, group.representative)}
    others = {}
    for unit_id, link in group.others.items():
        if (cover := covering.get(unit_id, unit_id)) not in seen:
            seen.add(cover)
            others[unit_id] = link
    return Group(group.representative, others) if others else None
