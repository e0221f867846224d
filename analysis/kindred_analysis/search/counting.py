"""What search keeps of each type and method. A row depends on its own file alone, so an edit replaces only those."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import vstack

from kindred_analysis.features.counts import COLUMNS, Matrix, count_terms, row_of_entries, tally, whole_name_columns
from kindred_analysis.index.flat import flatten, unflatten
from kindred_analysis.search.language import columns_of, count_prose
from kindred_analysis.syntax.declarations import JavaFile
from kindred_analysis.syntax.layout import is_generated, is_test
from kindred_analysis.syntax.tokens import CODE, Role, Tokens, tokens_of
from kindred_analysis.syntax.tree import Integers

_WORDED = dict.fromkeys(set(Role) - {Role.SYNTAX, Role.NUMBER, Role.MODIFIER, Role.QUALIFIER}, 1.0)
_MAX_ACCESSOR_TOKENS = 6
"""As in `{ size = newSize; }`."""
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
    tokens = _own_tokens(files)
    parents = [(row, unit.parent) for file in files for row, unit in enumerate(file.units)]
    distances = np.array([row - parent if parent >= 0 else 0 for row, parent in parents], dtype=np.int32)
    words = count_terms(tokens, _WORDED, partial(columns_of, language=language))
    mentions = with_enclosed(count_terms(tokens, {Role.TYPE: 1.0}, whole_name_columns), distances)
    mentions.data[distances[row_of_entries(mentions)] > 0] = 0
    mentions.eliminate_zeros()
    return Counts(
        words=with_enclosed(words, distances),
        names=count_prose([unit.name for unit in units], language),
        mentions=mentions,
        identities=np.array([whole_name_columns(unit.name.encode())[0] for unit in units], dtype=np.int32),
        distances=distances,
        is_type=np.array([unit.level == "type" for unit in units], dtype=np.bool_),
        is_secondary=_secondary(files, tokens),
    )


def with_enclosed(own: Matrix, distances: Integers) -> Matrix:
    """Adds each row to those of all the units around it."""
    layers: list[tuple[NDArray[Any], ...]] = [(row_of_entries(own), own.indices, own.data)]
    while (inner := distances[layers[-1][0]] > 0).any():
        rows, columns, amounts = (array[inner] for array in layers[-1])
        layers.append((rows - distances[rows], columns, amounts))
    rows, columns, amounts = map(np.concatenate, zip(*layers, strict=True))
    return tally(own.shape[0], rows, columns, amounts)


def _secondary(files: Sequence[JavaFile], tokens: Tokens) -> NDArray[np.bool_]:
    """An accessor's body is one variable that is returned or assigned."""
    in_file = np.repeat([is_test(file) or is_generated(file) for file in files], [len(file.units) for file in files])
    starts = np.array([unit.body_start for file in files for unit in file.units], np.int32)
    body = tokens.where(tokens.having(CODE) & (tokens.starts >= starts.take(tokens.rows)))
    is_plain = body.having((Role.FIELD, Role.LOCAL, Role.CONSTANT)) | body.spelled(b"{ return = ; }".split())
    size = body.per_piece()
    is_accessor = (size <= _MAX_ACCESSOR_TOKENS) & (body.per_piece(is_plain) == size)
    return np.asarray(in_file.astype(np.bool_) | (is_accessor & (body.per_piece(body.spelled([b";"])) == 1)))


def _own_tokens(files: Sequence[JavaFile]) -> Tokens:
    """Each unit without the units in it, so that no token is counted twice."""
    pieces, owners, first = [], [], 0
    for file in files:
        edges = [[unit.doc_start] for unit in file.units]
        for unit in file.units:
            if unit.parent >= 0:
                edges[unit.parent] += (unit.doc_start, unit.end)
        for row, (unit, cuts) in enumerate(zip(file.units, edges, strict=True), first):
            own = [(file, start, end) for start, end in zip(cuts[::2], [*cuts[1::2], unit.end], strict=True)]
            pieces += own
            owners += [row] * len(own)
        first += len(file.units)
    return tokens_of(pieces).gathered(owners, first)
