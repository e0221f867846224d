"""Reads descriptions and documents into weighted terms."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log

import numpy as np

from kindred_analysis.features.counts import Floats
from kindred_analysis.search.language import term_of, words_of
from kindred_analysis.syntax.tree import Integers

TITLE_WEIGHT = 6
"""A word in the first line counts as this many in the rest."""
SHARING_POWER = 0.5
JOINED_SHARE = 0.2
_UNSEEN_DOCUMENTS = 10
"""Added to the documents at hand: that three of them share a word does not make it part of their template."""
_SHORTEST_PART = 3
_LONGEST_COMPOUND = 30


@dataclass(frozen=True, slots=True)
class Query:
    """Parallel, with one entry for each distinct term."""

    words: list[str]
    """The first spelling in the text."""
    terms: Integers
    counts: Floats
    """Occurrences, which is all that the published methods use."""
    weights: Floats


def read_queries(texts: Sequence[str], language: str, knows: Callable[[int], bool]) -> list[Query]:
    """The texts are read together: a word that most of them have, such as a template's heading, counts for less."""
    readings = [_read(text, language, knows) for text in texts]
    sharing = Counter(term for words, _, _ in readings for term in words)
    queries = []
    for words, counts, weights in readings:
        rarities = [log((len(texts) + _UNSEEN_DOCUMENTS) / sharing[term]) ** SHARING_POWER for term in words]
        amounts = np.array([(counts[term], weights[term]) for term in words], dtype=np.float32).reshape(-1, 2)
        terms = np.fromiter(words, np.int32, len(words))
        queries.append(Query(list(words.values()), terms, amounts[:, 0], amounts[:, 1] * rarities))
    return queries


def _read(
    text: str, language: str, knows: Callable[[int], bool]
) -> tuple[dict[int, str], Counter[int], dict[int, float]]:
    spellings: dict[int, str] = {}
    counts: Counter[int] = Counter()
    weights: defaultdict[int, float] = defaultdict(float)
    lines = (words_of(line, language) for line in unicodedata.normalize("NFC", text).splitlines())
    for number, words in enumerate(filter(None, lines)):
        counts.update(term_of(word, language) for word in words)
        for word, share in _with_compounds(words, lambda word: knows(term_of(word, language))):
            term = term_of(word, language)
            spellings.setdefault(term, word)
            weights[term] += share if number else share * TITLE_WEIGHT
    return spellings, counts, weights


def _with_compounds(words: list[str], knows: Callable[[str], bool]) -> Iterator[tuple[str, float]]:
    """People and code disagree on where a word ends: `backoff` finds `backOff`, and `tool bar` finds `toolbar`."""
    for word in words:
        parts: Sequence[str] = ()
        if len(word) <= _LONGEST_COMPOUND and not knows(word):
            cuts = ((word[:cut], word[cut:]) for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1))
            parts = next((cut for cut in cuts if all(map(knows, cut))), ())
        yield from ((part, 1.0) for part in parts or [word])
    yield from ((first + second, JOINED_SHARE) for first, second in pairwise(words) if knows(first + second))
