"""Plain counts that tell what sort of code a method is."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.features.background import platform_names
from kindred_analysis.features.signals import LITERAL_ROLES
from kindred_analysis.features.tokens import Role, Tokens
from kindred_analysis.syntax.declarations import JavaFile, Unit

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
    INHERITS = auto()
    """An instance method of a type with supertypes: it may override without saying so."""
    FOREIGN_SIGNATURE = auto()
    GENERIC = auto()
    ENTRY_POINT = auto()


_SPELLED = {
    Fact.STATEMENTS: b";",
    Fact.BRANCHES: b"if ? catch && ||",
    Fact.CASES: b"case",
    Fact.LOOPS: b"for while stream forEach",
    Fact.ARITHMETIC: b"- * / % & | ^ ~ << ++ -- += -= *= /= %= &= |= ^= <<=",
    Fact.THROWS: b"throw",
}
_ACCESSOR_PREFIXES = (b"get", b"set", b"is", b"has", b"with")
_TYPE_NAME = re.compile(rb"\b[A-Z]\w*")


def count_facts(methods: Sequence[tuple[JavaFile, Unit]], body: Tokens, free: NDArray[np.bool_]) -> Facts:
    """`free` marks the variables that a method uses and does not declare."""
    calls = body.roles == Role.CALL
    api = body.having((Role.CALL, Role.USED_TYPE))
    used = np.flatnonzero(np.bincount(body.ids[api], minlength=len(body.spellings)))
    names = [body.spellings[index] for index in used.tolist()]
    foreign, accessor = np.zeros((2, len(body.spellings)), dtype=np.bool_)
    foreign[used] = [_is_foreign(name) for name in names]
    accessor[used] = [name.startswith(_ACCESSOR_PREFIXES) and not name.islower() for name in names]
    masks = {
        **{fact: body.spelled(spellings.split()) for fact, spellings in _SPELLED.items()},
        Fact.TOKENS: None,
        Fact.CALLS: calls,
        Fact.ACCESSOR_CALLS: calls & accessor[body.ids],
        Fact.LITERALS: body.having(LITERAL_ROLES),
        Fact.CONSTANTS: body.roles == Role.CONSTANT,
        Fact.STATE: free | (calls & ~np.roll(body.spelled((b".", b"::", b">")), 1)),
        Fact.FOREIGN: api & foreign[body.ids],
    }
    facts = np.zeros((len(methods), len(Fact)), dtype=np.float32)
    for fact, mask in masks.items():
        facts[:, fact] = body.per_fragment(mask)
    declared = [_declared_facts(file, unit) for file, unit in methods]
    facts[:, Fact.OVERRIDES :] = np.reshape(declared, (-1, len(Fact) - Fact.OVERRIDES))
    return facts


def share(facts: Facts, fact: Fact) -> NDArray[np.float64]:
    """How much of each unit is of one sort, on a scale where one token in ten is 1."""
    return np.asarray(np.sqrt(10 * facts[..., fact].astype(np.float64) / facts[..., Fact.TOKENS]))


def _declared_facts(file: JavaFile, unit: Unit) -> tuple[bool, ...]:
    """The facts from `OVERRIDES` on."""
    has_supertypes = unit.parent >= 0 and bool(file.units[unit.parent].supertypes)
    return (
        "@Override" in unit.modifiers,
        unit.returns in ("void", ""),
        has_supertypes and "static" not in unit.modifiers and "private" not in unit.modifiers,
        any(map(_is_foreign_type, (unit.returns, *unit.parameters))),
        bool(unit.type_parameters),
        unit.name == "main",
    )


def _is_foreign(name: bytes) -> bool:
    return len(name) > 1 and name not in platform_names()


@lru_cache(maxsize=1 << 12)
def _is_foreign_type(written: str) -> bool:
    return any(map(_is_foreign, _TYPE_NAME.findall(written.encode())))


def free_variables(tokens: Tokens) -> NDArray[np.bool_]:
    """Marks uses of names that their fragment does not declare. `this.size` is one; `list.size` is not."""
    keys = tokens.rows.astype(np.int64) * len(tokens.spellings) + tokens.ids
    arrow = tokens.spelled((b"->",))
    uses = tokens.roles == Role.USE
    declares = (tokens.roles == Role.VARIABLE) | (uses & (np.roll(arrow, -1) | np.roll(arrow, -2)))
    declared = np.append(np.sort(keys[declares]), np.iinfo(np.int64).max)
    free: NDArray[np.bool_] = (tokens.roles == Role.FIELD) & np.roll(tokens.spelled((b"this",)), 2)
    free[uses] = declared[np.searchsorted(declared, keys[uses])] != keys[uses]
    return free
