"""The rankings of the literature. They see a unit's words and a query's plain counts, and nothing else."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from kindred_analysis.features.counts import Floats, Matrix, tally, unit_rows, with_values
from kindred_analysis.index.postings import Postings
from kindred_analysis.index.statistics import fit_space
from kindred_analysis.search.corpus import LevelCorpus
from kindred_analysis.search.queries import Query
from kindred_analysis.syntax.tree import Integers
from kindred_analysis.topics.lda import Document, Lda, Shares, fit_lda
from kindred_analysis.topics.parameters import LdaParameters

Scorer: TypeAlias = Callable[[Query], Floats]
"""Gives a score from 0 to 1 for each unit of a level."""

LSI_RANK = 200
SAMPLED_WORDS = 1_000_000
"""Models are fitted on about this much of a larger workspace, and the rest is folded in."""
_FEW_UNITS = 10
_ROUNDING = 1e-5


def tfidf_scorer(units: LevelCorpus) -> Scorer:
    return lambda query: units.words.cosines(query.terms, query.counts, power=1)


def lsi_scorer(units: LevelCorpus) -> Scorer:
    def weighted(counts: Matrix) -> Postings:
        return units.words.weighted(Postings.of(counts), power=1)

    def place(counts: Postings) -> Floats:
        return _scaled(space.project(counts))

    def scores(query: Query) -> Floats:
        counts = tally(1, np.zeros_like(query.terms), query.terms, query.counts)
        return np.asarray((points @ place(weighted(counts))[0]).clip(0, 1))

    counts = units.word_counts
    # Without scaling, the longest units would have the space to themselves.
    sample = weighted(unit_rows(counts[sample_rows(counts, SAMPLED_WORDS)]))
    space = fit_space([sample], lambda part: part, min(LSI_RANK, max(sample.units // 2, 2)))
    points = place(units.words.weighted(units.words.postings, power=1))
    return scores


@dataclass(frozen=True, slots=True)
class TopicSpace:
    lda: Lda
    points: Shares
    """A row for each unit; zero for one without words."""

    def scores(self, query: Query) -> Floats:
        """One minus the squared Hellinger distance between the shares of words that the topics have."""
        document = [term for term in _document(query.terms, query.counts) if term in self.lda.vocabulary]
        [point] = _points(self.lda.infer(document)[None], np.array([len(document)]), self.lda.alpha)
        return np.asarray((self.points @ point).clip(0, 1))


def without_common_terms(counts: Matrix) -> Matrix:
    """LDA has no IDF, so a word that most units have would take a share of every topic."""
    _, places, holders = np.unique(counts.indices, return_inverse=True, return_counts=True)
    kept = with_values(counts, counts.data * (holders <= max(counts.shape[0] / 2, _FEW_UNITS))[places]).copy()
    kept.eliminate_zeros()
    return kept


def fit_topic_space(counts: Matrix, parameters: LdaParameters, seed: int = 0) -> TopicSpace:
    sample = sample_rows(counts, SAMPLED_WORDS)
    mixes = np.zeros((counts.shape[0], parameters.k), dtype=np.float32)
    lengths: Floats = counts.sum(axis=1)
    lda, mixes[sample] = fit_lda(list(documents(counts[sample])), parameters, seed)
    rest = np.setdiff1d(np.flatnonzero(np.diff(counts.indptr)), sample)
    for row, document in zip(rest, documents(counts[rest]), strict=True):
        mixes[row] = lda.infer(document)
        lengths[row] = sum(term in lda.vocabulary for term in document)
    return TopicSpace(lda, _points(mixes, lengths, lda.alpha))


def sample_rows(counts: Matrix, words: int) -> Integers:
    """Rows that have words, in order: all of them, or a repeatable choice with about `words` words in all."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(np.diff(counts.indptr)))
    return np.sort(rows[: np.searchsorted(np.cumsum(counts.sum(axis=1)[rows], dtype=np.float64), words) + 1])


def documents(counts: Matrix) -> Iterator[Document]:
    for start, end in zip(counts.indptr[:-1], counts.indptr[1:], strict=True):
        yield _document(counts.indices[start:end], counts.data[start:end])


def _points(mixes: Shares, lengths: Floats, alpha: float) -> Shares:
    """Takes the prior out of the mixes: it is most of a short method's, and makes all short methods look alike."""
    words = mixes * (lengths[:, None] + alpha * mixes.shape[1]) - alpha
    return _scaled(np.sqrt(np.where(words > _ROUNDING, words, 0), dtype=np.float32))


def _scaled(points: Shares) -> Shares:
    return np.asarray(points / np.maximum(np.linalg.norm(points, axis=-1, keepdims=True), 1e-9))


def _document(terms: Integers, counts: Floats) -> Document:
    return list(np.repeat(np.array(list(map(str, terms.tolist())), dtype=object), counts.astype(np.intp)))
