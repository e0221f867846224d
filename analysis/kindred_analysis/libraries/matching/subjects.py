"""The workspace's side of a match: which methods are looked at, and what is read from them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from kindred_analysis.detection.bodies import Bodies, method_tokens, read_bodies
from kindred_analysis.detection.facts import free_variables
from kindred_analysis.detection.quiet_units import declaration_rules
from kindred_analysis.java.declarations import JavaFile, Unit
from kindred_analysis.java.lexicon import COMMENT, LITERAL
from kindred_analysis.libraries.descriptions import Descriptions, body_counts, describe
from kindred_analysis.libraries.index import Entry
from kindred_analysis.libraries.indexing import readable
from kindred_analysis.libraries.matching.calling import UNKNOWN, Types
from kindred_analysis.libraries.signatures import Signature, erased_signature

Method = tuple[JavaFile, Unit]

MAX_BODY_BYTES = 6000

_NOT_CODE = re.compile(rb"%b|%b" % (COMMENT, LITERAL))
_CALL = re.compile(rb"(?:(\w*+)\s*+(\.|::)\s*+(?:<[\w\s,.]*+>)?)?\b([a-z]\w*+)(?:\s*+\(|(?=\s*+[),;]))")
_LOGIC = re.compile(rb"\b(?:if|for|while|switch|try|throw|instanceof)\b|[-+*/%&|^~?]|[=!<>]=|<<|>>")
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
    bodies = read_bodies([(file, readable(unit)) for file, unit in methods])
    calls = [_calls(file, readable(unit)) for file, unit in methods]
    return Subjects(methods, signatures, bodies, describe(methods, signatures, body_counts(bodies)), calls)


def replaceable_methods(file: JavaFile, types: Types, *, include_tests: bool) -> list[Unit]:
    """Those that a call of a library could replace, as far as can be told without reading them closely."""
    found = [
        index
        for index, unit in enumerate(file.units)
        if unit.parameters
        and unit.kind == "method"
        and 0 < unit.end - unit.body_start <= MAX_BODY_BYTES
        and "@Override" not in unit.modifiers
        and unit.name != "main"
        and _has_library_types(file, unit, types)
        and _has_logic(file.body(unit))
    ]
    rules = declaration_rules(file, include_tests=include_tests) if found else []
    return [file.units[index] for index in found if rules[index] is None]


def self_contained(methods: Sequence[Method]) -> list[int]:
    """The indices of those that do not depend on an object of their own class, which no library would have."""
    instance = [row for row, (_, unit) in enumerate(methods) if "static" not in unit.modifiers]
    stateful: set[int] = set()
    if instance:
        tokens = method_tokens([methods[row] for row in instance])
        uses = tokens.per_fragment(free_variables(tokens) | tokens.spelled((b"this", b"super")))
        stateful = {row for row, count in zip(instance, uses.tolist(), strict=True) if count}
    return [row for row in range(len(methods)) if row not in stateful]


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


def _has_library_types(file: JavaFile, unit: Unit, types: Types) -> bool:
    signature = types.resolved(file, erased_signature(file, unit))
    return UNKNOWN not in (*signature.parameters, signature.result)


def _has_logic(body: bytes) -> bool:
    """A body that is one plain chain of calls re-implements nothing."""
    code = _NOT_CODE.sub(b"", body)
    return code.count(b";") > 1 or bool(_LOGIC.search(_TYPE_ARGUMENTS.sub(b"", code)))


def _calls(file: JavaFile, unit: Unit) -> dict[str, set[str]]:
    calls: dict[str, set[str]] = {}
    for match in _CALL.finditer(_NOT_CODE.sub(b'""', file.body(unit))):
        qualifier, joint, name = match.groups(b"")
        if joint == b"::" or match[0].endswith(b"("):
            is_type = qualifier[:1].isupper() and not (len(qualifier) > 4 and qualifier.isupper())
            calls.setdefault(name.decode(), set()).add(qualifier.decode() if is_type else "." if joint else "")
    return calls
