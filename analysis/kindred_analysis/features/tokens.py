"""Cuts many fragments of Java into tokens at once, and tells each token's role from its neighbours.

Work per token happens in C: one regular expression, then array operations. Python sees each distinct spelling once.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from itertools import chain, count
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.syntax.lexicon import KEYWORDS, MODIFIERS, PRIMITIVES, TOKEN, TYPE_KEYWORDS


class Role(IntEnum):
    SYNTAX = 0
    """Keywords, operators and punctuation."""
    TYPE_NAME = 1
    METHOD_NAME = 2
    VARIABLE = 3
    """A field, parameter or local variable where it is declared."""
    CALL = 4
    USED_TYPE = 5
    CONSTANT = 6
    FIELD = 7
    """A name after a dot that is not called."""
    USE = 8
    """Any other use of a variable."""
    STRING = 9
    NUMBER = 10
    COMMENT = 11
    MODIFIER = 12
    """Modifiers and the names of annotations: they say nothing about what code does."""


DECLARED = (Role.TYPE_NAME, Role.METHOD_NAME, Role.VARIABLE)
CODE = tuple(role for role in Role if role not in (Role.COMMENT, Role.MODIFIER))


@dataclass(frozen=True, slots=True)
class Tokens:
    """Parallel arrays with one entry for each token, in source order, fragment after fragment."""

    fragments: int
    spellings: list[bytes]
    numbering: Mapping[bytes, int]
    """The index of each of the `spellings`."""
    hashes: NDArray[np.uint32]
    """Of each of the `spellings`."""
    ids: NDArray[np.int32]
    """Indices into `spellings`."""
    rows: NDArray[np.int32]
    """The fragment that each token is from."""
    roles: NDArray[np.uint8]

    def having(self, roles: Collection[Role]) -> NDArray[np.bool_]:
        return _among(self.roles, *roles)

    def spelled(self, spellings: Collection[bytes]) -> NDArray[np.bool_]:
        table = np.zeros(len(self.spellings), dtype=np.bool_)
        table[[self.numbering[spelling] for spelling in spellings if spelling in self.numbering]] = True
        return table.take(self.ids)

    def where(self, keep: NDArray[np.bool_]) -> "Tokens":
        kept = np.flatnonzero(keep)
        return replace(self, ids=self.ids.take(kept), rows=self.rows.take(kept), roles=self.roles.take(kept))

    def only(self, *roles: Role) -> "Tokens":
        return self.where(self.having(roles))

    def per_fragment(self, mask: NDArray[np.bool_] | None = None) -> NDArray[np.intp]:
        return np.bincount(self.rows if mask is None else self.rows.compress(mask), minlength=self.fragments)


class _Form(IntEnum):
    """What a spelling is, before its neighbours are looked at."""

    OTHER, LOWER, CAPITAL, UPPER, STRING, NUMBER, COMMENT, MODIFIER, PRIMITIVE, TYPE_KEYWORD = range(10)
    NEW, DOT, AT, REFERENCE, OPEN, ENDS_NAME, GREATER, QUESTION, LEFT, RIGHT, ELLIPSIS, RECORD = range(10, 22)
    COMMA, ASSIGN = range(22, 24)


_FIXED_FORMS = {
    **dict.fromkeys(KEYWORDS, _Form.OTHER),
    **dict.fromkeys(MODIFIERS, _Form.MODIFIER),
    **dict.fromkeys(PRIMITIVES, _Form.PRIMITIVE),
    **dict.fromkeys(TYPE_KEYWORDS, _Form.TYPE_KEYWORD),
    **dict.fromkeys((b";", b")", b":", b"&&"), _Form.ENDS_NAME),
    b",": _Form.COMMA,
    b"=": _Form.ASSIGN,
    b"new": _Form.NEW,
    b".": _Form.DOT,
    b"@": _Form.AT,
    b"::": _Form.REFERENCE,
    b"(": _Form.OPEN,
    b">": _Form.GREATER,
    b"?": _Form.QUESTION,
    b"[": _Form.LEFT,
    b"]": _Form.RIGHT,
    b"...": _Form.ELLIPSIS,
    b"record": _Form.RECORD,
}
_ROLE_OF_FORM = np.zeros(len(_Form), dtype=np.uint8)
_ROLE_OF_FORM[[_Form.LOWER, _Form.RECORD]] = Role.USE
_ROLE_OF_FORM[[_Form.CAPITAL, _Form.UPPER]] = Role.USED_TYPE, Role.CONSTANT
_ROLE_OF_FORM[[_Form.STRING, _Form.NUMBER]] = Role.STRING, Role.NUMBER
_ROLE_OF_FORM[_Form.MODIFIER] = Role.MODIFIER


def tokenize(fragments: Sequence[bytes]) -> Tokens:
    found = [TOKEN.findall(fragment) for fragment in fragments]
    sizes = np.fromiter(map(len, found), np.intp, len(found))
    numbering: defaultdict[bytes, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbering.__getitem__, chain.from_iterable(found)), np.int32, int(sizes.sum()))
    rows = np.repeat(np.arange(len(found), dtype=np.int32), sizes)
    forms = np.fromiter(map(_form, numbering), np.uint8, len(numbering))[ids]
    roles = np.full(len(ids), Role.COMMENT, dtype=np.uint8)
    code = forms != _Form.COMMENT
    roles[code] = _roles(forms[code], rows[code])
    hashes = np.fromiter(map(crc32, numbering), np.uint32, len(numbering))
    return Tokens(len(found), list(numbering), numbering, hashes, ids, rows, roles)


def _form(spelling: bytes) -> _Form:
    fixed = _FIXED_FORMS.get(spelling)
    if fixed is not None:
        return fixed
    first = spelling[:1]
    if first.isupper():
        return _Form.UPPER if len(spelling) > 1 and spelling.isupper() else _Form.CAPITAL
    if first.islower() or first in b"_$":
        return _Form.LOWER
    if first in b"\"'":
        return _Form.STRING
    if first.isdigit() or first == b".":
        return _Form.NUMBER
    if not first.isascii():
        return _Form.CAPITAL if spelling.decode(errors="replace")[0].isupper() else _Form.LOWER
    return _Form.COMMENT if spelling.startswith((b"//", b"/*")) else _Form.OTHER


def _roles(forms: NDArray[np.uint8], rows: NDArray[np.int32]) -> NDArray[np.uint8]:
    # Three blanks between fragments keep one from affecting the next.
    places = np.arange(len(forms)) + 3 * (rows + 1)
    padded = np.zeros(places[-1] + 4 if len(places) else 0, dtype=np.uint8)
    padded[places] = forms
    roles = _ROLE_OF_FORM[forms]
    names = np.flatnonzero(_among(forms, _Form.LOWER, _Form.CAPITAL, _Form.UPPER, _Form.RECORD))
    at = places[names]
    form, before, earlier, after = padded[at], padded[at - 1], padded[at - 2], padded[at + 1]
    after_type = (
        _among(before, _Form.CAPITAL, _Form.UPPER, _Form.PRIMITIVE, _Form.ELLIPSIS)
        | ((before == _Form.RIGHT) & (earlier == _Form.LEFT))
        | ((before == _Form.GREATER) & _closes_type(earlier, padded[at - 3]))
    ) & (earlier != _Form.AT)
    called = after == _Form.OPEN
    lower = _among(form, _Form.LOWER, _Form.RECORD)
    decisions = {
        Role.MODIFIER: before == _Form.AT,
        Role.TYPE_NAME: _among(before, _Form.TYPE_KEYWORD, _Form.RECORD) & (earlier != _Form.DOT),
        Role.METHOD_NAME: called & after_type,
        Role.VARIABLE: (after_type & _among(after, _Form.ENDS_NAME, _Form.LEFT, _Form.COMMA, _Form.ASSIGN))
        | ((before == _Form.COMMA) & (after == _Form.ASSIGN)),
        Role.USED_TYPE: (before == _Form.NEW) | (~lower & _among(after, _Form.LOWER, _Form.OPEN)),
        Role.CALL: called | (before == _Form.REFERENCE),
        Role.FIELD: lower & (before == _Form.DOT),
    }
    roles[names] = np.select(list(decisions.values()), list(map(np.uint8, decisions)), roles[names])
    roles[forms == _Form.AT] = Role.MODIFIER
    return roles


def _closes_type(inner: NDArray[np.uint8], before_inner: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Tells the `>` of `List<T>` from a comparison or a shift by the two tokens before it."""
    return np.asarray(
        _among(inner, _Form.CAPITAL, _Form.QUESTION)
        | ((inner == _Form.RIGHT) & (before_inner == _Form.LEFT))
        | ((inner == _Form.GREATER) & _among(before_inner, _Form.CAPITAL, _Form.QUESTION, _Form.GREATER))
    )


def _among(values: NDArray[np.uint8], *wanted: int) -> NDArray[np.bool_]:
    """Translating bytes is several times faster than indexing a table with them."""
    return np.frombuffer(bytearray(values.data).translate(_membership(wanted)), dtype=np.bool_)


@cache
def _membership(wanted: tuple[int, ...]) -> bytes:
    return bytes(value in wanted for value in range(256))
