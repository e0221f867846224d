"""Says why a unit was found."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from kindred_analysis.search.corpus import Corpus
from kindred_analysis.search.queries import Query
from kindred_analysis.search.term_index import TermIndex
from kindred_analysis.syntax.declarations import Level
from kindred_analysis.syntax.tree import Integers

_SHOWN_WORDS = 8


def explain(corpus: Corpus, level: Level, query: Query, positions: Integers) -> Iterator[tuple[str, ...]]:
    """For each position, the query's words that the unit has, and those that only a method's class has."""
    own = _matching_words(corpus.at(level).words, query, positions)
    around = _matching_words(corpus.types.words, query, corpus.owners[positions]) if level == "method" else own
    for words, outer in zip(own, around, strict=True):
        others = [word for word in outer[:_SHOWN_WORDS] if word not in words][: max(_SHOWN_WORDS - len(words), 0)]
        found = {"matches": words[:_SHOWN_WORDS], "its class has": others}
        reasons = tuple(f"{reason} {', '.join(shown)}" for reason, shown in found.items() if shown)
        yield reasons or ("related to code that matches",)


def _matching_words(index: TermIndex, query: Query, positions: Integers) -> list[list[str]]:
    """The most telling first. The position past the last has none."""
    order = np.argsort(-query.weights * index.rarities(query.terms), kind="stable")
    units, which, counts = index.entries(query.terms[order])
    found = csr_array((counts, (units, which)), shape=(index.size + 1, len(order)))[positions]
    words = np.array(query.words, dtype=object)[order][found.indices].tolist()
    return [words[start:end] for start, end in pairwise(found.indptr.tolist())]
