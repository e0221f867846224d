"""Plain counts that tell what sort of code a method is."""

from enum import IntEnum, auto
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.terms.background import rarity
from kindred_analysis.terms.signals import LITERAL_ROLES, api_columns
from kindred_analysis.terms.tokens import Role, Tokens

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
    """Calls and types that ordinary Java does not have: the project's own, or a framework's."""


_SPELLED = {
    Fact.STATEMENTS: b";",
    Fact.BRANCHES: b"if ? catch && ||",
    Fact.CASES: b"case",
    Fact.LOOPS: b"for while stream forEach",
    Fact.ARITHMETIC: b"- * / % & | ^ ~ << ++ -- += -= *= /= %= &= |= ^= <<=",
    Fact.THROWS: b"throw",
}
_ACCESSOR_PREFIXES = (b"get", b"set", b"is", b"has", b"with")
_FOREIGN_RARITY = 8.0


def count_facts(body: Tokens, free: NDArray[np.bool_]) -> Facts:
    """`free` marks the variables that a method uses and does not declare."""
    calls = body.roles == Role.CALL
    api = body.having((Role.CALL, Role.USED_TYPE))
    used = np.flatnonzero(np.bincount(body.ids[api], minlength=len(body.spellings)))
    names = [body.spellings[index] for index in used.tolist()]
    foreign, accessor = np.zeros((2, len(body.spellings)), dtype=np.bool_)
    rare = rarity(np.array([api_columns(name)[0] for name in names], dtype=np.intp)) > _FOREIGN_RARITY
    foreign[used] = rare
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
    return np.stack([body.per_fragment(masks[fact]) for fact in Fact], axis=1).astype(np.float32)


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
