"""Keeps the best few candidates of each unit, so that the pairs to judge grow only as fast as the units."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.syntax.tree import Integers, Mask

NEAREST = 12
ANCHORS = 4
"""Further candidates, taken from the close ones in an order that all units share. However many copies there are, all
are then compared with the same few, and make one group.
"""
CLOSE = 0.55
"""The least cosine of an anchor."""

_WIDTH = NEAREST + ANCHORS
_NOBODY = -1
_COSINE_STEPS = 1 << 14
_PRIORITY_BITS = 46
_MOST_SORTED = 200_000
_SAMPLE_STEP = 7


@dataclass(frozen=True, slots=True)
class Shortlists:
    """A row for each unit: its nearest, then its anchors. The result does not depend on the order of the offers."""

    picks: NDArray[np.int32]
    ranks: NDArray[np.int64]
    """Falling within either part, and 0 where there is nobody."""

    @classmethod
    def empty(cls, rows: int = 0) -> "Shortlists":
        return cls(np.full((rows, _WIDTH), _NOBODY, np.int32), np.zeros((rows, _WIDTH), np.int64))

    def extended(self, rows: int) -> "Shortlists":
        """A copy with so many rows in all."""
        more = Shortlists.empty(rows - len(self.picks))
        return Shortlists(np.vstack([self.picks, more.picks]), np.vstack([self.ranks, more.ranks]))

    def renumbered(self, kept: Integers) -> "Shortlists":
        """`kept` holds every row that one of its rows has picked."""
        numbers = np.full(len(self.picks) + 1, _NOBODY, np.int32)
        numbers[kept] = np.arange(len(kept))
        return Shortlists(numbers[self.picks[kept]], self.ranks[kept])

    def pickers_of(self, rows: Integers) -> Integers:
        return np.flatnonzero(np.isin(self.picks.ravel(), rows)) // _WIDTH

    def clear(self, rows: Integers) -> None:
        self.picks[rows], self.ranks[rows] = _NOBODY, 0

    def offer(self, rows: Integers, others: Integers, cosines: NDArray[np.float64], priorities: Integers) -> None:
        """Offers each of `rows` one of `others`, whose priority comes with it."""
        ties = (priorities >> (64 - _PRIORITY_BITS)).astype(np.int64) + 1
        nearness = (cosines * _COSINE_STEPS).astype(np.int64) << _PRIORITY_BITS
        self._keep_best(slice(0, NEAREST), rows, others, nearness + ties)
        self._keep_best(slice(NEAREST, None), rows, others, ties * (cosines >= CLOSE))

    def pairs_not_in(self, other: "Shortlists") -> tuple[Integers, Integers]:
        """Those of which one has picked the other here, and neither there. Both have the same rows."""
        changed = np.unique(np.flatnonzero(self.picks.ravel() != other.picks.ravel()) // _WIDTH)
        rows, picks = changed.repeat(_WIDTH), self.picks[changed].ravel()
        rows, picks = rows[picks != _NOBODY], picks[picks != _NOBODY]
        left, right = np.divmod(np.unique(np.maximum(rows, picks) << 32 | np.minimum(rows, picks)), 1 << 32)
        is_new = ~(other._has(left, right) | other._has(right, left))
        return left[is_new], right[is_new]

    def _has(self, rows: Integers, picks: Integers) -> Mask:
        return np.asarray((self.picks[rows] == picks[:, None]).any(axis=1))

    def _keep_best(self, part: slice, rows: Integers, others: Integers, ranks: Integers) -> None:
        kept_picks, kept_ranks = self.picks[:, part], self.ranks[:, part]
        if len(rows) > _MOST_SORTED:
            # A sample raises the bar, so that among thousands of copies most offers are refused without sorting.
            self._keep_best(part, rows[::_SAMPLE_STEP], others[::_SAMPLE_STEP], ranks[::_SAMPLE_STEP])
        is_better = ranks > kept_ranks[:, -1].take(rows)
        rows, others, ranks = rows[is_better], others[is_better], ranks[is_better]
        touched = np.unique(rows)
        holders, slots = np.nonzero(kept_ranks[touched])
        held = touched[holders], slots
        rows = np.concatenate([held[0], rows])
        others, ranks = np.concatenate([kept_picks[held], others]), np.concatenate([kept_ranks[held], ranks])
        order = np.lexsort((-ranks, rows))
        order = order[(np.diff(rows[order], prepend=-1) != 0) | (np.diff(others[order], prepend=-1) != 0)]
        slots = np.arange(len(order)) - np.searchsorted(rows[order], rows[order])
        order, slots = order[slots < kept_picks.shape[1]], slots[slots < kept_picks.shape[1]]
        kept_picks[rows[order], slots], kept_ranks[rows[order], slots] = others[order], ranks[order]
