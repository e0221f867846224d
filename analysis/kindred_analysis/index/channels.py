"""The kinds of term by which units are ranked, side by side in one sparse row."""

from collections.abc import Mapping, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import TypeAlias

from scipy.sparse import csr_array, hstack

from kindred_analysis.features.counts import Matrix, column, count_grams, count_terms, token_codes
from kindred_analysis.features.signals import count_literals
from kindred_analysis.features.tokens import CODE, Role, Tokens, tokenize
from kindred_analysis.features.words import content_words
from kindred_analysis.syntax.declarations import JavaFile, Unit
from kindred_analysis.syntax.javadoc import first_sentence

Place: TypeAlias = tuple[JavaFile, Unit]


class Channel(IntEnum):
    WORDS = 0
    TITLE = auto()
    """Runs of three letters in the unit's own name, so that `Quicksort` meets `QuickSort`."""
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
"""Of one unit. Deeply nested types would otherwise be read whole for each type around them."""
_TITLE, _TOKENS, _STRUCTURE = range(20, 23)


class Reading:
    """Units as tokens. They are read and counted once, however many weightings are tried on them."""

    def __init__(self, places: Sequence[Place]) -> None:
        self.tokens = tokenize(
            [file.text[unit.doc_start : min(unit.end, unit.start + _MAX_BYTES)] for file, unit in places]
        )
        self._places = places
        self._names = tokenize([unit.name.encode() for _, unit in places])
        self._counted: dict[str, Matrix] = {}

    def count(self, weights: Mapping[str, float]) -> Matrix:
        """`weights` are by the name of a role or channel. What has no weight is not counted."""
        words = nothing = count_terms(self._names, {})
        for role in ("name", *_ROLES):
            if weights[role] and weights["words"]:
                words = words + self._part(role) * weights[role]
        others = [channel.name.lower() for channel in Channel if channel != Channel.WORDS]
        return csr_array(
            hstack([words, *(self._part(name) if weights[name] else nothing for name in others)], format="csr")
        )

    def _part(self, name: str) -> Matrix:
        if name not in self._counted:
            self._counted[name] = self._count_part(name)
        return self._counted[name]

    def _count_part(self, name: str) -> Matrix:
        match name:
            case "name":
                return count_terms(self._names, _ANY_ROLE)
            case "title":
                return count_terms(self._names, _ANY_ROLE, _title_columns)
            case "summary":
                sentences = [b"// " + first_sentence(file.doc(unit)).encode() for file, unit in self._places]
                return count_terms(tokenize(sentences), _ANY_ROLE)
            case "tokens":
                code = self.tokens.only(*CODE)
                return count_grams(code, token_codes(code, CODE), (1, 2), _TOKENS)
            case "literals":
                return count_literals(self.tokens)
            case "structure":
                return _count_structure(
                    self.tokens.where(self.tokens.having(CODE) & ~self.tokens.spelled(_PUNCTUATION))
                )
            case role:
                return count_terms(self.tokens, dict.fromkeys(_ROLES[role], 1.0))


def _count_structure(code: Tokens) -> Matrix:
    """`a[i] - a[i + 1]` is told from `a[i] - b[j + 1]` by how far back each variable last stood."""
    codes = token_codes(code, (Role.SYNTAX, Role.NUMBER))
    is_variable = code.having((Role.USE, Role.VARIABLE))
    for back in range(_RECURRENCE_WINDOW, 0, -1):
        recurs = (code.ids[back:] == code.ids[:-back]) & (code.rows[back:] == code.rows[:-back])
        codes[back:][recurs & is_variable[back:]] = len(Role) + back
    return count_grams(code, codes, (1, 3), _STRUCTURE)


@lru_cache(maxsize=1 << 14)
def _title_columns(spelling: bytes) -> tuple[int, ...]:
    marked = f"^{''.join(content_words(spelling.decode(errors='replace')))}$"
    return tuple(column(marked[start : start + 3], _TITLE) for start in range(len(marked) - 2))
