"""The kinds of term by which units are ranked, side by side in one sparse row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property, lru_cache
from itertools import chain
from typing import TypeAlias

from scipy.sparse import csr_array, hstack

from kindred_analysis.java.declarations import JavaFile, Unit
from kindred_analysis.java.javadoc import first_sentence
from kindred_analysis.terms.counts import Matrix, column, count_grams, count_terms, token_codes, word_columns
from kindred_analysis.terms.signals import count_literals
from kindred_analysis.terms.tokens import CODE, Role, Tokens, tokenize
from kindred_analysis.terms.words import content_words

Place: TypeAlias = tuple[JavaFile, Unit]


class Channel(IntEnum):
    WORDS = 0
    PIECES = auto()
    """Runs of four letters in words: `quicksort` meets `quickSort`, and `buf` meets `buffer`."""
    TITLE = auto()
    """Runs of three letters in the unit's own name."""
    SUMMARY = auto()
    """The words of the first sentence of its comment."""
    TOKENS = auto()
    """Single tokens and pairs, as they are spelled."""
    LITERALS = auto()
    STRUCTURE = auto()
    """Runs of keywords, operators and numbers, with the pattern in which variables recur. No name matters."""


_ROLES = {
    "member": (Role.TYPE_NAME, Role.METHOD_NAME),
    "variable": (Role.VARIABLE,),
    "call": (Role.CALL,),
    "type": (Role.USED_TYPE, Role.CONSTANT),
    "use": (Role.FIELD, Role.USE),
    "string": (Role.STRING,),
    "comment": (Role.COMMENT,),
}
_ANY_ROLE = dict.fromkeys(Role, 1.0)
_PUNCTUATION = b"( ) { } , . this".split()
_RECURRENCE_WINDOW = 8
_MAX_BYTES = 100_000
"""Of one unit. Deeply nested types would otherwise be read once for each type around them."""
_MAX_NAME_BYTES = 400
_FAMILY = 20


@dataclass(frozen=True)
class Reading:
    """Units as tokens. It is read once, however many weightings are tried on it."""

    code: Tokens
    names: Tokens
    summaries: Tokens

    @classmethod
    def of(cls, places: Sequence[Place]) -> "Reading":
        return cls(
            tokenize([file.text[unit.doc_start : min(unit.end, unit.start + _MAX_BYTES)] for file, unit in places]),
            tokenize([unit.name.encode() for _, unit in places]),
            tokenize([b"// " + first_sentence(file.doc(unit)).encode() for file, unit in places]),
        )

    def count(self, weights: Mapping[str, float]) -> Matrix:
        """`weights` are by the name of a role or channel. A channel without weight stays empty."""
        by_role = {role: weights[name] for name, roles in _ROLES.items() if weights[name] for role in roles}
        by_name = dict.fromkeys(Role, weights["name"]) if weights["name"] else {}
        counts = self._fixed | {
            channel: count_terms(self.code, by_role, splitter) + count_terms(self.names, by_name, splitter)
            for channel, splitter in ((Channel.WORDS, word_columns), (Channel.PIECES, _piece_columns))
            if weights[channel.name.lower()]
        }
        empty = count_terms(self.names, {})
        parts = [counts[channel] if weights[channel.name.lower()] else empty for channel in Channel]
        return csr_array(hstack(parts, format="csr"))

    @cached_property
    def _fixed(self) -> dict[Channel, Matrix]:
        code = self.code.only(*CODE)
        return {
            Channel.TITLE: count_terms(self.names, _ANY_ROLE, _title_columns),
            Channel.SUMMARY: count_terms(self.summaries, _ANY_ROLE),
            Channel.TOKENS: count_grams(code, token_codes(code, CODE), (1, 2), _FAMILY),
            Channel.LITERALS: count_literals(code),
            Channel.STRUCTURE: _count_structure(code.where(~code.spelled(_PUNCTUATION))),
        }


def _count_structure(code: Tokens) -> Matrix:
    """`a[i] - a[i + 1]` is told from `a[i] - b[j + 1]` by how far back each variable last stood."""
    codes = token_codes(code, (Role.SYNTAX, Role.NUMBER))
    is_variable = code.having((Role.USE, Role.VARIABLE))
    for back in range(_RECURRENCE_WINDOW, 0, -1):
        recurs = (code.ids[back:] == code.ids[:-back]) & (code.rows[back:] == code.rows[:-back])
        codes[back:][recurs & is_variable[back:]] = len(Role) + back
    return count_grams(code, codes, SIZES, _FAMILY + 1)


SIZES = (2, 3, 4)


def _piece_columns(spelling: bytes) -> tuple[int, ...]:
    return tuple(chain.from_iterable(map(_pieces_of_word, spelling.split())))


@lru_cache(maxsize=1 << 16)
def _pieces_of_word(spelling: bytes) -> tuple[int, ...]:
    return tuple(term for word in _words(spelling) for term in _letter_runs(word, 4))


def _title_columns(spelling: bytes) -> tuple[int, ...]:
    return _letter_runs("".join(_words(spelling)), 3)


def _words(spelling: bytes) -> list[str]:
    return content_words(spelling[:_MAX_NAME_BYTES].decode(errors="replace"))


@lru_cache(maxsize=1 << 16)
def _letter_runs(word: str, size: int) -> tuple[int, ...]:
    marked = f"^{word}$"
    return tuple(column(marked[start : start + size], _FAMILY) for start in range(len(marked) - size + 1))
