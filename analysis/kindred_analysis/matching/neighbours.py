"""Finds each helper's nearest neighbours in other files. Scores are whole numbers, so no sum depends on its order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kindred_analysis.features.channels import Channel
from kindred_analysis.features.counts import COLUMN_BITS, Matrix, row_of_entries
from kindred_analysis.features.signatures import kind_of_type
from kindred_analysis.matching.modules import IndependentModules
from kindred_analysis.matching.profiles import Profiles
from kindred_analysis.matching.shortlists import NOBODY, Shortlists
from kindred_analysis.matching.units import EligibleUnit
from kindred_analysis.syntax.tree import Integers, Mask

NEIGHBOURS = 12
LEADING_TERMS = 48
TRAITS = np.dtype([("result", np.uint32), ("file", np.uint32), ("zone", np.intp), ("tie", np.float64)])
"""`tie` is below 1, and decides between equal scores."""

_SHARES = {Channel.WORDS: 0.38, Channel.API: 0.23, Channel.LITERALS: 0.11, Channel.SIGNATURE: 0.28}
_WEIGHT_BITS, _TERM_BITS, _TIE_BITS = 10, 18, 30
_SCALE = 1000
_BLOCK_CELLS = 1 << 18
_MIN_BLOCK_ROWS = 32
_DENSE_ADVANTAGE = 300
"""About how many dense multiplications cost as much as a sparse one."""


def leading_terms(profiles: Profiles) -> NDArray[np.int32]:
    """Each unit's weightiest terms, each packed above its weight. Two rows' product is a weighted mean of cosines."""
    terms = profiles.terms
    rows, channels = row_of_entries(terms), terms.indices >> COLUMN_BITS
    factors = np.sqrt([_SHARES.get(channel, 0) for channel in Channel]) / np.maximum(profiles.lengths, 1e-9)
    weights = np.rint(terms.data * factors[rows, channels] * _SCALE).astype(np.int32)
    kept = np.flatnonzero(weights)
    kept = kept[np.lexsort((-weights[kept], rows[kept]))]
    slots = np.arange(len(kept)) - np.searchsorted(rows[kept], rows[kept])
    kept, slots = kept[slots < LEADING_TERMS], slots[slots < LEADING_TERMS]
    folded = (terms.indices[kept] + channels[kept]) % (1 << _TERM_BITS)
    packed = np.zeros((terms.shape[0], LEADING_TERMS), np.int32)
    packed[rows[kept], slots] = folded << _WEIGHT_BITS | weights[kept]
    return packed


def traits_of(items: Sequence[EligibleUnit], modules: IndependentModules) -> NDArray[np.void]:
    traits = np.empty(len(items), TRAITS)
    traits["result"] = [crc32(kind_of_type(item.gives).encode()) for item in items]
    traits["file"] = [crc32(item.path.encode(errors="replace")) for item in items]
    traits["zone"] = modules.zones_of(item.path for item in items)
    traits["tie"] = [(item.priority >> (64 - _TIE_BITS)) / (1 << _TIE_BITS) for item in items]
    return traits


def scores_of(lists: Shortlists, rows: Integers) -> NDArray[np.float64]:
    """From 0 to 1, falling along each row."""
    return np.asarray((lists.ranks[rows] >> _TIE_BITS) / _SCALE**2)


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    """A row for each helper. Only those that give the same kind of result are compared."""

    terms: NDArray[np.int32]
    traits: NDArray[np.void]
    is_live: Mask
    modules: IndependentModules

    def updated(self, before: Shortlists, fresh: Integers, report: Callable[[int, int], None]) -> Shortlists:
        """`before` is right but for the `fresh` rows."""
        after = before.extended(len(self.terms))
        after.clear(np.flatnonzero(~self.is_live))
        is_new = after.ranks[:, 0] == 0
        results, done = self.traits["result"], 0
        for result in np.unique(results[fresh]).tolist():
            asking, others = fresh[results[fresh] == result], np.flatnonzero(self.is_live & (results == result))
            settled = np.flatnonzero(~np.isin(others, asking))
            bars, is_outbid = after.ranks[others[settled], -1] / (1 << _TIE_BITS), np.zeros(len(settled), np.bool_)
            for block, scores in self._scores(asking, others):
                self._pick(after, block, others, scores)
                offers = scores[is_new[block]][:, settled] + self.traits["tie"][block[is_new[block]], None]
                is_outbid |= (offers >= np.maximum(bars, 1)).any(axis=0)
                done += len(block)
                report(done, len(fresh))
            for block, scores in self._scores(others[settled[is_outbid]], others):
                self._pick(after, block, others, scores)
        return after

    def nearest(self, rows: Integers) -> Shortlists:
        """The lists of those rows alone."""
        lists, results = Shortlists.empty(NEIGHBOURS, len(self.terms)), self.traits["result"]
        for result in np.unique(results[rows]).tolist():
            others = np.flatnonzero(self.is_live & (results == result))
            for block, scores in self._scores(rows[results[rows] == result], others):
                self._pick(lists, block, others, scores)
        return lists

    def _pick(self, lists: Shortlists, rows: Integers, others: Integers, scores: NDArray[np.float32]) -> None:
        ranks, count = scores + self.traits["tie"][others], min(NEIGHBOURS, len(others))
        best = np.argpartition(ranks, -count, axis=1)[:, -count:]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(ranks, best, axis=1), axis=1), axis=1)
        ranks = np.take_along_axis(ranks, best, axis=1)
        lists.clear(rows)
        lists.picks[rows, :count] = np.where(ranks >= 1, others[best], NOBODY)
        lists.ranks[rows, :count] = np.where(ranks >= 1, ranks * (1 << _TIE_BITS), 0)

    def _scores(self, asking: Integers, others: Integers) -> Iterator[tuple[Integers, NDArray[np.float32]]]:
        """Block by block. Pairs that may not be matched get 0."""
        if not len(asking):
            return
        (our_common, our_rare), (their_common, their_rare) = _split_by_frequency(self.terms[asking], self.terms[others])
        dense, sparse = their_common.toarray().T, their_rare.T.tocsr()
        files, zones = self.traits["file"][others], self.traits["zone"][others]
        step = max(_BLOCK_CELLS // len(others), _MIN_BLOCK_ROWS)
        for start in range(0, len(asking), step):
            part, block = slice(start, start + step), asking[start : start + step]
            scores = our_common[part].toarray() @ dense
            rest = our_rare[part] @ sparse
            scores[row_of_entries(rest), rest.indices] += rest.data
            scores[self.traits["file"][block, None] == files] = 0
            if zones.min() < zones.max():
                scores *= self.modules.may_share(self.traits["zone"][block, None], zones)
            yield block, scores


def _split_by_frequency(ours: NDArray[np.int32], theirs: NDArray[np.int32]) -> list[tuple[Matrix, Matrix]]:
    """For each side, the terms that so many pairs share that dense products are quicker, and the other shared ones."""
    sides = [(np.nonzero(packed)[0], packed[packed != 0]) for packed in (ours, theirs)]
    own, other = (np.bincount(entries >> _WEIGHT_BITS, minlength=1 << _TERM_BITS) for _, entries in sides)
    asked = np.flatnonzero(own)
    is_common = own[asked] * other[asked] * _DENSE_ADVANTAGE > len(ours) * len(theirs)
    column_of, common = np.full(1 << _TERM_BITS, -1, np.int32), int(is_common.sum())
    column_of[np.concatenate([asked[is_common], asked[~is_common]])] = np.arange(len(asked))
    result = []
    for (rows, entries), packed in zip(sides, (ours, theirs), strict=True):
        kept = np.flatnonzero((columns := column_of.take(entries >> _WEIGHT_BITS)) >= 0)
        weights = (entries[kept] % (1 << _WEIGHT_BITS)).astype(np.float32)
        ends = np.searchsorted(rows[kept], np.arange(len(packed) + 1)).astype(np.int32)
        matrix = csr_array((weights, columns[kept], ends), shape=(len(packed), len(asked)))
        result.append((matrix[:, :common], matrix[:, common:]))
    return result
