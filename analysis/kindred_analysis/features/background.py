"""How rare each term is in ordinary Java, counted once from the JDK's methods."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from kindred_analysis import fitted
from kindred_analysis.features.counts import COLUMNS
from kindred_analysis.syntax.tree import Integers

TABLE = "background.npz"
STEPS_PER_NAT = 16
UNSEEN_RARITY = 10.0
"""Given to a term that the table lacks: a little above that of the rarest in it."""


def rarity(columns: Integers) -> NDArray[np.float32]:
    """The inverse document frequency, ln(methods / methods with the term)."""
    return (np.float32(UNSEEN_RARITY) - _commonness().take(columns) / np.float32(STEPS_PER_NAT)).astype(np.float32)


@cache
def platform_names() -> frozenset[bytes]:
    """The public types and methods of the JDK's general-purpose packages."""
    return frozenset(_stored("platform").tobytes().split())


@cache
def _commonness() -> NDArray[np.uint8]:
    table = np.zeros(COLUMNS, dtype=np.uint8)
    table[np.cumsum(_stored("gaps"))] = _stored("commonness")
    return table


def _stored(name: str) -> Integers:
    with np.load(fitted.FOLDER / TABLE) as arrays:
        return np.asarray(arrays[name])
