"""Profiles in arrays that grow at the end. An edit appends its rows and retires the old ones."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kindred_analysis.index.flat import flatten, unflatten
from kindred_analysis.matching.candidates import DIMENSIONS
from kindred_analysis.matching.channels import WIDTH, Channel
from kindred_analysis.matching.facts import Fact
from kindred_analysis.matching.profiles import Profile, Profiles


class _Growing:
    def __init__(self, dtype: type, *row_shape: int) -> None:
        self._buffer: NDArray[Any] = np.empty((0, *row_shape), dtype=dtype)
        self.filled = self._buffer

    def extend(self, rows: NDArray[Any]) -> None:
        size = len(self.filled) + len(rows)
        if size > len(self._buffer):
            self._buffer = np.empty((size + size // 2, *self._buffer.shape[1:]), dtype=self._buffer.dtype)
            self._buffer[: len(self.filled)] = self.filled
        self._buffer[len(self.filled) : size] = rows
        self.filled = self._buffer[:size]


class Store:
    def __init__(self) -> None:
        self.items: list[Profile] = []
        self._weights, self._columns = _Growing(np.float32), _Growing(np.int32)
        self._offsets = _Growing(np.int32)
        self._offsets.extend(np.zeros(1))
        self._lengths, self._facts = _Growing(np.float32, len(Channel)), _Growing(np.float32, len(Fact))
        self._sketches = _Growing(np.float32, DIMENSIONS)

    def extend(self, profiles: Profiles) -> range:
        first = len(self.items)
        self.items += profiles.items
        self._offsets.extend(profiles.terms.indptr[1:] + len(self._weights.filled))
        self._weights.extend(profiles.terms.data)
        self._columns.extend(profiles.terms.indices)
        self._lengths.extend(profiles.lengths)
        self._facts.extend(profiles.facts)
        self._sketches.extend(profiles.sketches)
        return range(first, len(self.items))

    @property
    def profiles(self) -> Profiles:
        """A view of every row, retired ones included."""
        parts = self._weights.filled, self._columns.filled, self._offsets.filled
        terms = csr_array(parts, shape=(len(self.items), WIDTH))
        return Profiles(self.items, terms, self._lengths.filled, self._facts.filled, self._sketches.filled)


def to_arrays(profiles: Profiles) -> dict[str, NDArray[Any]]:
    return {
        **flatten("terms", profiles.terms),
        "lengths": profiles.lengths,
        "facts": profiles.facts,
        "sketches": profiles.sketches.astype(np.int8),
    }


def from_arrays(items: list[Profile], arrays: Mapping[str, NDArray[Any]]) -> Profiles:
    terms = unflatten("terms", arrays, WIDTH)
    return Profiles(items, terms, arrays["lengths"], arrays["facts"], arrays["sketches"])
