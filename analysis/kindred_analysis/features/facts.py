"""Plain counts that tell what sort of code a method is."""

from collections.abc import Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.features.background import platform_names
from kindred_analysis.features.counts import Floats
from kindred_analysis.semantics.access import may_override
from kindred_analysis.semantics.type_names import names_in
from kindred_analysis.syntax.declarations import JavaFile, Span, Unit
from kindred_analysis.syntax.headers import simple_name
from kindred_analysis.syntax.tokens import CALLS, LITERALS, Role, Tokens

Facts: TypeAlias = NDArray[np.float32]
"""A row for each unit, a column for each `Fact`."""


class Fact(IntEnum):
    TOKENS = 0
    STATEMENTS = auto()
    BRANCHES = auto()
    CASES = auto()
    LOOPS = auto()
    ARITHMETIC = auto()
    THROWS = auto()
    CALLS = auto()
    ACCESSOR_CALLS = auto()
    LITERALS = auto()
    CONSTANTS = auto()
    STATE = auto()
    """Uses of fields, and calls of the own class's methods."""
    FOREIGN = auto()
    """Calls and types that the JDK's general-purpose API does not have: the project's own, or a framework's."""
    OVERRIDES = auto()
    RETURNS_NOTHING = auto()
    MAY_OVERRIDE = auto()
    FOREIGN_SIGNATURE = auto()
    GENERIC = auto()
    ENTRY_POINT = auto()


_SPELLED = {
    Fact.STATEMENTS: b";",
    Fact.BRANCHES: b"if ? catch && ||",
    Fact.CASES: b"case",
    Fact.ARITHMETIC: b"- * / % & | ^ ~ << >> >>> ++ -- += -= *= /= %= &= |= ^= <<= >>= >>>=",
    Fact.THROWS: b"throw",
}
_ACCESSOR_PREFIXES = (b"get", b"set", b"is", b"has", b"with")


def count_facts(spans: Sequence[Span], body: Tokens) -> Facts:
    calls = body.having(CALLS)
    api = body.having((*CALLS, Role.TYPE))
    used = np.flatnonzero(np.bincount(body.ids[api], minlength=len(body.spellings.texts)))
    names = [body.spellings.texts[index] for index in used.tolist()]
    foreign, accessor = np.zeros((2, len(body.spellings.texts)), dtype=np.bool_)
    foreign[used] = [_is_foreign(name) for name in names]
    accessor[used] = [name.startswith(_ACCESSOR_PREFIXES) and not name.islower() for name in names]
    masks = {
        **{fact: body.spelled(spellings.split()) for fact, spellings in _SPELLED.items()},
        Fact.TOKENS: None,
        Fact.LOOPS: body.spelled((b"for", b"while")) | (calls & body.spelled((b"stream", b"forEach"))),
        Fact.CALLS: calls,
        Fact.ACCESSOR_CALLS: calls & accessor[body.ids],
        Fact.LITERALS: body.having(LITERALS),
        Fact.CONSTANTS: body.roles == Role.CONSTANT,
        Fact.STATE: body.having((Role.FIELD, Role.OWN_CALL)),
        Fact.FOREIGN: api & foreign[body.ids],
    }
    facts = np.zeros((len(spans), len(Fact)), dtype=np.float32)
    for fact, mask in masks.items():
        facts[:, fact] = body.per_piece(mask)
    declared = [_declared_facts(file, unit) for file, unit, _ in spans]
    facts[:, Fact.OVERRIDES :] = np.reshape(declared, (-1, len(Fact) - Fact.OVERRIDES))
    return facts


def share(facts: Floats, fact: Fact) -> NDArray[np.float64]:
    """How much of each unit is of one sort, on a scale where one token in ten is 1."""
    return np.asarray(np.sqrt(10 * facts[..., fact].astype(np.float64) / np.maximum(facts[..., Fact.TOKENS], 1)))


def _declared_facts(file: JavaFile, unit: Unit) -> tuple[bool, ...]:
    """The facts from `OVERRIDES` on."""
    return (
        "@Override" in unit.modifiers,
        unit.returns in ("void", ""),
        may_override(file, unit),
        any(map(_is_foreign_type, (unit.returns, *unit.parameters))),
        bool(unit.type_parameters),
        unit.name == "main",
    )


def _is_foreign(name: bytes) -> bool:
    return len(name) > 1 and name not in platform_names()


@lru_cache(maxsize=1 << 12)
def _is_foreign_type(written: str) -> bool:
    return any(
        _is_foreign(simple.encode()) for name in names_in(written) if (simple := simple_name(name))[:1].isupper()
    )
