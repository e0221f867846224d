"""What the pair measure reads of a unit, be it the workspace's or a library's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import vstack

from kindred_analysis.features.background import rarity
from kindred_analysis.features.channels import WIDTH, Channel, channel_sums
from kindred_analysis.features.counts import COLUMN_BITS, COLUMNS, Matrix, with_values
from kindred_analysis.features.facts import Facts
from kindred_analysis.index.flat import flatten, unflatten
from kindred_analysis.index.fusion import local_weights
from kindred_analysis.syntax.tree import Integers


@dataclass(frozen=True, slots=True)
class Profiles:
    """A row for each unit."""

    terms: Matrix
    """TF-IDF by the shipped rarities, so that no other file changes a row."""
    lengths: NDArray[np.float32]
    """Of each channel."""
    facts: Facts

    @classmethod
    def of(cls, counts: Matrix, facts: Facts) -> "Profiles":
        values = local_weights(counts.data, counts.indices >> COLUMN_BITS) * rarity(counts.indices % COLUMNS)
        lengths = np.sqrt(channel_sums(with_values(counts, np.square(values))))
        return cls(with_values(counts, values), lengths.astype(np.float32), facts)

    @classmethod
    def joined(cls, parts: Sequence["Profiles"]) -> "Profiles":
        lengths, facts = (np.concatenate([getattr(part, name) for part in parts]) for name in ("lengths", "facts"))
        return cls(vstack([part.terms for part in parts], format="csr"), lengths, facts)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Profiles":
        return cls(unflatten("profiles", arrays, WIDTH), arrays["lengths"], arrays["facts"])

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {**flatten("profiles", self.terms), "lengths": self.lengths, "facts": self.facts}

    def take(self, rows: Integers) -> "Profiles":
        return Profiles(self.terms[rows], self.lengths[rows], self.facts[rows])

    def has(self, channel: Channel) -> NDArray[np.bool_]:
        return self.lengths[:, channel] > 0
