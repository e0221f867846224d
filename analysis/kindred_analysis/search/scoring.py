"""The default ranking: a weighted mean of signals that each lie between 0 and 1."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from kindred_analysis import fitted
from kindred_analysis.features.counts import Floats
from kindred_analysis.search.corpus import Corpus
from kindred_analysis.search.queries import Query
from kindred_analysis.syntax.declarations import Level
from kindred_analysis.syntax.tree import Integers

WEIGHTS_FILE = "search.json"
SIGNALS: Mapping[Level, tuple[str, ...]] = {
    "type": ("cosine", "coverage", "name", "method name", "links", "namesake"),
    "method": ("coverage", "name", "class coverage", "class name", "bulk"),
}
PLAUSIBLE_SCORE = 0.14
"""A document whose best match scores less is probably about something that the code does not have."""
SECONDARY_SHARE = 0.75
"""Tests and accessors repeat the words of the code that does the work, and should stand after it."""


def default_scores(corpus: Corpus, level: Level, query: Query) -> Floats:
    return np.asarray([_weights()[level][name] for name in SIGNALS[level]] @ signals(corpus, level, query))


@cache
def _weights() -> dict[Level, dict[str, float]]:
    return fitted.load(WEIGHTS_FILE, dict[Level, dict[str, float]])


def signals(corpus: Corpus, level: Level, query: Query) -> Floats:
    """A row for each of the level's `SIGNALS`, a column for each unit."""
    units, terms = corpus.at(level), (query.terms, query.weights)
    found = {"coverage": units.words.coverage(*terms), "name": units.names.cosines(*terms)}
    if level == "type":
        found["cosine"] = units.words.cosines(*terms)
        links, size = corpus.links, len(units.rows)
        linked = found["cosine"][links.those]
        found["method name"] = _best(corpus.owners, corpus.methods.names.cosines(*terms), size + 1)[:-1]
        found["links"] = np.bincount(links.these, links.shares * linked, size).astype(np.float64)
        found["namesake"] = _best(links.these, links.likeness * linked, size)
    else:
        found["class coverage"] = _of_owners(corpus, corpus.types.words.coverage(*terms))
        found["class name"] = _of_owners(corpus, corpus.types.names.cosines(*terms))
        # What a class is about is more likely done in a long method than in an accessor.
        found["bulk"] = found["class coverage"] * units.words.lengths / (units.words.lengths + 1)
    return np.stack([found[name] for name in SIGNALS[level]]) * np.where(units.is_secondary, SECONDARY_SHARE, 1)


def _best(positions: Integers, scores: Floats, size: int) -> Floats:
    best = np.zeros(size)
    np.maximum.at(best, positions, scores)
    return best


def _of_owners(corpus: Corpus, scores: Floats) -> Floats:
    return np.append(scores, 0)[corpus.owners]
