"""Describes a declaration by several fields of weighted terms. A library's and a workspace's are described alike."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache, reduce
from itertools import chain, starmap
from operator import add

import numpy as np
from scipy.sparse import csr_array

from kindred_analysis.features.background import rarity
from kindred_analysis.features.counts import COLUMN_BITS, Matrix, column, count_lists, tally, unit_rows, with_values
from kindred_analysis.features.words import STOP_WORDS, split_words, stem
from kindred_analysis.libraries.signatures import Signature, signature_terms
from kindred_analysis.syntax.declarations import JavaFile, Unit
from kindred_analysis.syntax.javadoc import first_sentence


class Field(IntEnum):
    NAME = 0
    OWNER = 1
    """The names of the types around it."""
    HEAD = 2
    """Name, owner, and the types and names of the parameters."""
    SUMMARY = 3
    """Name and the javadoc's first sentence."""
    TEXT = 4
    """All of the above, the rest of the javadoc and the words of the body."""
    API = 5
    LITERALS = 6
    SYNTAX = 7
    SIGNATURE = 8
    SKELETON = 9


COMPARED = tuple(field for field in Field if field < Field.SIGNATURE)
"""The others only serve to find candidates, which are then compared more exactly."""

_LOOKUP_WEIGHTS = {
    Field.NAME: 0.5,
    Field.HEAD: 0.3,
    Field.TEXT: 0.5,
    Field.API: 0.3,
    Field.LITERALS: 0.2,
    Field.SIGNATURE: 0.6,
    Field.SKELETON: 0.7,
}
_SIGNATURE_FAMILY = 31
_MAX_DOC_BYTES = 1500
_MAX_SUMMARY_BYTES = 600
_MARKUP = re.compile(rb"</?[a-zA-Z][^<>]*>|@(?:author|since|version|see)\b[^\n]*|@\w+|&\w+;")
_WORD = re.compile(rb"[\w\x80-\xff]+")
_DIGITS = re.compile(r"(?<=[A-Za-z])\d+")
NEGATIONS = ("no", "non", "not")
# Prose drops these words, but in a name they tell `isEmpty` from `isNotEmpty` and `toHex` from `fromHex`.
_SMALL_WORDS = {**dict.fromkeys(STOP_WORDS, 2.0), **dict.fromkeys(NEGATIONS, 7.0)}


@dataclass(frozen=True, slots=True)
class Descriptions:
    """A row for each declaration."""

    terms: Matrix
    """The compared fields side by side, each of length one: a field's number stands above the term's bits."""
    lookup: Matrix
    """The fields summed, so that one product ranks candidates."""


def describe(
    units: Sequence[tuple[JavaFile, Unit]], signatures: Sequence[Signature], body: Mapping[str, Matrix]
) -> Descriptions:
    """`body` is `Bodies.counts`."""
    name = count_words([unit.name.encode() for _, unit in units])
    owner = count_words([" ".join(outer.name for outer in file.enclosing(unit)).encode() for file, unit in units])
    head = name + owner + count_words([_header(file, unit) for file, unit in units])
    summary = name + count_words([summary_of(file, unit).encode() for file, unit in units])
    doc = count_words([_MARKUP.sub(b" ", file.doc(unit)[:_MAX_DOC_BYTES]) for file, unit in units])
    shapes = [[column(term, _SIGNATURE_FAMILY) for term in signature_terms(signature)] for signature in signatures]
    fields = {
        Field.NAME: _name_field([unit.name for _, unit in units], name),
        Field.OWNER: weigh(owner),
        Field.HEAD: weigh(head),
        Field.SUMMARY: weigh(summary),
        Field.TEXT: weigh(head + summary + doc * 0.5 + body["words"] * 0.5),
        Field.API: weigh(body["api"]),
        Field.LITERALS: weigh(body["literals"]),
        Field.SYNTAX: weigh(body["syntax"]),
        Field.SIGNATURE: unit_rows(count_lists(shapes)),
        Field.SKELETON: weigh(body["skeleton"]),
    }
    lookup = reduce(add, (fields[field] * weight for field, weight in _LOOKUP_WEIGHTS.items()))
    return Descriptions(side_by_side({field: fields[field] for field in COMPARED}), lookup)


def side_by_side(fields: Mapping[Field, Matrix]) -> Matrix:
    def shifted(field: Field, matrix: Matrix) -> Matrix:
        columns = matrix.indices.astype(np.int32) + np.int32(field << COLUMN_BITS)
        return csr_array((matrix.data, columns, matrix.indptr), shape=(matrix.shape[0], len(Field) << COLUMN_BITS))

    return reduce(add, starmap(shifted, fields.items()))


def summary_of(file: JavaFile, unit: Unit) -> str:
    doc = file.doc(unit)
    return _first_sentence(doc[:_MAX_SUMMARY_BYTES]) if doc.startswith((b"/**", b"///")) else ""


_first_sentence = lru_cache(maxsize=1 << 12)(first_sentence)


def count_words(texts: Sequence[bytes]) -> Matrix:
    return count_lists([list(chain.from_iterable(map(_word_columns, _WORD.findall(text)))) for text in texts])


def weigh(counts: Matrix) -> Matrix:
    """By rarity in ordinary Java, not in one library, so that scores compare between libraries of any size."""
    return unit_rows(with_values(counts, np.log1p(counts.data) * rarity(counts.indices)))


def _header(file: JavaFile, unit: Unit) -> bytes:
    if unit.level == "type":
        return " ".join(unit.supertypes).encode()
    declared = file.text[unit.name_start + len(unit.name.encode()) : unit.body_start]
    return unit.returns.encode() + declared.rpartition(b")")[0].replace(b"final ", b"")


def _name_field(names: Sequence[str], counts: Matrix) -> Matrix:
    small = [(row, word) for row, name in enumerate(names) for word in split_words(name) if word in _SMALL_WORDS]
    rows = np.array([row for row, _ in small], dtype=np.intp)
    columns = np.array([column(word) for _, word in small], dtype=np.int32)
    weights = np.array([_SMALL_WORDS[word] for _, word in small], dtype=np.float32)
    return unit_rows(with_values(counts, rarity(counts.indices)) + tally(len(names), rows, columns, weights))


@lru_cache(maxsize=1 << 17)
def _word_columns(spelling: bytes) -> tuple[int, ...]:
    """Digits that end a word count: `log10` is not `log`."""
    text = spelling.decode(errors="replace")
    words = [stem(word) for word in split_words(text) if len(word) > 1 and word not in _SMALL_WORDS]
    return tuple([column(word) for word in (*words, *_DIGITS.findall(text))])
