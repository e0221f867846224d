"""Forms groups from links. A group gathers around one representative; matches are never chained."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

import msgspec

from kindred_analysis.detection.judging import Link
from kindred_analysis.findings import HINT_CONFIDENCE, WARNING_CONFIDENCE
from kindred_analysis.java.declarations import Files, JavaFile, Unit

Place: TypeAlias = tuple[str, int]
"""A path, and the index of a unit in that file."""
Links: TypeAlias = Mapping[Place, Mapping[Place, Link]]


@dataclass(frozen=True, slots=True)
class Group:
    representative: Place
    others: dict[Place, Link]
    """Each with its link to the representative."""

    @property
    def places(self) -> list[Place]:
        return [self.representative, *self.others]

    @property
    def closest(self) -> Place:
        return max(self.others, key=lambda place: (self.others[place].confidence, self.others[place].alignment))

    @property
    def confidence(self) -> float:
        return max(link.confidence for link in self.others.values())

    @property
    def key(self) -> bytes:
        return msgspec.msgpack.encode(self)


def unit_at(place: Place, files: Files) -> tuple[JavaFile, Unit]:
    return files[place[0]], files[place[0]].units[place[1]]


def form_groups(links: Links, files: Files) -> list[Group]:
    """Drops what a match of the surrounding types already says. A hint never hides a warning."""
    groups = gather(links)
    covers = {p: group for group in reversed(groups) for p in group.places if unit_at(p, files)[1].level == "type"}
    kept = []
    for group in groups:
        least = WARNING_CONFIDENCE if group.confidence >= WARNING_CONFIDENCE else HINT_CONFIDENCE
        covering = {}
        for path, index in group.places if covers else ():
            outer = index
            while (outer := files[path].units[outer].parent) >= 0:
                if (cover := covers.get((path, outer))) and cover.confidence >= least:
                    covering[path, index] = cover.representative
        if rest := _without_covered(group, covering):
            kept.append(rest)
    return kept


def gather(links: Links) -> list[Group]:
    """Sure links first, so that a hint never weakens a warning. Every linked unit ends up in a group."""
    groups: list[Group] = []
    placed: set[Place] = set()
    for threshold in (WARNING_CONFIDENCE, HINT_CONFIDENCE):
        near = {
            place: {other: link for other, link in sorted(neighbours.items()) if link.confidence >= threshold}
            for place, neighbours in links.items()
            if place not in placed
        }
        formed: dict[Place, dict[Place, Link]] = {}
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


def _without_covered(group: Group, covering: Mapping[Place, Place]) -> Group | None:
    """Keeps one of the methods whose types are reported together. `covering` maps each to those types' group."""
    seen = {covering.get(group.representative, group.representative)}
    others = {}
    for place, link in group.others.items():
        if (cover := covering.get(place, place)) not in seen:
            seen.add(cover)
            others[place] = link
    return Group(group.representative, others) if others else None
