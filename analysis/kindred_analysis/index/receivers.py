"""`list.remove(id)` is often written again as `drop(list, id)`, so a signature is also read with its receiver."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kindred_analysis.features.channels import WIDTH, Channel
from kindred_analysis.features.counts import COLUMNS, Matrix, count_lists
from kindred_analysis.features.signatures import Signature, signature_columns
from kindred_analysis.index.postings import Postings
from kindred_analysis.syntax.declarations import Span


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


def count_with_receivers(spans: Sequence[Span]) -> Matrix:
    """As wide as all channels. The row of a method without a receiver is empty."""
    counts = count_lists([_columns(span) for span in spans])
    return csr_array(
        (counts.data, counts.indices + Channel.WITH_RECEIVER * COLUMNS, counts.indptr), shape=(len(spans), WIDTH)
    )


def without_receivers(terms: Postings) -> Postings:
    kept = np.flatnonzero(terms.terms // COLUMNS != Channel.WITH_RECEIVER)
    return Postings(terms.terms[kept], terms.matrix[kept])


def _columns(span: Span) -> tuple[int, ...]:
    file, unit, _ = span
    if unit.kind != "method" or unit.is_static or unit.is_in_anonymous_class or unit.parent < 0:
        return ()
    return signature_columns(Signature(unit.parameters, unit.returns, file.units[unit.parent].name))


def _channel(terms: Postings, channel: Channel) -> Postings:
    start, end = np.searchsorted(terms.terms, [channel * COLUMNS, (channel + 1) * COLUMNS])
    return Postings(terms.terms[start:end] % COLUMNS, terms.matrix[start:end])
