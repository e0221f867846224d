"""Sparse rows turned on their side, so that a query touches only the units that share a term with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kindred_analysis.features.counts import Floats, Matrix, row_of_entries, with_values
from kindred_analysis.index.flat import flatten, unflatten
from kindred_analysis.syntax.tree import Integers


@dataclass(frozen=True, slots=True)
class Postings:
    terms: NDArray[np.int32]
    """Rising."""
    matrix: Matrix
    """A row for each of `terms`, a column for each unit."""

    @classmethod
    def of(cls, counts: Matrix) -> "Postings":
        # Sorting keys that carry their position is several times faster than argsort.
        keys = np.sort(counts.indices.astype(np.int64) << 32 | np.arange(counts.nnz))
        columns, order = (keys >> 32).astype(np.int32), keys & 0xFFFFFFFF
        firsts = np.flatnonzero(np.diff(columns, prepend=-1))
        parts = counts.data[order], row_of_entries(counts)[order], np.append(firsts, counts.nnz).astype(np.int32)
        return cls(columns[firsts], csr_array(parts, shape=(len(firsts), counts.shape[0])))

    @property
    def units(self) -> int:
        return self.matrix.shape[1]

    def per_entry(self, per_term: NDArray[Any]) -> NDArray[Any]:
        return np.repeat(per_term, np.diff(self.matrix.indptr))

    def valued(self, values: Floats) -> "Postings":
        return Postings(self.terms, with_values(self.matrix, values))

    def below(self, end: int) -> "Postings":
        kept = int(np.searchsorted(self.terms, end))
        return Postings(self.terms[:kept], self.matrix[:kept])

    def by_unit(self, width: int) -> Matrix:
        """The inverse of `of`."""
        rows = self.matrix.T.tocsr()
        return csr_array((rows.data, self.terms[rows.indices], rows.indptr), shape=(self.units, width))

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {"terms": self.terms, **flatten("postings", self.matrix)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], units: int) -> "Postings":
        return cls(arrays["terms"], unflatten("postings", arrays, units))

    def products(self, other: "Postings") -> NDArray[np.float32]:
        """A row for each of these units, a column for each of the other's."""
        ours, theirs = common(self.terms, other.terms)
        return (self.matrix[ours].T.tocsr() @ other.matrix[theirs]).toarray()


def common(wanted: Integers, rising: Integers) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where the values that both have stand in each."""
    places = np.searchsorted(rising, wanted)
    found = np.flatnonzero(places < len(rising))
    found = found[rising[places[found]] == wanted[found]]
    return found, places[found]
