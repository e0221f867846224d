"""What a method takes and gives, in a spelling that can be compared without a compiler."""

import re
from functools import lru_cache

from msgspec import Struct

from kindred_analysis.features.signals import plain_type
from kindred_analysis.syntax.declarations import JavaFile, Unit

ANYTHING = "Object"

_ARGUMENTS = re.compile(r"<.*>")


class Signature(Struct, frozen=True, array_like=True, gc=False):
    """Simple names without type arguments. A type variable is `Object`; varargs keep their dots."""

    parameters: tuple[str, ...]
    result: str
    receiver: str = ""
    """The type that an instance method of a library must be called on."""


def erased_signature(file: JavaFile, unit: Unit, *, with_receiver: bool = False) -> Signature:
    variables = unit.type_parameters
    for outer in file.enclosing(unit):
        variables += outer.type_parameters
    has_receiver = with_receiver and unit.kind == "method" and "static" not in unit.modifiers
    return Signature(
        tuple([_erase(written, variables) for written in unit.parameters]),
        _erase(unit.returns, variables),
        file.units[unit.parent].name if has_receiver else "",
    )


def element_of(name: str) -> str:
    """`String` for `String[]` and `String...`."""
    return name.rstrip("[].")


def signature_terms(signature: Signature) -> list[str]:
    taken = sorted(plain_type(name) for name in (*signature.parameters, signature.receiver) if name)
    given = plain_type(signature.result)
    whole = " ".join(taken)
    return [f"takes {whole}", f"{whole} gives {given}", *(f"{name} to {given}" for name in set(taken))]


@lru_cache(maxsize=1 << 14)
def _erase(written: str, variables: tuple[str, ...]) -> str:
    raw = _ARGUMENTS.sub("", written)
    element = element_of(raw)
    simple = element.rpartition(".")[2]
    return (ANYTHING if simple in variables else simple) + raw[len(element) :]
