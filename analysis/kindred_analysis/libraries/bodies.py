"""Reads the code that does a method's job. Two authors check arguments and word errors differently, so those go."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.features import signals
from kindred_analysis.features.counts import Matrix, count_terms
from kindred_analysis.features.tokens import CODE, Role, tokenize
from kindred_analysis.matching.traces import traces
from kindred_analysis.syntax.declarations import JavaFile, Unit
from kindred_analysis.syntax.lexicon import COMMENT, LITERAL

_MAX_BODY_BYTES = 20_000
_REST = rb"(?:[^;\"'{}]++|%b)*+;" % LITERAL
_COMMENTS = re.compile(rb"(%b)|%b" % (LITERAL, COMMENT))
_THROW = re.compile(rb"\b(throw\s++new\s++[\w.]++)\s*+\(" + _REST)
_CHECK = re.compile(
    rb"\s*+(?:(?:assert\b|(?:Objects\.)?requireNonNull\(|(?:Preconditions\.)?check[A-Z]\w*+\(|(?:Validate|Assert)\.)%b"
    rb"|if\s*+\([^;{}]*?\)\s*+(?:\{\s*+throw\b%b\s*+\}|throw\b%b)(?!\s*+else\b))" % (_REST, _REST, _REST)
)
_MIN_REST_BYTES = 40
"""With less than this after them, the checks are the job."""
_WORD_WEIGHTS = {Role.VARIABLE: 1.0, Role.CALL: 0.5, Role.USED_TYPE: 0.3, Role.CONSTANT: 0.5, Role.STRING: 0.3}
_NAMED = (Role.CALL, Role.USED_TYPE, Role.CONSTANT, Role.FIELD)


@dataclass(frozen=True, slots=True)
class Bodies:
    """A row, or an item, for each unit. A type's is empty."""

    codes: list[bytes]
    counts: dict[str, Matrix]
    traces: list[bytes]
    """Calls, types and constants keep their names."""
    shapes: list[bytes]
    """Nothing keeps its name."""
    calls: NDArray[np.intp]
    loops: NDArray[np.intp]
    texts: NDArray[np.intp]
    """String and character literals that are not empty."""


def read_bodies(units: Sequence[tuple[JavaFile, Unit]]) -> Bodies:
    codes = [_essence(file, unit) for file, unit in units]
    body = tokenize(codes).only(*CODE)
    # One author writes `1024` where another names it.
    named = (file.constants_in(code) for (file, _), code in zip(units, codes, strict=True))
    constants = tokenize([b"\n".join(values.values()) for values in named])
    counts = {
        "words": count_terms(body, _WORD_WEIGHTS),
        "api": signals.count_api(body),
        "literals": signals.count_literals(body) + signals.count_literals(constants),
        "syntax": signals.count_syntax(body),
        "skeleton": signals.count_skeleton(body),
    }
    return Bodies(
        codes,
        counts,
        traces(body, _NAMED),
        traces(body, ()),
        body.per_fragment(body.having([Role.CALL])),
        body.per_fragment(body.spelled((b"for", b"while", b"stream", b"forEach"))),
        body.per_fragment(body.having([Role.STRING]) & ~body.spelled((b'""',))),
    )


def _essence(file: JavaFile, unit: Unit) -> bytes:
    body = (
        file.text[unit.body_start : min(unit.end, unit.body_start + _MAX_BODY_BYTES)] if unit.level == "method" else b""
    )
    if b"//" in body or b"/*" in body:
        body = _COMMENTS.sub(rb"\1", body)
    if b"throw" in body:
        body = _THROW.sub(rb"\1();", body)
    start = 1
    while check := _CHECK.match(body, start):
        start = check.end()
    return b"{" + body[start:] if start > 1 and len(b"".join(body[start:].split())) >= _MIN_REST_BYTES else body
