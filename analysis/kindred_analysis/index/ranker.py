"""What every way of ranking has in common."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.index.channels import Reading
from kindred_analysis.index.model import Model
from kindred_analysis.index.postings import Postings

_FREE_SIZE_RATIO = 2


@dataclass(frozen=True, slots=True)
class Vectors:
    """The score of two units is the product of their terms plus that of their latent rows."""

    terms: Postings
    latent: NDArray[np.float32]
    sizes: NDArray[np.float32] | None = None
    """If given, a far smaller unit scores less: a getter does not do the job of the algorithm it is named after."""

    def scores(self, other: "Vectors") -> NDArray[np.float32]:
        scores = self.terms.products(other.terms) + self.latent @ other.latent.T
        if self.sizes is not None and other.sizes is not None:
            ratios = np.minimum.outer(self.sizes, other.sizes) / np.maximum.outer(self.sizes, other.sizes)
            scores *= np.sqrt(np.minimum(ratios * _FREE_SIZE_RATIO, 1))
        return scores


@dataclass(frozen=True)
class Ranker:
    """A value: two that are equal rank alike, and its `repr` is part of a cache key."""

    @abstractmethod
    def count(self, reading: Reading) -> Postings:
        """Depends on nothing but each unit's own text."""

    @abstractmethod
    def fit(self, counts: Sequence[Postings]) -> Model: ...

    @abstractmethod
    def vectors(self, counts: Postings, model: Model) -> Vectors: ...

    def query_vectors(self, counts: Postings, model: Model) -> Vectors:
        return self.vectors(counts, model)

    @property
    def feedback(self) -> float:
        """How much a query's best matches help to rank the rest."""
        return 0.0
