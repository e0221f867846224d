"""Turns a pair's signals into the chance that a reviewer would call it a duplicate."""

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.detection.pair_signals import Signals

COPY_ALIGNMENT = 0.7
"""From this share of aligned tokens up, a match is called a copy."""


def confidence(signals: Signals, *, of_types: bool) -> NDArray[np.float64]:
    odds = 10 * signals["trace"] + 3 * signals["api"] + signals["size"] + signals["logic"] / 2 - 10.5 - 2.5 * of_types
    return np.asarray(np.round(1 / (1 + np.exp(-odds)), 3))
