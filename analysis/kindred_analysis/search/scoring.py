"""The default ranking: a weighted mean of signals that each lie between 0 and 1."""

from collections.abc import Mapping

import numpy as np

from kindred_analysis.features.counts import Floats, Integers
from kindred_analysis.search.corpus import Corpus
from kindred_analysis.search.queries import Query
from kindred_analysis.syntax.declarations import Level

WEIGHTS: Mapping[Level, Mapping[str, float]] = {
    "type": {"cosine": 0.3, "coverage": 0.15, "name": 0.15, "method name": 0.15, "links": 0.15, "namesake": 0.1},
    "method": {"coverage": 0.55, "name": 0.1, "class coverage": 0.2, "class name": 0.1, "bulk": 0.05},
}
"""Close to the fit of `python -m benchmarks.search.accuracy --cross-validate`, with more on names for short queries."""
PLAUSIBLE_SCORE = 0.14
"""A document whose best match scores less is probably about something that the code does not have."""
SECONDARY_SHARE = 0.75
"""Tests and accessors repeat the words of the code that does the work, and should stand after it."""


def default_scores(corpus: Corpus, level: Level, query: Query) -> Floats:
    return np.fromiter(WEIGHTS[level].values(), np.float64) @ signals(corpus, level, query)


def signals(corpus: Corpus, level: Level, query: Query) -> Floats:
    """A row for each of the level's weights, a column for each unit."""
    shelf, terms = corpus.shelf(level), (query.terms, query.weights)
    found = {"coverage": shelf.words.coverage(*terms), "name": shelf.names.cosines(*terms)}
    if level == "type":
        found["cosine"] = shelf.words.cosines(*terms)
        links, size = corpus.links, len(shelf.rows)
        linked = found["cosine"][links.those]
        found["method name"] = _best(corpus.owners, corpus.methods.names.cosines(*terms), size + 1)[:-1]
        found["links"] = np.bincount(links.these, links.shares * linked, size).astype(np.float64)
        found["namesake"] = _best(links.these, links.likeness * linked, size)
    else:
        found["class coverage"] = _of_owners(corpus, corpus.types.words.coverage(*terms))
        found["class name"] = _of_owners(corpus, corpus.types.names.cosines(*terms))
        # What a class is about is more likely done in a long method than in an accessor.
        found["bulk"] = found["class coverage"] * shelf.words.lengths / (shelf.words.lengths + 1)
    return np.stack([found[name] for name in WEIGHTS[level]]) * np.where(shelf.is_secondary, SECONDARY_SHARE, 1)


def _best(positions: Integers, scores: Floats, size: int) -> Floats:
    best = np.zeros(size)
    np.maximum.at(best, positions, scores)
    return best


def _of_owners(corpus: Corpus, scores: Floats) -> Floats:
    return np.append(scores, 0)[corpus.owners]
