"""The kinds of term on which two units are compared, side by side in one sparse row."""

from collections.abc import Mapping
from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from kindred_analysis.features.background import rarity
from kindred_analysis.features.counts import COLUMN_BITS, COLUMNS, Matrix, row_norms, with_values


class Channel(IntEnum):
    NAME = 0
    WORDS = auto()
    API = auto()
    STRINGS = auto()
    CHARACTERS = auto()
    NUMBERS = auto()
    STATE = auto()
    SIGNATURE = auto()
    SYNTAX = auto()
    SKELETON = auto()


PRESENCE_CHANNELS = (
    Channel.API,
    Channel.STRINGS,
    Channel.CHARACTERS,
    Channel.NUMBERS,
    Channel.STATE,
    Channel.SIGNATURE,
)
"""Here a term counts once however often it occurs, so what only one side has is its length less the product."""
WIDTH = len(Channel) * COLUMNS


def weigh(counts: Mapping[Channel, Matrix]) -> tuple[Matrix, NDArray[np.float32]]:
    """TF-IDF by the shipped rarities, so that no other file changes a row. Also gives each channel's length."""
    parts = []
    for channel in Channel:
        matrix = counts[channel]
        frequency = 1 if channel in PRESENCE_CHANNELS else np.log2(1 + matrix.data)
        parts.append(with_values(matrix, frequency * rarity(matrix.indices)))
    lengths = np.stack([row_norms(part) for part in parts], axis=1).astype(np.float32)
    return csr_array(hstack(parts, format="csr")), lengths


def channel_of_entries(rows: Matrix) -> NDArray[np.intp]:
    return (rows.indices >> COLUMN_BITS).astype(np.intp)
