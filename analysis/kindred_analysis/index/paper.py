"""The two rankers of Bauer, Völke and Eder, "Comparing TF-IDF and LSI as IR Technique..." (TUM-I1527, 2015).

Both see declared identifiers only, as the stemmed runs of their words.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kindred_analysis.features.counts import Floats, count_terms, sequence_columns
from kindred_analysis.features.tokens import DECLARED
from kindred_analysis.index.channels import Reading
from kindred_analysis.index.model import LOCAL_WEIGHTS, LatentSpace, Model, Rarities, fit_rarities, fit_space
from kindred_analysis.index.postings import Postings
from kindred_analysis.index.ranker import Ranker, Vectors


@dataclass(frozen=True)
class _OnDeclarations(Ranker):
    def count(self, reading: Reading) -> Postings:
        return Postings.of(count_terms(reading.tokens, dict.fromkeys(DECLARED, 1.0), sequence_columns))


@dataclass(frozen=True)
class Containment(_OnDeclarations):
    """The share of the query's TF-IDF weight that lies on terms of the other unit. Only terms that pass count."""

    threshold: float = 1.0

    def fit(self, counts: Sequence[Postings]) -> Model:
        no_space = LatentSpace(np.zeros(0, dtype=np.int32), np.zeros((0, 0), dtype=np.float32))
        return Model(fit_rarities(counts, "idf"), no_space)

    def vectors(self, counts: Postings, model: Model) -> Vectors:
        return Vectors(counts.valued(np.sign(self._weights(counts, model))), model.space.project(counts))

    def query_vectors(self, counts: Postings, model: Model) -> Vectors:
        weights, units = self._weights(counts, model), counts.matrix.indices
        shares = weights / np.maximum(np.bincount(units, weights), 1e-9)[units]
        return Vectors(counts.valued(shares), model.space.project(counts))

    def _weights(self, counts: Postings, model: Model) -> Floats:
        idf = model.rarities.of(counts.terms) * np.log(max(model.rarities.units, 2))
        weights = counts.matrix.data * counts.per_entry(idf)
        return np.where(weights > self.threshold, weights, 0.0)


@dataclass(frozen=True)
class LatentSemantics(_OnDeclarations):
    """The cosine in the latent space, under the paper's best weights: logarithmic frequency, and entropy."""

    rank: int

    def fit(self, counts: Sequence[Postings]) -> Model:
        rarities = fit_rarities(counts, "entropy")
        return Model(rarities, fit_space(counts, lambda part: _log_entropy(part, rarities), self.rank))

    def vectors(self, counts: Postings, model: Model) -> Vectors:
        latent = model.space.project(_log_entropy(counts, model.rarities))
        return Vectors(counts.below(0), latent / np.maximum(np.linalg.norm(latent, axis=1, keepdims=True), 1e-6))


def _log_entropy(counts: Postings, rarities: Rarities) -> Postings:
    """At length one, on which the paper is silent: otherwise the longest files take up the latent space."""
    weights = LOCAL_WEIGHTS["log"](counts.matrix.data) * counts.per_entry(rarities.of(counts.terms))
    units = counts.matrix.indices
    return counts.valued(weights / np.sqrt(np.bincount(units, np.square(weights)) + 1e-12)[units])
