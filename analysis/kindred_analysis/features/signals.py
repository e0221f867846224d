"""What code has in common besides its words: the APIs it uses, its constants, and the shape of its tokens."""

import re
from collections.abc import Sequence
from functools import lru_cache

from kindred_analysis.features.counts import Matrix, column, count_grams, count_lists, count_terms, token_codes
from kindred_analysis.features.tokens import CODE, Role, Tokens
from kindred_analysis.syntax.declarations import Unit

API_ROLES = (Role.CALL, Role.USED_TYPE, Role.CONSTANT)
LITERAL_ROLES = (Role.STRING, Role.NUMBER)

_API, _LITERAL, _SHAPE, _SKELETON, _SIGNATURE = range(1, 6)
_NAME = re.compile(r"[\w$.]+")
_WILDCARD = re.compile(r"\? (?:extends|super) ")
# Types that stand in for one another when two people write the same method.
_FAMILIES = {
    **dict.fromkeys(("Iterable", "Collection", "List", "ArrayList", "LinkedList", "Set", "HashSet"), "List"),
    **dict.fromkeys(("Map", "HashMap", "TreeMap", "LinkedHashMap"), "Map"),
    **dict.fromkeys(("String", "CharSequence"), "String"),
    **dict.fromkeys(("Supplier", "Callable"), "Supplier"),
    **dict.fromkeys(("File", "Path"), "Path"),
    **dict.fromkeys(("float", "Float", "Double"), "double"),
    **{box: box.lower() for box in ("Boolean", "Byte", "Long", "Short")},
    "Integer": "int",
    "Character": "char",
}


def count_api(tokens: Tokens) -> Matrix:
    """Called methods, used types and named constants, by their whole names."""
    return count_terms(tokens, dict.fromkeys(API_ROLES, 1.0), api_columns)


def count_literals(tokens: Tokens) -> Matrix:
    return count_terms(tokens, dict.fromkeys(LITERAL_ROLES, 1.0), literal_columns)


def count_shape(tokens: Tokens) -> Matrix:
    """1- to 3-grams of token kinds: no name or value matters."""
    code = tokens.only(*CODE)
    return count_grams(code, token_codes(code, [Role.SYNTAX]), (1, 2, 3), _SHAPE)


def count_syntax(tokens: Tokens) -> Matrix:
    """Keywords and operators: the part of the shape that is single tokens."""
    code = tokens.only(Role.SYNTAX)
    return count_grams(code, token_codes(code, [Role.SYNTAX]), (1,), _SHAPE)


def count_skeleton(tokens: Tokens) -> Matrix:
    """4-grams in which calls and types keep their names: what renaming variables leaves of a copy."""
    code = tokens.only(*CODE)
    return count_grams(code, token_codes(code, [Role.SYNTAX, Role.CALL, Role.USED_TYPE]), (4,), _SKELETON)


def count_signatures(units: Sequence[Unit]) -> Matrix:
    return count_lists([signature_columns(unit.parameters, unit.returns) for unit in units])


def api_columns(spelling: bytes) -> tuple[int, ...]:
    return (column(spelling, _API),)


def literal_columns(spelling: bytes) -> tuple[int, ...]:
    return (column(literal_value(spelling), _LITERAL),)


@lru_cache(maxsize=1 << 14)
def literal_value(spelling: bytes) -> bytes:
    """One spelling for `0x10`, `16L` and `16.0`, and for `' '`, `" KB"` and `"kb"` without their dress."""
    if spelling[:1] in b"\"'":
        content = spelling.strip(spelling[:1])
        return b'"' + (content.strip().lower() or content)
    digits = spelling[:64].lower().replace(b"_", b"")
    try:
        is_based = digits.startswith((b"0x", b"0b"))
        return b"%r" % float(int(digits.rstrip(b"l"), 0) if is_based else digits.rstrip(b"lfd"))
    except ValueError:
        return digits


@lru_cache(maxsize=1 << 14)
def signature_columns(parameters: tuple[str, ...], returns: str) -> tuple[int, ...]:
    taken, given = sorted(set(map(plain_type, parameters))), plain_type(returns)
    terms = [f"returns {given}", *(f"takes {name}" for name in taken), *(f"{name} to {given}" for name in taken)]
    return tuple(column(term, _SIGNATURE) for term in terms)


@lru_cache(maxsize=1 << 14)
def plain_type(written: str) -> str:
    """`Collection<? extends E>` and `java.util.List<T>` are both `List<T>`."""

    def plain(match: re.Match[str]) -> str:
        name = match[0].rpartition(".")[2]
        return "T" if len(name) == 1 else _FAMILIES.get(name, name)

    return _NAME.sub(plain, _WILDCARD.sub("", written).replace("...", "[]"))
