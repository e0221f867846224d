"""A sparse matrix as named flat arrays, which can be stored and mapped."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kindred_analysis.features.counts import Matrix


def flatten(name: str, matrix: Matrix) -> dict[str, NDArray[Any]]:
    return {
        f"{name} values": matrix.data.astype(np.float32, copy=False),
        f"{name} columns": matrix.indices.astype(np.int32, copy=False),
        f"{name} ends": matrix.indptr.astype(np.int32, copy=False),
    }


def unflatten(name: str, arrays: Mapping[str, NDArray[Any]], width: int) -> Matrix:
    values, columns, ends = (arrays[f"{name} {part}"] for part in ("values", "columns", "ends"))
    return csr_array((values, columns, ends), shape=(len(ends) - 1, width))
