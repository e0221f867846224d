"""Turns a pair's signals into the chance that a reviewer would call it a duplicate.

Each expert is a logistic model for one way of being a duplicate, and the surest one decides.
`benchmarks/verdicts/fit.py` writes their weights.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from kindred_analysis.matching.pair_signals import Signals
from kindred_analysis.syntax.declarations import Level

MODEL_FILE = "confidence.json"


class Expert(msgspec.Struct, frozen=True):
    bias: float
    ceiling: float
    weights: dict[str, float]


Experts: TypeAlias = Mapping[str, Expert]


@cache
def shipped_experts() -> Mapping[Level, Experts]:
    text = files(__package__).joinpath(MODEL_FILE).read_bytes()
    return msgspec.json.decode(text, type=dict[Level, dict[str, Expert]])


def confidence(signals: Signals, experts: Experts) -> NDArray[np.float64]:
    best = np.zeros(len(signals["trace"]))
    for expert in experts.values():
        odds = sum((weight * signals[name] for name, weight in expert.weights.items()), np.full(len(best), expert.bias))
        best = np.maximum(best, np.minimum(1 / (1 + np.exp(-odds)), expert.ceiling))
    return np.round(best, 3)
