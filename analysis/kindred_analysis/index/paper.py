"""The two rankers of Bauer, Völke and Eder, "Comparing TF-IDF and LSI as IR Technique..." (TUM-I1527, 2015).

Both see declared identifiers only, as the stemmed runs of their words.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kindred_analysis.features.counts import Floats, count_terms, word_run_columns
from kindred_analysis.features.extraction import Extraction
from kindred_analysis.index.postings import Postings
from kindred_analysis.index.ranker import Ranker
from kindred_analysis.index.segment import Segment
from kindred_analysis.index.statistics import LOCAL_WEIGHTS, NO_SPACE, Rarities, Statistics, fit_rarities, fit_space
from kindred_analysis.syntax.tokens import DECLARED


@dataclass(frozen=True)
class _OnDeclarations(Ranker):
    def count(self, extraction: Extraction) -> Postings:
        return Postings.of(count_terms(extraction.tokens, dict.fromkeys(DECLARED, 1.0), word_run_columns))


@dataclass(frozen=True)
class Containment(_OnDeclarations):
    """The share of the query's TF-IDF weight that lies on terms of the other unit. Only terms that pass count."""

    threshold: float = 1.0

    def fit(self, counts: Sequence[Postings]) -> Statistics:
        return Statistics(fit_rarities(counts, "idf"), NO_SPACE)

    def segment(self, counts: Postings, statistics: Statistics) -> Segment:
        return Segment(counts.valued(np.sign(self._weights(counts, statistics))))

    def query_segment(self, counts: Postings, statistics: Statistics) -> Segment:
        weights, units = self._weights(counts, statistics), counts.matrix.indices
        shares = weights / np.maximum(np.bincount(units, weights), 1e-9)[units]
        return Segment(counts.valued(shares))

    def _weights(self, counts: Postings, statistics: Statistics) -> Floats:
        idf = statistics.rarities.of(counts.terms) * np.log(max(statistics.rarities.units, 2))
        weights = counts.matrix.data * counts.per_entry(idf)
        return np.where(weights > self.threshold, weights, 0.0)


@dataclass(frozen=True)
class LatentSemantics(_OnDeclarations):
    """The cosine in the latent space, under the paper's best weights: logarithmic frequency, and entropy."""

    rank: int

    def fit(self, counts: Sequence[Postings]) -> Statistics:
        rarities = fit_rarities(counts, "entropy")
        return Statistics(rarities, fit_space(counts, lambda part: _log_entropy(part, rarities), self.rank))

    def segment(self, counts: Postings, statistics: Statistics) -> Segment:
        latent = statistics.space.project(_log_entropy(counts, statistics.rarities))
        return Segment(counts.below(0), latent / np.maximum(np.linalg.norm(latent, axis=1, keepdims=True), 1e-6))


def _log_entropy(counts: Postings, rarities: Rarities) -> Postings:
    """At length one, on which the paper is silent: otherwise the longest files take up the latent space."""
    weights = LOCAL_WEIGHTS["log"](counts.matrix.data) * counts.per_entry(rarities.of(counts.terms))
    units = counts.matrix.indices
    return counts.valued(weights / np.sqrt(np.bincount(units, np.square(weights)) + 1e-12)[units])
