"""LDA-GA: what the genetic algorithm searches for LDA, and the fitness that it maximises."""

from collections.abc import Sequence
from dataclasses import dataclass

from kindred_analysis.topics.lda import Document, fit_lda
from kindred_analysis.topics.parameters import LdaParameters
from kindred_analysis.tuning.genetic import Gene, Genome
from kindred_analysis.tuning.silhouette import silhouettes


def lda_genes(fewest: int, most: int, iterations: tuple[int, int] = (50, 300)) -> list[Gene]:
    """The paper draws alpha and beta from 0 to 1. Their effect goes by ratio, so they are drawn by ratio here."""
    prior = Gene(0.005, 1, logarithmic=True)
    return [Gene(fewest, most, integer=True, logarithmic=True), Gene(*iterations, integer=True), prior, prior]


def lda_parameters(genome: Genome) -> LdaParameters:
    k, iterations, alpha, beta = genome
    return LdaParameters(int(k), int(iterations), float(alpha), float(beta))


@dataclass(frozen=True, slots=True)
class PaperFitness:
    """The mean silhouette of the documents' topic mixes, clustered by dominant topic."""

    documents: Sequence[Document]
    seed: int = 0

    def __call__(self, genome: Genome) -> float:
        _, mixes = fit_lda(self.documents, lda_parameters(genome), self.seed)
        return float(silhouettes(mixes, mixes.argmax(axis=1)).mean())
