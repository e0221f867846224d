"""What search keeps of each type and method. A row depends on its own file alone, so an edit replaces only those."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import vstack

from kindred_analysis.features.counts import COLUMNS, Integers, Matrix, count_terms, row_of_entries, tally
from kindred_analysis.features.signals import api_columns
from kindred_analysis.features.tokens import Role, tokenize
from kindred_analysis.index.flat import flatten, unflatten
from kindred_analysis.search.language import columns_of, count_prose
from kindred_analysis.syntax.declarations import JavaFile
from kindred_analysis.syntax.layout import is_generated, is_test

_WORDED = dict.fromkeys(set(Role) - {Role.SYNTAX, Role.NUMBER, Role.MODIFIER}, 1.0)
_ACCESSOR = re.compile(rb"\{\s*(?:return\s+(?:this\.)?\w+|(?:this\.)?\w+\s*=\s*\w+)\s*;\s*\}")
_MATRICES = ("words", "names", "mentions")


@dataclass(frozen=True, slots=True)
class Counts:
    """A row for each unit, file after file, in source order."""

    words: Matrix
    """Of the unit with its doc comment and all that it encloses."""
    names: Matrix
    mentions: Matrix
    """The types that a top-level type uses, by their simple names."""
    identities: NDArray[np.int32]
    """The column of `mentions` that stands for the unit."""
    distances: NDArray[np.int32]
    """How many rows back the enclosing unit is; 0 if there is none."""
    is_type: NDArray[np.bool_]
    is_secondary: NDArray[np.bool_]
    """Test code, generated code and plain accessors."""

    def take(self, rows: Integers) -> "Counts":
        """`rows` must be those of whole files."""
        return Counts(*(getattr(self, name)[rows] for name in self.__slots__))

    def arrays(self) -> dict[str, NDArray[Any]]:
        arrays = {name: getattr(self, name) for name in self.__slots__}
        for name in _MATRICES:
            arrays |= flatten(name, arrays.pop(name))
        return arrays

    @staticmethod
    def from_arrays(arrays: Mapping[str, NDArray[Any]]) -> "Counts":
        fields: dict[str, Any] = {**arrays, **{name: unflatten(name, arrays, COLUMNS) for name in _MATRICES}}
        return Counts(*(fields[name] for name in Counts.__slots__))


def join(parts: Sequence[Counts]) -> Counts:
    fields = {name: [getattr(part, name) for part in parts] for name in Counts.__slots__}
    joined: list[Any] = [vstack(one) if name in _MATRICES else np.concatenate(one) for name, one in fields.items()]
    return Counts(*joined)


def count_files(files: Sequence[JavaFile], language: str) -> Counts:
    units = [unit for file in files for unit in file.units]
    tokens = tokenize([text for file in files for text in _own_texts(file)])
    parents = [(row, unit.parent) for file in files for row, unit in enumerate(file.units)]
    distances = np.array([row - parent if parent >= 0 else 0 for row, parent in parents], dtype=np.int32)
    words = count_terms(tokens, _WORDED, partial(columns_of, language=language))
    mentions = with_enclosed(count_terms(tokens, {Role.USED_TYPE: 1.0}, api_columns), distances)
    mentions.data[distances[row_of_entries(mentions)] > 0] = 0
    mentions.eliminate_zeros()
    return Counts(
        words=with_enclosed(words, distances),
        names=count_prose([unit.name for unit in units], language),
        mentions=mentions,
        identities=np.array([api_columns(unit.name.encode())[0] for unit in units], dtype=np.int32),
        distances=distances,
        is_type=np.array([unit.level == "type" for unit in units], dtype=np.bool_),
        is_secondary=np.array([flag for file in files for flag in _secondary(file)], dtype=np.bool_),
    )


def with_enclosed(own: Matrix, distances: Integers) -> Matrix:
    """Adds each row to those of all the units around it."""
    layers: list[tuple[NDArray[Any], ...]] = [(row_of_entries(own), own.indices, own.data)]
    while (inner := distances[layers[-1][0]] > 0).any():
        rows, columns, amounts = (array[inner] for array in layers[-1])
        layers.append((rows - distances[rows], columns, amounts))
    return tally(own.shape[0], *map(np.concatenate, zip(*layers, strict=True)))


def _secondary(file: JavaFile) -> list[bool]:
    whole = is_test(file) or is_generated(file)
    return [whole or bool(_ACCESSOR.fullmatch(file.text, unit.body_start, unit.end)) for unit in file.units]


def _own_texts(file: JavaFile) -> list[bytes]:
    """Each unit without the units in it, so that no text is cut into tokens twice."""
    edges = [[unit.doc_start] for unit in file.units]
    for unit in file.units:
        if unit.parent >= 0:
            edges[unit.parent] += (unit.doc_start, unit.end)
    return [
        b"\n".join([file.text[start:end] for start, end in zip(cuts[::2], [*cuts[1::2], unit.end], strict=True)])
        for unit, cuts in zip(file.units, edges, strict=True)
    ]
