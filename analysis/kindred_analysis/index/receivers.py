"""`list.remove(id)` is often written again as `drop(list, id)`, so a signature is also read with its receiver."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.features.channels import Channel
from kindred_analysis.features.counts import COLUMNS
from kindred_analysis.index.postings import Postings


@dataclass(frozen=True, slots=True)
class Readings:
    """Some units' signatures, weighted as in their score."""

    plain: Postings
    with_receiver: Postings

    @classmethod
    def of(cls, terms: Postings) -> "Readings":
        return cls(_channel(terms, Channel.SIGNATURE), _channel(terms, Channel.WITH_RECEIVER))

    def gains(self, other: "Readings") -> NDArray[np.float32]:
        """What one side's receiver adds. Never both sides', or all methods of a class would be alike."""
        best = np.maximum(self.plain.products(other.with_receiver), self.with_receiver.products(other.plain))
        return np.asarray((best - self.plain.products(other.plain)).clip(0))


def without_receivers(terms: Postings) -> Postings:
    kept = np.flatnonzero(terms.terms // COLUMNS != Channel.WITH_RECEIVER)
    return Postings(terms.terms[kept], terms.matrix[kept])


def _channel(terms: Postings, channel: Channel) -> Postings:
    start, end = np.searchsorted(terms.terms, [channel * COLUMNS, (channel + 1) * COLUMNS])
    return Postings(terms.terms[start:end] % COLUMNS, terms.matrix[start:end])
