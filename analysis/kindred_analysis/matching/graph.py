"""Which units of one level match which, kept up to date file by file."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from kindred_analysis.matching.candidates import candidates
from kindred_analysis.matching.judging import Link, judge
from kindred_analysis.matching.profiles import Profile, Profiles
from kindred_analysis.matching.store import Store, from_arrays, to_arrays
from kindred_analysis.syntax.declarations import Files

CROWD = 32
"""Of units with the same tokens, this many are compared with everything and the rest with the first alone.

So 5,000 copies cost 5,000 comparisons, not 12 million.
"""
_FREE = -1
_SPARE_ROWS = 256


class StoredGraph(Struct, array_like=True):
    items: list[Profile]
    leaders: list[int]
    links: list[tuple[int, int, Link]]


class LinkGraph:
    """After `settle`, the links are those of a graph built afresh from the same files."""

    def __init__(self) -> None:
        self.store = Store()
        self.rows_of: dict[str, list[int]] = {}
        self.links: dict[int, dict[int, Link]] = {}
        self._leaders: dict[int, int] = {}
        """For each linked-up row: the row that it follows in a crowd, or `_FREE`."""
        self._crowds: defaultdict[tuple[bytes, ...], set[int]] = defaultdict(set)
        self._stirred: set[tuple[bytes, ...]] = set()
        self._touched: set[str] = set()

    def replace(self, paths: Iterable[str], profiles: Profiles) -> None:
        """Gives each of `paths` its part of `profiles`. A unit that has not changed keeps its row and its links."""
        items = self.store.items
        retired = {row: items[row] for path in paths for row in self.rows_of.pop(path, ())}
        reusable = defaultdict(list)
        for row, item in retired.items():
            reusable[item.path, item.key].append(row)
        new = []
        for position, item in enumerate(profiles.items):
            if rows := reusable.get((item.path, item.key)):
                items[rows[-1]] = item
                del retired[rows[-1]]
                self._enter(rows.pop())
            else:
                new.append(position)
        for row, item in retired.items():
            self._unlink(row)
            self._crowds[item.traces].discard(row)
            self._stirred.add(item.traces)
        for row in self.store.extend(profiles if len(new) == len(profiles.items) else profiles.take(new)):
            self._enter(row)

    def settle(self, files: Files, report: Callable[[int, int], None]) -> set[str]:
        """Judges what is new, and returns the paths whose links changed. If `report` raises, the work is redone."""
        wanted = self._wanted_leaders()
        for row in wanted:
            self._unlink(row)
        profiles = self.store.profiles
        settled = np.zeros(len(profiles.items), dtype=np.bool_)
        settled[[row for row, leader in self._leaders.items() if leader == _FREE] if wanted else []] = True
        fresh = np.array(sorted(row for row, leader in wanted.items() if leader == _FREE), dtype=np.intp)
        followers = np.array([pair for pair in wanted.items() if pair[1] != _FREE], dtype=np.intp).reshape(-1, 2)
        found = list(judge(profiles, files, followers[:, 0], followers[:, 1]))
        for done, left, right in candidates(profiles.sketches, fresh, settled):
            found += judge(profiles, files, left, right)
            report(done, len(fresh))
        self._add(found)
        self._leaders |= wanted
        self._stirred.clear()
        touched, self._touched = self._touched, set()
        if len(self.store.items) > 1.25 * len(self._leaders) + _SPARE_ROWS:
            self.restore(*self.stored())
        return touched

    def stored(self) -> tuple[StoredGraph, Mapping[str, NDArray[Any]]]:
        """The graph without its retired rows."""
        rows = sorted(row for rows in self.rows_of.values() for row in rows)
        place = {_FREE: _FREE} | {row: position for position, row in enumerate(rows)}
        kept = self.store.profiles if len(rows) == len(self.store.items) else self.store.profiles.take(rows)
        # A row that is not linked up yet follows itself, which no row is ever wanted to do.
        leaders = [place.get(self._leaders.get(row, row), place[row]) for row in rows]
        links = [(place[a], place[b], link) for a, near in self.links.items() for b, link in near.items() if a < b]
        return StoredGraph(kept.items, leaders, links), to_arrays(kept)

    def restore(self, stored: StoredGraph, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.store, self.rows_of, self.links, self._crowds = Store(), {}, {}, defaultdict(set)
        for row in self.store.extend(from_arrays(stored.items, arrays)):
            self._enter(row)
        self._leaders = dict(enumerate(stored.leaders))
        self._add(stored.links)
        self._touched.clear()

    def _enter(self, row: int) -> None:
        item = self.store.items[row]
        self.rows_of.setdefault(item.path, []).append(row)
        self._crowds[item.traces].add(row)
        self._stirred.add(item.traces)

    def _wanted_leaders(self) -> dict[int, int]:
        """The rows that are new, or whose place in a crowd has changed."""
        items, wanted = self.store.items, {}
        for traces in self._stirred:
            rows = list(self._crowds[traces])
            if len(rows) > CROWD:
                rows.sort(key=lambda row: (items[row].path, items[row].index))
            elif not rows:
                del self._crowds[traces]
            for position, row in enumerate(rows):
                leader = _FREE if position < CROWD else rows[0]
                if self._leaders.get(row) != leader:
                    wanted[row] = leader
        return wanted

    def _add(self, links: Iterable[tuple[int, int, Link]]) -> None:
        for one, other, link in links:
            for row, neighbour in ((one, other), (other, one)):
                self.links.setdefault(row, {})[neighbour] = link
                self._touched.add(self.store.items[row].path)

    def _unlink(self, row: int) -> None:
        self._leaders.pop(row, None)
        for other in self.links.pop(row, {}):
            self._touched |= {self.store.items[row].path, self.store.items[other].path}
            del self.links[other][row]
            if not self.links[other]:
                del self.links[other]
