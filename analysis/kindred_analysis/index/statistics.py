"""What is learned from a workspace: how telling each term is, and the latent space of its words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from kindred_analysis.features.counts import COLUMNS, Floats, Matrix
from kindred_analysis.index.parameters import GlobalWeighting, LocalWeighting
from kindred_analysis.index.postings import Postings, common
from kindred_analysis.syntax.tree import Integers

LOCAL_WEIGHTS: dict[LocalWeighting, Callable[[Floats], Floats]] = {
    "binary": lambda counts: np.minimum(counts, 1),
    "log": np.log1p,
    "sqrt": np.sqrt,
    "raw": lambda counts: counts,
}

_SAMPLED_UNITS = 8000
_MAX_LATENT_TERMS = 20_000
_OVERSAMPLING = 20
_POWER_ITERATIONS = 3


@dataclass(frozen=True, slots=True)
class Rarities:
    """From 0, for a term that is spread over all units, to 1, for one that a single unit has, or none."""

    units: int
    terms: NDArray[np.int32]
    values: NDArray[np.float32]

    def of(self, terms: Integers) -> NDArray[np.float32]:
        result = np.ones(len(terms), dtype=np.float32)
        found, places = common(terms, self.terms)
        result[found] = self.values[places]
        return result


@dataclass(frozen=True, slots=True)
class LatentSpace:
    terms: NDArray[np.int32]
    basis: NDArray[np.float32]
    """A row for each of `terms`."""

    def project(self, weighted: Postings) -> NDArray[np.float32]:
        found, places = common(weighted.terms, self.terms)
        return np.asarray(weighted.matrix[found].T @ self.basis[places])


@dataclass(frozen=True, slots=True)
class Statistics:
    rarities: Rarities
    space: LatentSpace


NO_SPACE = LatentSpace(np.zeros(0, np.int32), np.zeros((0, 0), np.float32))
NO_STATISTICS = Statistics(Rarities(0, np.zeros(0, np.int32), np.zeros(0, np.float32)), NO_SPACE)
"""Leaves all to the shipped rarities, so that a unit's vector depends on that unit alone."""


def fit_rarities(counts: Sequence[Postings], weighting: GlobalWeighting) -> Rarities:
    """`weighting` holds for words, which are the first channel, and IDF for the rest."""
    units = sum(part.units for part in counts)
    terms, places = np.unique(np.concatenate([part.terms for part in counts]), return_inverse=True)
    holders = np.bincount(places, np.concatenate([np.diff(part.matrix.indptr) for part in counts]))
    spread = np.log(holders)
    weighted = terms < COLUMNS
    if weighting == "entropy":
        total = np.bincount(places, np.concatenate([part.matrix.sum(axis=1) for part in counts]))
        weighed = (part.valued(part.matrix.data * np.log(part.matrix.data)) for part in counts)
        entropy = np.bincount(places, np.concatenate([part.matrix.sum(axis=1) for part in weighed]))
        spread[weighted] = (np.log(total) - entropy / total)[weighted]
    elif weighting == "none":
        spread[weighted] = 0
    values = np.clip(1 - spread / np.log(max(units, 2)), 0, 1).astype(np.float32)
    return Rarities(units, terms[values < 1], values[values < 1])


def fit_space(counts: Sequence[Postings], weigh: Callable[[Postings], Postings], rank: int) -> LatentSpace:
    """LSI, from as many of the parts as make a large enough sample."""
    enough = int(np.searchsorted(np.cumsum([part.units for part in counts]), _SAMPLED_UNITS)) + 1
    sample = [weigh(part) for part in counts[:enough]]
    terms = np.unique(np.concatenate([part.terms for part in sample]))
    matrix = csr_array(hstack([_on_terms(part, terms) for part in sample], format="csr"))
    kept = np.sort(np.argsort(-np.diff(matrix.indptr), kind="stable")[:_MAX_LATENT_TERMS])
    return LatentSpace(terms[kept], _left_singular_vectors(matrix[kept], rank))


def _on_terms(part: Postings, terms: Integers) -> Matrix:
    offsets = np.append(part.matrix.indptr[np.searchsorted(part.terms, terms)], part.matrix.nnz)
    return csr_array((part.matrix.data, part.matrix.indices, offsets), shape=(len(terms), part.units))


def _left_singular_vectors(matrix: Matrix, rank: int) -> NDArray[np.float32]:
    """Randomised subspace iteration (Halko et al., 2011). Unlike ARPACK it takes any rank and any matrix."""
    width = min(rank + _OVERSAMPLING, *matrix.shape)
    image = np.random.default_rng(0).standard_normal((matrix.shape[0], width), dtype=np.float32)
    for _ in range(_POWER_ITERATIONS + 1):
        image = matrix @ np.linalg.qr(matrix.T @ image)[0]
    squares, rotation = np.linalg.eigh((image.T @ image).astype(np.float64))
    strongest = np.flatnonzero(squares > squares.max(initial=0) * 1e-5)[::-1][:rank]
    return np.asarray(image @ (rotation[:, strongest] / np.sqrt(squares[strongest])).astype(np.float32))
