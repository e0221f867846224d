"""Turns prose and identifiers into terms, with the stemmer and the stop words of one natural language."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

import Stemmer

from kindred_analysis.features.counts import Matrix, column, count_lists
from kindred_analysis.features.words import STOP_WORDS, content_words, stem

LANGUAGES: tuple[str, ...] = tuple(name for name in Stemmer.algorithms() if "porter" not in name)

# Published English lists hold `list`, `open` and `name`, which in code are what people look for.
_ENGLISH = frozenset(
    """about again also am any aren because being both could did didn do does doesn doing don each even had having he
    her here him his how isn just ll me might much my only other our shall she some still them they too us ve very
    what where while who whom whose why your""".split()
)
_MARKUP = re.compile(r"\{@\w+|^@[a-z]+$|</?(?:p|br|[biu]|li|[ou]l|t[tdhr]|pre|code|em)/?>|&\w+;|https?://(?:www\.)?")
_LONGEST_CHUNK = 400
"""Characters without white space. What is longer is data."""


def words_of(text: str, language: str) -> list[str]:
    """In lower case and in order, without stop words."""
    return [word for chunk in text.split() for word in _words(chunk, language)]


def term_of(word: str, language: str) -> int:
    return column(stem(word, language))


def columns_of(spelling: bytes, language: str) -> tuple[int, ...]:
    """The terms of one token, or of a whole text."""
    chunks = spelling.split()
    if len(chunks) == 1:
        return _columns(spelling, language)
    return tuple(chain.from_iterable([_columns(chunk, language) for chunk in chunks]))


def count_prose(texts: Sequence[str], language: str) -> Matrix:
    return count_lists([columns_of(text.encode(errors="replace"), language) for text in texts])


@lru_cache(maxsize=1 << 18)
def _columns(chunk: bytes, language: str) -> tuple[int, ...]:
    return tuple([term_of(word, language) for word in words_of(chunk.decode(errors="replace"), language)])


def _words(chunk: str, language: str) -> list[str]:
    return content_words(_MARKUP.sub(" ", chunk[:_LONGEST_CHUNK]), _stop_words(language))


@cache
def _stop_words(language: str) -> frozenset[str]:
    """Code in any language has English between its words."""
    if language == "english":
        return STOP_WORDS | _ENGLISH
    from stop_words import safe_get_stop_words  # type: ignore[import-untyped]

    return STOP_WORDS | frozenset(safe_get_stop_words(language))
