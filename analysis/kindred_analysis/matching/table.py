"""Units in arrays that grow at the end. An edit appends its rows and retires the old ones."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kindred_analysis.features.channels import WIDTH, Channel
from kindred_analysis.features.facts import Fact
from kindred_analysis.matching.profiles import Profiles
from kindred_analysis.matching.units import EligibleUnit, EligibleUnits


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


class UnitTable:
    def __init__(self, sketch_type: type, sketch_width: int) -> None:
        self.items: list[EligibleUnit] = []
        self._weights, self._columns = _Growing(np.float32), _Growing(np.int32)
        self._offsets = _Growing(np.int32)
        self._offsets.extend(np.zeros(1))
        self._lengths, self._facts = _Growing(np.float32, len(Channel)), _Growing(np.float32, len(Fact))
        self._sketches = _Growing(sketch_type, sketch_width)

    def extend(self, units: EligibleUnits) -> range:
        first, terms = len(self.items), units.profiles.terms
        self.items += units.items
        self._offsets.extend(terms.indptr[1:] + len(self._weights.filled))
        self._weights.extend(terms.data)
        self._columns.extend(terms.indices)
        self._lengths.extend(units.profiles.lengths)
        self._facts.extend(units.profiles.facts)
        self._sketches.extend(units.sketches)
        return range(first, len(self.items))

    @property
    def units(self) -> EligibleUnits:
        """A view of every row, retired ones included."""
        parts = self._weights.filled, self._columns.filled, self._offsets.filled
        terms = csr_array(parts, shape=(len(self.items), WIDTH))
        return EligibleUnits(
            self.items, Profiles(terms, self._lengths.filled, self._facts.filled), self._sketches.filled
        )
