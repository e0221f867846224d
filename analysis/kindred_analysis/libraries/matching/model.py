"""Two linear models over a pair's signals, fitted by `python -m benchmarks.libraries`."""

from functools import cache
from importlib.resources import files

import msgspec
import numpy as np
from msgspec import Struct

from kindred_analysis.libraries.matching.signals import Signals, Values

WEIGHTS_FILE = "weights.json"

_HINT_ODDS = 0.5
_JDK_PREFERENCE = 1.0
_EVEN_ALIGNMENT = 0.8
_SHORT_COPY, _LONG_COPY = 20, 45
"""In tokens of a trace."""


class Model(Struct, frozen=True):
    ranking: dict[str, float]
    confidence: dict[str, float]
    """Over the signals of `Proposals`."""
    bias: float

    def rank(self, signals: Signals) -> Values:
        """Orders the candidates for one method."""
        return _weighted(self.ranking, signals)

    def order(self, signals: Signals) -> Values:
        """The rank, but a copy's original comes first, and so does the JDK where a dependency is no better."""
        return self.rank(signals) + _JDK_PREFERENCE * signals["jdk"] + np.maximum(_copy_odds(signals), 0)

    def odds(self, signals: Signals) -> Values:
        """The log odds that a reviewer would agree with a proposal."""
        fitted = _weighted(self.confidence, signals) + self.bias
        return np.maximum(np.minimum(fitted, np.where(signals["doubtful"], _HINT_ODDS, np.inf)), _copy_odds(signals))


@cache
def shipped_model() -> Model:
    return msgspec.json.decode(files(__package__).joinpath(WEIGHTS_FILE).read_bytes(), type=Model)


def chance(odds: Values) -> Values:
    return np.asarray(1 / (1 + np.exp(-odds)))


def _weighted(weights: dict[str, float], signals: Signals) -> Values:
    return np.asarray(sum(weight * signals[name] for name, weight in weights.items()))


def _copy_odds(signals: Signals) -> Values:
    """A body that aligns with the library's is a copy, whatever its name. A short one must not differ at all."""
    is_same = (signals["length"] >= _SHORT_COPY) & (signals["trace"] == 1) & (signals["other_literals"] < 0.01)
    takes_the_same = (signals["unsupplied"] + signals["unused"] == 0) & (signals["result"] > 0)
    is_copy = takes_the_same & (is_same | (signals["length"] >= _LONG_COPY))
    return np.where(is_copy, 20 * (signals["trace"] - _EVEN_ALIGNMENT), -np.inf)
