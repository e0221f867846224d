"""The workspace's side of a match: which methods are looked at, and what is read from them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from kindred_analysis.features.background import platform_names
from kindred_analysis.features.tokens import CODE, tokenize
from kindred_analysis.libraries.bodies import Bodies, read_bodies
from kindred_analysis.libraries.descriptions import Descriptions, describe
from kindred_analysis.libraries.index import Entry
from kindred_analysis.libraries.matching.calling import Types
from kindred_analysis.libraries.signatures import Signature, erased_signature
from kindred_analysis.matching.facts import free_variables
from kindred_analysis.matching.quiet_units import declaration_rules
from kindred_analysis.syntax.declarations import JavaFile, Unit
from kindred_analysis.syntax.layout import is_test
from kindred_analysis.syntax.lexicon import COMMENT, KEYWORDS, LITERAL

Method = tuple[JavaFile, Unit]

MAX_BODY_BYTES = 6000
_MAX_READ_BYTES = 50_000

_NOT_CODE = re.compile(rb"%b|%b" % (COMMENT, LITERAL))
_CALL = re.compile(rb"(?:(\w*+)\s*+(\.|::)\s*+(?:<[\w\s,.]*+>)?)?\b([a-z]\w*+)(?:\s*+\(|(?=\s*+[),;]))")
_LOGIC = re.compile(rb"\b(?:if|for|while|switch|try)\b|[-+*/%&|^~?]|[=!<>]=|<<|>>")
_BODY_TYPE = re.compile(rb"\b[A-Z]+[a-z]\w*+(?<!Exception)(?<!Error)")
_SELF = re.compile(rb"\b(?:this|super)\b")
_TYPE_NAME = re.compile(r"(?<![\w$])[A-Z][\w$]*+(?!\.[A-Z])")
_TYPE_ARGUMENTS = re.compile(rb"<[\w\s,.?\[\]]*+>|->")


@dataclass(frozen=True, slots=True)
class Subjects:
    """An item or a row for each method."""

    methods: Sequence[Method]
    signatures: list[Signature]
    bodies: Bodies
    descriptions: Descriptions
    calls: list[dict[str, set[str]]]
    """What each called name is called on: a type's name, `.` for a value, or nothing."""


def read_subjects(methods: Sequence[Method], types: Types) -> Subjects:
    signatures = [types.resolved(file, erased_signature(file, unit)) for file, unit in methods]
    bodies = read_bodies(methods)
    calls = [_calls(file, unit) for file, unit in methods]
    return Subjects(methods, signatures, bodies, describe(methods, signatures, bodies.counts), calls)


def replaceable_methods(file: JavaFile, types: Types, *, include_tests: bool) -> list[Unit]:
    """Those that a call of a library could replace, as far as can be told without reading them closely."""
    if not include_tests and is_test(file):
        return []
    found = [
        index
        for index, unit in enumerate(file.units)
        if unit.parameters
        and unit.kind == "method"
        and 0 < unit.end - unit.body_start <= MAX_BODY_BYTES
        and not _may_override(file, unit)
        and unit.name != "main"
        and _has_library_types(file, unit, types)
        and _has_logic(file.body(unit))
        and not _passes_to_overload(file, unit)
    ]
    rules = declaration_rules(file, include_tests=include_tests) if found else []
    return [file.units[index] for index in found if rules[index] is None]


def self_contained(methods: Sequence[Method]) -> list[int]:
    """The indices of those that do not depend on an object of their own class, which no library would have."""
    instance = [row for row, (_, unit) in enumerate(methods) if "static" not in unit.modifiers]
    stateful = {row for row in instance if _calls_own_object(*methods[row])}
    if instance := [row for row in instance if row not in stateful]:
        tokens = tokenize([file.text[unit.name_start : unit.end] for file, unit in (methods[row] for row in instance)])
        code = tokens.only(*CODE)
        uses = code.per_fragment(free_variables(code))
        stateful.update(row for row, count in zip(instance, uses.tolist(), strict=True) if count)
    return [row for row in range(len(methods)) if row not in stateful]


