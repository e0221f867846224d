"""The vectors of some units. An index is a list of segments, and a library is one that is never changed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.index.postings import Postings

SKETCH_DIMENSIONS = 384

_FREE_SIZE_RATIO = 2
_MIXERS = np.array([0x9E3779B1, 0x85EBCA6B], dtype=np.uint32)


@dataclass(frozen=True, slots=True)
class Segment:
    """The score of two units is the product of their terms plus that of their latent rows."""

    terms: Postings
    latent: NDArray[np.float32] | None = None
    sizes: NDArray[np.float32] | None = None
    """If given, a far smaller unit scores less: a getter does not do the job of the algorithm it is named after."""

    def scores(self, other: "Segment") -> NDArray[np.float32]:
        """A row for each of these units, a column for each of the other's."""
        scores = self.terms.products(other.terms)
        if self.latent is not None and other.latent is not None:
            scores += self.latent @ other.latent.T
        if self.sizes is not None and other.sizes is not None:
            ratios = np.minimum.outer(self.sizes, other.sizes) / np.maximum.outer(self.sizes, other.sizes)
            scores *= np.sqrt(np.minimum(ratios * _FREE_SIZE_RATIO, 1))
        return scores

    def sketches(self) -> NDArray[np.float64]:
        """Short dense rows of length one whose products estimate the terms', for comparing all units with all."""
        matrix = self.terms.matrix
        folded = np.zeros(self.terms.units * SKETCH_DIMENSIONS)
        rows = matrix.indices.astype(np.intp) * SKETCH_DIMENSIONS
        # With one position for each term, two names that collide would look like one name.
        for mixer in _MIXERS:
            hashed = self.terms.terms.astype(np.uint32) * mixer
            positions = rows + self.terms.per_entry((hashed >> 8) % SKETCH_DIMENSIONS)
            signs = self.terms.per_entry(np.where(hashed >> 31, np.float32(-1), np.float32(1)))
            folded += np.bincount(positions, signs * matrix.data, len(folded))
        vectors = folded.reshape(-1, SKETCH_DIMENSIONS)
        return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))
