"""Finds the pairs that are worth judging, without an n-by-n matrix.

Whether two units are candidates depends on those two alone, and not on the names of their locals.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.features.channels import Channel
from kindred_analysis.features.counts import Matrix
from kindred_analysis.features.facts import Fact, Facts, share
from kindred_analysis.index.fusion import Fusion
from kindred_analysis.syntax.tree import Integers, Mask

MIN_PRODUCT = 0.22
"""The least cosine between two units of full reach."""
SCALE = 250
"""Sketches hold whole numbers, whose products are exact in any order of summation: no tie depends on BLAS."""

_RANKER = Fusion(
    {
        Channel.NAME: 0.16,
        Channel.API: 0.19,
        Channel.STRINGS: 0.1,
        Channel.CHARACTERS: 0.07,
        Channel.NUMBERS: 0.14,
        Channel.SIGNATURE: 0.17,
        Channel.SKELETON: 0.2,
    }
)
_LEAST_REACH = 0.65
_TYPE_REACH = 0.85
_ENTANGLEMENTS = (0.8, 2.4)
"""From the first to the second, a method's reach falls from full to least."""
_BLOCK_CELLS = 1 << 20
_MIN_BLOCK_ROWS = 128


def sketch(counts: Matrix, facts: Facts, is_type: Mask) -> NDArray[np.int8]:
    """Its length is the unit's reach. A method that leans on its class or its project is matched only by a copy."""
    entanglement = share(facts, Fact.STATE) + share(facts, Fact.FOREIGN)
    reach = np.where(is_type, _TYPE_REACH, np.interp(entanglement, _ENTANGLEMENTS, (1, _LEAST_REACH)))
    reach[facts[:, Fact.MAY_OVERRIDE] > 0] = _LEAST_REACH
    vectors = _RANKER.fixed_segment(counts).sketches() * (SCALE * reach[:, None])
    return np.asarray(np.rint(vectors).clip(-127, 127).astype(np.int8))


def candidates(
    sketches: NDArray[Any], fresh: Integers, settled: Mask, least: float = MIN_PRODUCT
) -> Iterator[tuple[int, Integers, Integers, NDArray[np.float32]]]:
    """Pairs each `fresh` row, which come in rising order, with the `settled` rows and the fresh ones before it.

    Yields block by block: how many fresh rows are done, the two sides of the pairs, and their products.
    """
    is_fresh = np.zeros(len(sketches), dtype=np.bool_)
    is_fresh[fresh] = True
    settled_end = int(np.flatnonzero(settled).max(initial=0)) + 1
    step = max(_BLOCK_CELLS // max(len(sketches), 1), _MIN_BLOCK_ROWS)
    for start in range(0, len(fresh), step):
        block = fresh[start : start + step]
        width = max(settled_end, int(block[-1]))
        products = (sketches[block] @ sketches[:width].T).ravel()
        close = np.flatnonzero(products >= least * SCALE**2)
        rows, right = np.divmod(close, width)
        left = block[rows]
        wanted = settled[right] | (is_fresh[right] & (right < left))
        yield start + len(block), left[wanted], right[wanted], products[close[wanted]]
