"""Which units of one level match which, kept up to date file by file."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from kindred_analysis.matching.candidates import candidates
from kindred_analysis.matching.eligible import EligibleUnit, EligibleUnits
from kindred_analysis.matching.judging import Link, judge
from kindred_analysis.matching.modules import IndependentModules
from kindred_analysis.matching.profiles import Profiles
from kindred_analysis.matching.shortlists import Shortlists
from kindred_analysis.matching.table import UnitTable
from kindred_analysis.syntax.declarations import Files
from kindred_analysis.syntax.tree import Integers

_SPARE_ROWS = 256
_SPARE_SHARE = 0.25
_OFFERED_AT_ONCE = 100_000
_JUDGED_AT_ONCE = 20_000


class StoredGraph(Struct, array_like=True):
    items: list[EligibleUnit]
    links: list[tuple[int, int, Link]]
    unsettled: list[int]
    revisited: list[int]


class LinkGraph:
    """After `settle`, the links are those of a graph built afresh from the same files."""

    def __init__(self, modules: IndependentModules) -> None:
        self._modules = modules
        self._reset()

    def _reset(self) -> None:
        self.table = UnitTable()
        self.rows_of: dict[str, list[int]] = {}
        self.links: dict[int, dict[int, Link]] = {}
        self._shortlists = Shortlists.empty()
        self._retired: list[int] = []
        self._has_lost = False
        """Whether a row has been retired since the last `settle`."""
        self._unsettled: set[int] = set()
        """The rows whose candidates are to be looked for."""
        self._revisited: set[int] = set()
        """Those that are as they were, in a file that is not: a rule may now resolve their calls otherwise."""
        self._touched: set[str] = set()

    def replace(self, paths: Iterable[str], units: EligibleUnits) -> None:
        """Gives each of `paths` its part of `units`. A unit that has not changed keeps its row and its links."""
        items = self.table.items
        retired = {items[row].key: row for path in paths for row in self.rows_of.pop(path, ())}
        new = []
        for position, item in enumerate(units.items):
            if (row := retired.pop(item.key, None)) is None:
                new.append(position)
            else:
                items[row] = item
                self.rows_of.setdefault(item.path, []).append(row)
                self._revisited.add(row)
        self._retire(list(retired.values()))
        self._unsettled.update(self._enter(units if len(new) == len(units.items) else units.take(new)))

    def settle(self, files: Files, report: Callable[[int, int], None]) -> set[str]:
        """Judges what is new, and returns the paths whose links changed. If `report` raises, the work is redone."""
        items = self.table.items
        if self._unsettled or self._has_lost:
            before = self._shortlists.extended(len(items))
            after = self._shortlisted(before, report)
            found = list(self._judged(*after.pairs_not_in(before), files, report))
            for one, other in zip(*(side.tolist() for side in before.pairs_not_in(after)), strict=True):
                self._unlink(one, other)
            self._link(found)
            self._shortlists, self._unsettled = after, set()
            self._has_lost = False
        for row in self._revisited:
            ruled = ((other, link.ruled(items[row], items[other], files)) for other, link in self._near(row))
            self._link([(row, other, link) for other, link in ruled if link != self.links[row][other]])
        touched, self._touched, self._revisited = self._touched, set(), set()
        if len(self._retired) > _SPARE_SHARE * len(items) + _SPARE_ROWS:
            self.restore(*self.stored())
        return touched

    def matches_of(self, drafts: EligibleUnits, files: Files) -> Iterator[tuple[EligibleUnit, EligibleUnit, Link]]:
        """What units from outside would be linked to. Nothing changes."""
        units = self.table.units
        sketches = np.vstack([units.sketches, drafts.sketches])
        is_live = np.arange(len(sketches)) < len(units.items)
        is_live[self._retired] = False
        for _, left, right, _ in candidates(sketches, np.arange(len(units.items), len(sketches)), is_live):
            left, right = left[is_live[right]] - len(units.items), right[is_live[right]]
            for one, other, link in judge(drafts, units, left, right, files):
                yield drafts.items[one], units.items[other], link

    def stored(self) -> tuple[StoredGraph, Mapping[str, NDArray[Any]]]:
        """The graph without its retired rows."""
        rows = sorted(row for rows in self.rows_of.values() for row in rows)
        number = {row: position for position, row in enumerate(rows)}
        kept = self.table.units.take(rows) if self._retired else self.table.units
        links = [(number[a], number[b], link) for a, near in self.links.items() for b, link in near.items() if a < b]
        lists = self._shortlists.extended(len(self.table.items)).renumbered(np.array(rows, np.intp))
        arrays = kept.profiles.arrays()
        arrays.update(sketches=kept.sketches.astype(np.int8), picks=lists.picks, ranks=lists.ranks)
        pending = ([number[row] for row in sorted(rows)] for rows in (self._unsettled, self._revisited))
        return StoredGraph(kept.items, links, *pending), arrays

    def restore(self, stored: StoredGraph, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._reset()
        self._enter(EligibleUnits(stored.items, Profiles.from_arrays(arrays), arrays["sketches"]))
        self._shortlists = Shortlists(arrays["picks"], arrays["ranks"])
        self._unsettled, self._revisited = set(stored.unsettled), set(stored.revisited)
        self._link(stored.links)
        self._touched.clear()

    def _enter(self, units: EligibleUnits) -> range:
        rows = self.table.extend(units)
        for row, item in zip(rows, units.items, strict=True):
            self.rows_of.setdefault(item.path, []).append(row)
        return rows

    def _retire(self, rows: list[int]) -> None:
        """Whoever had picked one of them has room for a candidate that it once passed over."""
        if rows:
            self._unsettled.update(self._shortlists.pickers_of(np.array(rows)).tolist())
            self._retired += rows
            self._has_lost = True
            self._unsettled.difference_update(self._retired)
            self._revisited.difference_update(rows)
            for row in rows:
                for other, _ in self._near(row):
                    self._unlink(row, other)

    def _shortlisted(self, before: Shortlists, report: Callable[[int, int], None]) -> Shortlists:
        units, fresh = self.table.units, np.array(sorted(self._unsettled), dtype=np.intp)
        settled = np.ones(len(units.items), dtype=np.bool_)
        settled[fresh] = settled[self._retired] = False
        after = before.extended(len(units.items))
        after.clear(np.flatnonzero(~settled))
        waiting: list[list[NDArray[Any]]] = []
        for done, *pairs in candidates(units.sketches, fresh, settled):
            waiting.append(pairs)
            if done == len(fresh) or sum(len(pairs[0]) for pairs in waiting) > _OFFERED_AT_ONCE:
                self._offer(after, *map(np.concatenate, zip(*waiting, strict=True)))
                waiting.clear()
            report(done, 2 * len(fresh))
        return after

    def _offer(self, lists: Shortlists, left: Integers, right: Integers, products: NDArray[np.float32]) -> None:
        items, sketches = self.table.items, self.table.units.sketches
        is_met = np.zeros(len(items), np.bool_)
        is_met[left] = is_met[right] = True
        met = np.flatnonzero(is_met)
        lengths, zones = np.zeros(len(items)), np.zeros(len(items), np.intp)
        priorities, sibling_keys = np.zeros((2, len(items)), np.uint64)
        lengths[met] = np.sqrt(np.einsum("ij,ij->i", sketches[met], sketches[met]))
        known = [items[row] for row in met.tolist()]
        priorities[met], sibling_keys[met] = [item.priority for item in known], [item.sibling_key for item in known]
        zones[met] = self._modules.zones_of(item.path for item in known)
        may_share = self._modules.may_share(zones.take(left), zones.take(right))
        are_siblings = sibling_keys.take(left) == sibling_keys.take(right)
        for siblings in (False, True):
            wanted = np.flatnonzero(may_share & (are_siblings == siblings))
            ones, others = left.take(wanted), right.take(wanted)
            cosines = products.take(wanted) / (lengths.take(ones) * lengths.take(others))
            lists.offer(ones, others, cosines, priorities, siblings=siblings)

    def _judged(
        self, left: Integers, right: Integers, files: Files, report: Callable[[int, int], None]
    ) -> Iterator[tuple[int, int, Link]]:
        units = self.table.units
        for start in range(0, len(left), _JUDGED_AT_ONCE):
            batch = slice(start, start + _JUDGED_AT_ONCE)
            yield from judge(units, units, left[batch], right[batch], files)
            report(len(left) + start, 2 * len(left))

    def _near(self, row: int) -> list[tuple[int, Link]]:
        return list(self.links.get(row, {}).items())

    def _link(self, links: Iterable[tuple[int, int, Link]]) -> None:
        for one, other, link in links:
            for row, neighbour in ((one, other), (other, one)):
                self.links.setdefault(row, {})[neighbour] = link
                self._touched.add(self.table.items[row].path)

    def _unlink(self, one: int, other: int) -> None:
        for row, neighbour in ((one, other), (other, one)):
            if self.links.get(row, {}).pop(neighbour, None):
                self._touched.add(self.table.items[row].path)
                if not self.links[row]:
                    del self.links[row]
