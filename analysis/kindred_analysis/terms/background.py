"""How rare each term is in ordinary Java, counted once from the JDK's methods by `benchmarks/count_background.py`."""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.terms.counts import COLUMNS, Integers

TABLE = "background.npz"
STEPS_PER_NAT = 16
UNSEEN_RARITY = 10.0
"""Given to a term that the table lacks: a little above that of the rarest in it."""


def rarity(columns: Integers) -> NDArray[np.float32]:
    """The inverse document frequency, ln(methods / methods with the term)."""
    return (np.float32(UNSEEN_RARITY) - _commonness()[columns] / np.float32(STEPS_PER_NAT)).astype(np.float32)


def is_known(columns: Integers) -> NDArray[np.bool_]:
    return _commonness()[columns] > 0


@cache
def _commonness() -> NDArray[np.uint8]:
    table = np.zeros(COLUMNS, dtype=np.uint8)
    with files(__package__).joinpath(TABLE).open("rb") as stream, np.load(stream) as stored:
        table[np.cumsum(stored["gaps"])] = stored["commonness"]
    return table
