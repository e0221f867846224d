"""The kinds of term on which code is compared, side by side in one sparse row."""

from collections.abc import Mapping
from enum import IntEnum, auto

import numpy as np
from scipy.sparse import csr_array, hstack

from kindred_analysis.features.counts import COLUMN_BITS, COLUMNS, Floats, Matrix, row_of_entries, tally


class Channel(IntEnum):
    WORDS = 0
    """All its words, weighted by where they stand."""
    NAME = auto()
    """The words of its own name."""
    OWNER = auto()
    """Those of the types around it."""
    HEAD = auto()
    """Name, owner, and the types and names in its header."""
    SUMMARY = auto()
    """The first sentence of its comment."""
    PURPOSE = auto()
    """Name and summary, for comparing documented code with code that is not."""
    TITLE = auto()
    """Runs of three letters in its name, so that `Quicksort` meets `QuickSort`."""
    SYNTAX = auto()
    """Keywords and operators."""
    SKELETON = auto()
    """Runs of four tokens in which calls and types keep their names: what renaming variables leaves of a copy."""
    STRUCTURE = auto()
    """Runs of keywords, operators and numbers, with the pattern in which variables recur. No name matters."""
    TOKENS = auto()
    """Single tokens and pairs, as they are spelled."""
    API = auto()
    """Called methods, used types and named constants, by their whole names."""
    STRINGS = auto()
    CHARACTERS = auto()
    NUMBERS = auto()
    LITERALS = auto()
    """The last three together."""
    STATE = auto()
    """The fields that it uses."""
    SIGNATURE = auto()
    TEXTS = auto()
    """Strings that read as sentences, queries among them. Exceptions' and logs' are left out."""
    CALLS = auto()
    """Called methods alone."""
    WITH_RECEIVER = auto()
    """The signature again, with the receiver as a parameter."""

    @property
    def label(self) -> str:
        return self.name.lower()


FIRST_SET = Channel.API
"""From here on a channel is a set: a term counts once, however often it occurs."""
WIDTH = len(Channel) * COLUMNS


def side_by_side(counts: Mapping[Channel, Matrix]) -> Matrix:
    """A channel's number stands above the bits of a term."""
    height = next(iter(counts.values())).shape[0]
    nothing = tally(height, np.zeros(0, np.int32), np.zeros(0, np.int32))
    return csr_array(hstack([counts.get(channel, nothing) for channel in Channel], format="csr"))


def channel_sums(rows: Matrix) -> Floats:
    """A column for each channel."""
    cells = row_of_entries(rows).astype(np.intp) * len(Channel) + (rows.indices >> COLUMN_BITS)
    return np.bincount(cells, rows.data, rows.shape[0] * len(Channel)).reshape(-1, len(Channel)).astype(np.float64)


def one_channel(rows: Matrix, channel: Channel) -> Matrix:
    kept = rows.indices >> COLUMN_BITS == channel
    ends = np.append(0, np.cumsum(kept))[rows.indptr].astype(np.int32)
    return csr_array((rows.data[kept], rows.indices[kept] % COLUMNS, ends), shape=(rows.shape[0], COLUMNS))
