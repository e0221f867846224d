"""Keeps the best few candidates of each unit, so that the pairs to judge grow only as fast as the units."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.syntax.tree import Integers, Mask

NEAREST = 12
ANCHORS = 4
"""Further candidates, taken from the close ones in an order that all units share. However many copies there are, all
are then compared with the same few, around which they can gather.
"""
CLOSE = 0.55
"""The least cosine of an anchor."""
NEAREST_SIBLINGS, SIBLING_ANCHORS = 6, 2
"""Units that may be siblings have places of their own: they come in crowds that a rule mostly keeps quiet, and would
leave no room for a real original.
"""

_EDGES = list(accumulate((0, NEAREST, ANCHORS, NEAREST_SIBLINGS, SIBLING_ANCHORS)))
_PARTS = [slice(*edges) for edges in pairwise(_EDGES)]
WIDTH = _EDGES[-1]
NOBODY = -1
_COSINE_STEPS = 1 << 14
_PRIORITY_BITS = 46
_MOST_SORTED = 30_000
_SAMPLE_STEP = 7


@dataclass(frozen=True, slots=True)
class Shortlists:
    """A row for each unit: nearest and anchors, then the same for siblings. The order of the offers does not matter."""

    picks: NDArray[np.int32]
    ranks: NDArray[np.int64]
    """Falling within each part, and 0 where there is nobody."""

    @classmethod
    def empty(cls, width: int = WIDTH, rows: int = 0) -> "Shortlists":
        return cls(np.full((rows, width), NOBODY, np.int32), np.zeros((rows, width), np.int64))

    def extended(self, rows: int) -> "Shortlists":
        """A copy with so many rows in all."""
        more = Shortlists.empty(self.picks.shape[1], rows - len(self.picks))
        return Shortlists(np.vstack([self.picks, more.picks]), np.vstack([self.ranks, more.ranks]))

    def renumbered(self, kept: Integers) -> "Shortlists":
        """`kept` holds every row that one of its rows has picked."""
        numbers = np.full(len(self.picks) + 1, NOBODY, np.int32)
        numbers[kept] = np.arange(len(kept))
        return Shortlists(numbers[self.picks[kept]], self.ranks[kept])

    def pickers_of(self, rows: Integers) -> Integers:
        return np.nonzero(np.isin(self.picks, rows))[0]

    def clear(self, rows: Integers) -> None:
        self.picks[rows], self.ranks[rows] = NOBODY, 0

    def offer(
        self, left: Integers, right: Integers, cosines: NDArray[np.float64], priorities: Integers, *, siblings: bool
    ) -> None:
        """Offers the two of each pair to one another. `priorities` has an item for each unit."""
        nearest, anchors = _PARTS[2:] if siblings else _PARTS[:2]
        tie_of = (priorities >> (64 - _PRIORITY_BITS)).astype(np.int64) + 1
        nearness, is_close = (cosines * _COSINE_STEPS).astype(np.int64) << _PRIORITY_BITS, cosines >= CLOSE
        for rows, others in ((left, right), (right, left)):
            ties = tie_of.take(others)
            self._keep_best(nearest, rows, others, nearness + ties)
            self._keep_best(anchors, rows, others, ties * is_close)

    def rows_unlike(self, other: "Shortlists") -> Integers:
        """Both have the same rows."""
        differs = (self.picks != other.picks) | (self.ranks != other.ranks)
        return np.flatnonzero(differs.any(axis=1))

    def pairs(self, rows: Integers, places: int | None = None) -> tuple[Integers, Integers]:
        """The rows with their picks, or with those in the first `places`. Each pair comes once, the later row first."""
        holders, slots = np.nonzero(self.picks[rows, :places] != NOBODY)
        rows, picks = rows[holders], self.picks[rows[holders], slots]
        keys = np.unique(np.maximum(rows, picks) << 32 | np.minimum(rows, picks))
        return keys >> 32, keys & 0xFFFFFFFF

    def pairs_with(self, rows: Integers, places: int | None = None) -> tuple[Integers, Integers]:
        """Like `pairs`, and also with whoever has picked one of the rows."""
        is_asked = np.zeros(len(self.picks) + 1, np.bool_)  # The last item stands for `NOBODY`.
        is_asked[rows] = True
        pickers = is_asked.take(self.picks[:, :places]).any(axis=1)
        left, right = self.pairs(np.flatnonzero(is_asked[:-1] | pickers), places)
        wanted = is_asked[left] | is_asked[right]
        return left[wanted], right[wanted]

    def pairs_not_in(self, other: "Shortlists") -> tuple[Integers, Integers]:
        """Those of which one has picked the other here, and neither there."""
        left, right = self.pairs(self.rows_unlike(other))
        is_new = ~(other._has(left, right) | other._has(right, left))
        return left[is_new], right[is_new]

    def _has(self, rows: Integers, picks: Integers) -> Mask:
        return np.asarray((self.picks[rows] == picks[:, None]).any(axis=1))

    def _keep_best(self, part: slice, rows: Integers, others: Integers, ranks: Integers) -> None:
        kept_picks, kept_ranks = self.picks[:, part], self.ranks[:, part]
        if len(rows) > _MOST_SORTED:
            # A sample raises the bar, so that among thousands of copies most offers are refused without sorting.
            self._keep_best(part, rows[::_SAMPLE_STEP], others[::_SAMPLE_STEP], ranks[::_SAMPLE_STEP])
        better = np.flatnonzero(ranks > kept_ranks[:, -1].take(rows))
        rows, others, ranks = (column.take(better) for column in (rows, others, ranks))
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
