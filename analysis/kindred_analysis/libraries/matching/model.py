"""Two linear models over a pair's signals, fitted by `python -m benchmarks.libraries`."""

from functools import cache
from importlib.resources import files

import msgspec
import numpy as np
from msgspec import Struct

from kindred_analysis.libraries.matching.signals import Signals, Values

WEIGHTS_FILE = "weights.json"

_JDK_PREFERENCE = 1.0
_COPY_ALIGNMENT = 0.8
_COPY_LENGTH = 30


class Model(Struct, frozen=True):
    ranking: dict[str, float]
    confidence: dict[str, float]
    """Its signals include `rank`, the first model's score."""
    bias: float

    def rank(self, signals: Signals) -> Values:
        """Orders the candidates for one method."""
        return _weighted(self.ranking, signals)

    def order(self, signals: Signals) -> Values:
        """The rank, but where the JDK does about as well as a dependency, the JDK comes first."""
        return self.rank(signals) + _JDK_PREFERENCE * signals["jdk"]

    def odds(self, signals: Signals) -> Values:
        """The log odds that a reviewer would say "use this one", were it the best candidate."""
        fitted = _weighted(self.confidence, signals | {"rank": self.rank(signals)}) + self.bias
        # A long body that aligns with the library's is a copy, whatever it has been renamed to.
        is_long = (signals["length"] >= _COPY_LENGTH) & (signals["callable"] > 0)
        return np.where(is_long, np.maximum(fitted, 20 * (signals["trace"] - _COPY_ALIGNMENT)), fitted)


@cache
def shipped_model() -> Model:
    return msgspec.json.decode(files(__package__).joinpath(WEIGHTS_FILE).read_bytes(), type=Model)


def chance(odds: Values) -> Values:
    return np.asarray(1 / (1 + np.exp(-odds)))


def _weighted(weights: dict[str, float], signals: Signals) -> Values:
    return np.asarray(sum(weight * signals[name] for name, weight in weights.items()))
