"""The one way to split identifiers and prose into words, and to stem them."""

import re
from functools import lru_cache

import Stemmer

_ASCII_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_LETTERS = re.compile(r"[^\W\d_]+")
_NUMBERED = re.compile(r"((?<![A-Z])[A-Z]{2,}|[A-Z][a-z]+|(?<![A-Za-z])[a-z]{2,})[-_]?(\d{1,4})(?!\d)")

STOP_WORDS = frozenset(
    """a an and are as at be been but by can for from has have if in into is it its may must no not of on or
    param should so such than that the their then there these this those throws to was we were when which
    will with would you""".split()
)


def split_words(text: str) -> list[str]:
    """`parseHTTPHeader_v2` gives parse, http, header, v. Any alphabet works."""
    if text.isascii():
        return [word.lower() for word in _ASCII_WORD.findall(text)]
    words = []
    for run in _LETTERS.findall(text):
        cases = "".join("A" if letter.isupper() else "a" for letter in run)
        words += [run[match.start() : match.end()].lower() for match in _ASCII_WORD.finditer(cases)]
    return words


@lru_cache(maxsize=1 << 17)
def stem(word: str, language: str = "english") -> str:
    # A stemmer is not thread-safe, and making one costs no more than using it.
    return str(Stemmer.Stemmer(language, 0).stemWord(word))


def content_words(text: str, stop_words: frozenset[str] = STOP_WORDS) -> list[str]:
    """In lower case and in order. A number makes a word of its own: `Base64` gives base and base64."""
    words = [word for word in split_words(text) if len(word) > 1 and word not in stop_words]
    return words if text.isalpha() else words + ["".join(parts).lower() for parts in _NUMBERED.findall(text)]


def stems(text: str) -> list[str]:
    return [stem(word) for word in content_words(text)]


def word_runs(identifier: str) -> list[str]:
    """Every run of an identifier's stemmed words, as in the 2015 paper: `a`, `b`, `a b`."""
    parts = [stem(word) for word in split_words(identifier)][:12]
    return [" ".join(parts[i:j]) for i in range(len(parts)) for j in range(i + 1, len(parts) + 1)]
