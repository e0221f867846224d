"""LDA-GA: what the genetic algorithm searches for LDA, and the fitness that it maximises."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import astuple
from scipy.sparse import csr_array

from kindred_analysis.features.counts import Matrix, unit_rows
from kindred_analysis.topics.corpus import document_of, term_rarities
from kindred_analysis.topics.lda import Document, fit_lda
from kindred_analysis.topics.model import default_parameters
from kindred_analysis.topics.parameters import LdaParameters
from kindred_analysis.topics.subjects import Subject
from kindred_analysis.tuning.genetic import QUICK, Gene, Generation, Genome, Mapper, evolve
from kindred_analysis.tuning.silhouette import silhouettes

_MIN_CLUSTER = 4


def lda_genes(fewest: int, most: int, iterations: tuple[int, int] = (50, 300)) -> list[Gene]:
    """The paper draws alpha and beta from 0 to 1. Their effect goes by ratio, so they are drawn by ratio here."""
    prior = Gene(0.005, 1, logarithmic=True)
    return [Gene(fewest, most, integer=True, logarithmic=True), Gene(*iterations, integer=True), prior, prior]


def topic_genes(classes: int) -> list[Gene]:
    """Fewer topics are too broad to label a class, and more leave too few classes in each. A higher beta empties
    topics, and lower priors freeze the sampler where it starts.
    """
    fewest = max(2, min(round(1.5 * math.sqrt(classes)), classes // 10))
    most = max(fewest, min(round(4 * math.sqrt(classes)), classes // _MIN_CLUSTER))
    return [
        Gene(fewest, most, integer=True, logarithmic=True),
        Gene(200, 400, integer=True),
        Gene(0.02, 0.6, logarithmic=True),
        Gene(0.03, 0.3, logarithmic=True),
    ]


def lda_parameters(genome: Genome) -> LdaParameters:
    k, iterations, alpha, beta = genome
    return LdaParameters(int(k), int(iterations), float(alpha), float(beta))


@dataclass(frozen=True, slots=True)
class PaperFitness:
    """The mean silhouette of the documents' topic mixes, clustered by dominant topic.

    The model places the points that it is judged by, so a tiny alpha wins by putting each in a corner.
    """

    documents: Sequence[Document]
    seed: int = 0

    def __call__(self, genome: Genome) -> float:
        _, mixes = fit_lda(self.documents, lda_parameters(genome), self.seed)
        return float(silhouettes(mixes, mixes.argmax(axis=1)).mean())


@dataclass(frozen=True)
class TopicFitness:
    """The paper's silhouette over dominant topics, made so that a useless model cannot win it.

    Distances are between the documents' terms, which no parameter can move. A document in a cluster of fewer than
    four gets the worst score: alone, it would get the best.
    """

    documents: Sequence[Document]
    seed: int = 0

    def __call__(self, genome: Genome) -> float:
        _, mixes = fit_lda(self.documents, lda_parameters(genome), self.seed)
        clusters = mixes.argmax(axis=1)
        in_company = np.bincount(clusters)[clusters] >= _MIN_CLUSTER
        return float(np.where(in_company, silhouettes(self._points, clusters), -1).mean())

    @cached_property
    def _points(self) -> Matrix:
        terms, columns = np.unique([term for document in self.documents for term in document], return_inverse=True)
        rows = np.repeat(np.arange(len(self.documents)), [len(document) for document in self.documents])
        ones = np.ones(len(rows), dtype=np.float32)
        return unit_rows(csr_array((ones, (rows, columns)), shape=(len(self.documents), len(terms))))


def tune_topics(
    subjects: Sequence[Subject],
    current: LdaParameters | None = None,
    *,
    seed: int = 0,
    mapper: Mapper = map,
    stop: Callable[[], bool] = lambda: False,
    on_generation: Callable[[Generation], None] = lambda generation: None,
) -> tuple[LdaParameters, float, float]:
    """The best parameters, the fitness of those in use, and that of the best.

    `seed` drives the search alone. The sampler's is fixed, so the model that won is the one that is then shown.
    `current` takes no part in the search, so that a second run with one seed repeats the first.
    """
    rarities = term_rarities(subjects)
    fitness = TopicFitness([document_of(subject, rarities) for subject in subjects])
    default = default_parameters(len(subjects))
    before = fitness(astuple(current or default))
    genes, start = topic_genes(len(subjects)), [astuple(default)]
    last = evolve(genes, fitness, QUICK, seed=seed, start=start, mapper=mapper, stop=stop, on_generation=on_generation)
    if last.fitness <= before:
        return current or default, before, before
    return lda_parameters(last.best), before, last.fitness
