"""Finds the pairs that are worth judging, without an n-by-n matrix.

A sketch folds a unit's terms into a short dense vector whose products estimate cosines. Whether two units are
candidates depends on those two alone.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.features.counts import Matrix, row_of_entries
from kindred_analysis.matching.channels import Channel, channel_of_entries
from kindred_analysis.matching.facts import Fact, Facts, share

DIMENSIONS = 384
MIN_PRODUCT = 0.22
"""The least cosine between two units of full reach."""

_SHARES = {
    Channel.NAME: 0.1,
    Channel.WORDS: 0.12,
    Channel.API: 0.17,
    Channel.STRINGS: 0.1,
    Channel.CHARACTERS: 0.07,
    Channel.NUMBERS: 0.14,
    Channel.SIGNATURE: 0.15,
    Channel.SKELETON: 0.2,
}
_FULL_LENGTH = 8
"""That of one rare term. A shorter channel, such as the numbers 0 and 1 alone, gets less than its share."""
_LEAST_REACH = 0.65
_TYPE_REACH = 0.85
SCALE = 250
"""Sketches hold whole numbers, whose products are exact in any order of summation: no tie depends on BLAS."""
_MIXERS = np.array([0x9E3779B1, 0x85EBCA6B], dtype=np.uint32)
_BLOCK_CELLS = 1 << 22


def reach_of(facts: Facts, is_type: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The length of each sketch. A method that leans on its class or its project is matched only by a copy."""
    entanglement = share(facts, Fact.STATE) + share(facts, Fact.FOREIGN)
    own = np.where(is_type, _TYPE_REACH, np.interp(entanglement, (0.8, 2.4), (1, _LEAST_REACH)))
    return np.where(facts[:, Fact.INHERITS] > 0, _LEAST_REACH, own)


def sketch(terms: Matrix, lengths: NDArray[np.float32], reach: NDArray[np.float64]) -> NDArray[np.int8]:
    scales = np.sqrt([_SHARES.get(channel, 0.0) for channel in Channel]) / np.maximum(lengths, _FULL_LENGTH)
    rows = row_of_entries(terms)
    values = terms.data * scales.ravel()[rows * len(Channel) + channel_of_entries(terms)]
    folded = np.zeros(terms.shape[0] * DIMENSIONS)
    # With one place for each term, two names that collide would look like one name.
    for mixer in _MIXERS:
        hashed = terms.indices.astype(np.uint32) * mixer
        places = rows.astype(np.intp) * DIMENSIONS + (hashed >> 8) % DIMENSIONS
        folded += np.bincount(places, np.where(hashed >> 31, -values, values), len(folded))
    vectors = folded.reshape(-1, DIMENSIONS)
    vectors *= (SCALE * reach / np.maximum(np.linalg.norm(vectors, axis=1), 1e-9))[:, None]
    return np.rint(vectors).clip(-127, 127).astype(np.int8)


def candidates(
    sketches: NDArray[Any], fresh: NDArray[np.intp], settled: NDArray[np.bool_], least: float = MIN_PRODUCT
) -> Iterator[tuple[int, NDArray[np.intp], NDArray[np.intp]]]:
    """Pairs each `fresh` row, which come in rising order, with the `settled` rows and the fresh ones before it.

    Yields block by block: how many fresh rows are done, and the two sides of the pairs.
    """
    is_fresh = np.zeros(len(sketches), dtype=np.bool_)
    is_fresh[fresh] = True
    settled_end = int(np.flatnonzero(settled).max(initial=0)) + 1
    step = max(_BLOCK_CELLS // max(len(sketches), 1), 128)
    for start in range(0, len(fresh), step):
        block = fresh[start : start + step]
        width = max(settled_end, int(block[-1]))
        close = np.flatnonzero(sketches[block] @ sketches[:width].T >= least * SCALE**2)
        left, right = block[close // width], close % width
        wanted = settled[right] | (is_fresh[right] & (right < left))
        yield start + len(block), left[wanted], right[wanted]