def foreign_types(subjects: Subjects, row: int, types: Types) -> set[str]:
    """Those in a body that neither the JDK nor a library has. What it throws or catches does not count."""
    file, unit = subjects.methods[row]
    names = set(_BODY_TYPE.findall(_NOT_CODE.sub(b"", subjects.bodies.codes[row]))) - platform_names()
    own = {outer.name for outer in file.enclosing(unit)}
    return {name for name in map(bytes.decode, names) if name not in own and not types.is_known(file, name)}


def is_utility(file: JavaFile) -> bool:
    """Whether most of a file's methods are static."""
    return sum(1 if "static" in unit.modifiers else -1 for unit in file.units if unit.kind == "method") > 0


def context_of(file: JavaFile, unit: Unit) -> object:
    """All that a verdict reads outside the method and its javadoc."""
    code = file.code(unit)
    return (
        file.package,
        file.imports,
        is_utility(file),
        [(outer.name, outer.type_parameters) for outer in file.enclosing(unit)],
        file.constants_in(code),
        [other.symbol for other in file.units if other.level == "type"],
        "static" in unit.modifiers or sorted(name for name in _static_names(file) if name.encode() in code),
    )


def _static_names(file: JavaFile) -> set[str]:
    return {unit.name for unit in file.units if "static" in unit.modifiers}


def _calls_own_object(file: JavaFile, unit: Unit) -> bool:
    if _SELF.search(_NOT_CODE.sub(b"", file.body(unit))):
        return True
    called = {name for name, targets in _calls(file, unit).items() if "" in targets} - {unit.name}
    imported = (name.rpartition(".")[2] for name in file.imports)
    return bool(called and called.difference(imported, _static_names(file)))


def delegates_to(subjects: Subjects, row: int, entry: Entry) -> bool:
    targets = subjects.calls[row].get(entry.member.name)
    if not targets:
        return False
    if entry.signature.receiver and "." in targets:
        return True
    owner = entry.member.symbol.partition("#")[0]
    imports = subjects.methods[row][0].imports
    is_imported = f"{owner}.{entry.member.name}" in imports or f"{owner}.*" in imports
    return owner.rpartition(".")[2] in targets or ("" in targets and is_imported)


def _may_override(file: JavaFile, unit: Unit) -> bool:
    """Such a method has to exist, and older code does not mark it."""
    is_open = "public" in unit.modifiers and "static" not in unit.modifiers
    return "@Override" in unit.modifiers or (is_open and unit.parent >= 0 and bool(file.units[unit.parent].supertypes))


def _has_library_types(file: JavaFile, unit: Unit, types: Types) -> bool:
    """Type arguments count too: code that takes a `List<Order>` is about orders."""
    unknown = (name for name in _type_names((*unit.parameters, unit.returns)) if not types.is_known(file, name))
    return all(any(name in outer.type_parameters for outer in (unit, *file.enclosing(unit))) for name in unknown)


@lru_cache(maxsize=1 << 14)
def _type_names(written: tuple[str, ...]) -> frozenset[str]:
    return frozenset(_TYPE_NAME.findall(" ".join(written)))


def _passes_to_overload(file: JavaFile, unit: Unit) -> bool:
    """Any finding belongs to the overload that does the work."""
    is_short = file.body(unit).count(b";") <= 2 and unit.name.encode() in file.body(unit)
    has_overload = is_short and any(other.name == unit.name and other is not unit for other in file.units)
    return has_overload and "" in _calls(file, unit).get(unit.name, ())


def _has_logic(body: bytes) -> bool:
    """A body that is one plain chain of calls, or one `throw`, re-implements nothing."""
    code = _NOT_CODE.sub(b"", body)
    if code.count(b";") > 1:
        return True
    return not code[1:].lstrip().startswith(b"throw") and bool(_LOGIC.search(_TYPE_ARGUMENTS.sub(b"", code)))


def _calls(file: JavaFile, unit: Unit) -> dict[str, set[str]]:
    calls: dict[str, set[str]] = {}
    for match in _CALL.finditer(_NOT_CODE.sub(b'""', file.body(unit)[:_MAX_READ_BYTES])):
        qualifier, joint, name = match.groups(b"")
        if joint == b"::" or (match[0].endswith(b"(") and name not in KEYWORDS):
            is_type = qualifier[:1].isupper() and not (len(qualifier) > 4 and qualifier.isupper())
            calls.setdefault(name.decode(), set()).add(qualifier.decode() if is_type else "." if joint else "")
    return calls
