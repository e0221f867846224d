"""Forms groups from links. A group gathers around one representative; matches are never chained."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

import msgspec

from kindred_analysis.findings import HINT_CONFIDENCE, WARNING_CONFIDENCE
from kindred_analysis.matching.judging import Link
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
    def places(self) -> list[UnitId]:
        return [self.representative, *self.others]

    @property
    def closest(self) -> UnitId:
        return max(self.others, key=lambda place: (self.others[place].confidence, self.others[place].alignment))

    @property
    def confidence(self) -> float:
        return max(link.confidence for link in self.others.values())

    @property
    def is_sure(self) -> bool:
        return self.confidence >= WARNING_CONFIDENCE

    @property
    def key(self) -> bytes:
        return msgspec.msgpack.encode(self)


def span_at(place: UnitId, files: Files) -> Span:
    return Span(files[place[0]], files[place[0]].units[place[1]])


def ids_around(place: UnitId, files: Files) -> Iterator[UnitId]:
    path, index = place
    while (index := files[path].units[index].parent) >= 0:
        yield path, index


def form_groups(links: Links, files: Files) -> list[Group]:
    """Says each thing once: a match stands for those of the units inside, unless it is a hint and theirs a warning."""
    groups = _without_weaker_outers(gather(links), files)
    covers = {place: group for group in reversed(groups) for place in group.places}
    kept = []
    for group in groups:
        least = WARNING_CONFIDENCE if group.is_sure else HINT_CONFIDENCE
        covering = {
            place: cover.representative
            for place in group.places
            for cover in map(covers.get, ids_around(place, files))
            if cover and cover.confidence >= least
        }
        if rest := _without_covered(group, covering):
            kept.append(rest)
    return kept


def _without_weaker_outers(groups: list[Group], files: Files) -> list[Group]:
    warned: defaultdict[UnitId, set[UnitId]] = defaultdict(set)
    for group in groups:
        for place in group.places if group.is_sure else ():
            for outer in ids_around(place, files):
                warned[outer].add(group.representative)
    kept = []
    for group in groups:
        inside = set() if group.is_sure else warned[group.representative]
        if others := {place: link for place, link in group.others.items() if inside.isdisjoint(warned[place])}:
            kept.append(Group(group.representative, others))
    return kept


def gather(links: Links) -> list[Group]:
    """Sure links first, so that a hint never weakens a warning. Every linked unit ends up in a group."""
    groups: list[Group] = []
    placed: set[UnitId] = set()
    for threshold in (WARNING_CONFIDENCE, HINT_CONFIDENCE):
        near = {
            place: {other: link for other, link in sorted(neighbours.items()) if link.confidence >= threshold}
            for place, neighbours in links.items()
            if place not in placed
        }
        formed: dict[UnitId, dict[UnitId, Link]] = {}
        order = sorted(near, key=lambda place: (-len(near[place]), place))
        for place in order:
            if place not in placed and (free := {p: link for p, link in near[place].items() if p not in placed}):
                formed[place] = free
                placed |= {place, *free}
        for place in order:
            # All its matches went to other groups; it is still a duplicate of the closest.
            if place not in placed and near[place]:
                closest, link = max(near[place].items(), key=lambda entry: entry[1].confidence)
                formed.setdefault(closest, {})[place] = link
                placed.add(place)
        groups += [Group(place, others) for place, others in formed.items()]
    return groups


def _without_covered(group: Group, covering: Mapping[UnitId, UnitId]) -> Group | None:
    """Keeps one of the units that stand in units which are reported together. `covering` maps each to that group."""
    seen = {covering.get(group.representative, group.representative)}
    others = {}
    for place, link in group.others.items():
        if (cover := covering.get(place, place)) not in seen:
            seen.add(cover)
            others[place] = link
    return Group(group.representative, others) if others else None
