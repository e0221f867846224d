"""The vectors of some units. An index is a list of segments, and a library is one that is never changed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.index.postings import Postings
from kindred_analysis.index.receivers import Readings

SKETCH_DIMENSIONS = 384

_FREE_SIZE_RATIO = 2
_MIXERS = np.array([0x9E3779B1, 0x85EBCA6B], dtype=np.uint32)


@dataclass(frozen=True, slots=True)
class Sizes:
    """A getter does not do the job of the algorithm it is named after."""

    terms: NDArray[np.float32]
    apart: float
    """The power by which a score falls if either unit is far smaller than the other."""
    smaller: float
    """That by which it falls if the match is smaller than the query, and so may do only a part of the job."""

    def factors(self, other: "Sizes") -> NDArray[np.float32]:
        least, most = np.minimum.outer(self.terms, other.terms), np.maximum.outer(self.terms, other.terms)
        factors = np.minimum(least / most * _FREE_SIZE_RATIO, 1) ** self.apart
        return np.asarray(factors * (least / self.terms[:, None]) ** self.smaller)


@dataclass(frozen=True, slots=True)
class Segment:
    """The score of two units is the product of their terms plus that of their latent rows."""

    terms: Postings
    latent: NDArray[np.float32] | None = None
    sizes: Sizes | None = None
    readings: Readings | None = None
    summary_relief: NDArray[np.float32] | None = None
    """The factor that gives the share of a unit's summary to its other signals; 1 if it has no summary."""

    def scores(self, other: "Segment") -> NDArray[np.float32]:
        """A row for each of these units, a column for each of the other's."""
        scores = self.terms.products(other.terms)
        if self.latent is not None and other.latent is not None:
            scores += self.latent @ other.latent.T
        if self.readings is not None and other.readings is not None:
            scores += self.readings.gains(other.readings)
        if self.summary_relief is not None and other.summary_relief is not None:
            ours, theirs = self.summary_relief[:, None], other.summary_relief
            scores *= np.where((ours > 1) & (theirs > 1), np.float32(1), ours * theirs)
        if self.sizes is not None and other.sizes is not None:
            scores *= self.sizes.factors(other.sizes)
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
