"""Finds the code that does the work of a method which only passes its arguments on."""

import re
from collections.abc import Mapping, Sequence

from kindred_analysis.syntax.declarations import JavaFile, Unit

_OWN_CALL = re.compile(rb"(?<![\w.])(\w+)\(")
_LOOP = re.compile(rb"\b(?:for|while)\b")
_MAX_STATEMENTS = 3
_MAX_HOPS = 3


def methods_by_name(file: JavaFile) -> dict[bytes, list[Unit]]:
    found: dict[bytes, list[Unit]] = {}
    for unit in file.units:
        if unit.kind == "method" and unit.has_body:
            found.setdefault(unit.name.encode(), []).append(unit)
    return found


def stand_in(file: JavaFile, unit: Unit, methods: Mapping[bytes, Sequence[Unit]]) -> Unit:
    """The method of the same file at which a chain of short delegates ends; `unit` itself if it is none."""
    chain = [unit]
    for _ in range(_MAX_HOPS):
        body = file.body(chain[-1])
        if body.count(b";") > _MAX_STATEMENTS or _LOOP.search(body):
            break
        called = [other for name in _OWN_CALL.findall(body) for other in methods.get(name, ()) if other not in chain]
        if not called:
            break
        # Overloads cannot be resolved without types; the one that takes most of the same is nearly always it.
        chain.append(max(called, key=lambda other: (len({*other.parameters} & {*unit.parameters}), _size(other))))
    return max(chain, key=_size)


def _size(unit: Unit) -> int:
    return unit.end - unit.body_start
