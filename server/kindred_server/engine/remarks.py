"""What a report must own up to about a file that was read. It is noted once, as the file is read."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TypeAlias

from kindred_analysis.matching.quiet_units import declaration_rules, file_rule
from kindred_analysis.matching.rule_names import Disabled
from kindred_analysis.syntax.declarations import JavaFile
from kindred_server.engine.source_text import ENCODING_REMEDY

Remarks: TypeAlias = dict[str, list[str]]
"""By path: `_GUESSED`, `_DAMAGED`, and one of `LEFT_OUT` for each thing that is."""

LEFT_OUT = (
    "generated file",
    "test file",
    "ignored file",
    "ignored folder",
    "excluded file",
    "generated declaration",
    "deprecated declaration",
    "suppressed declaration",
)
_GUESSED = "guessed encoding"
_DAMAGED = "syntax errors"
_MAX_NAMED = 8


def remarks_on(files: Iterable[JavaFile], guessed: Collection[str], disabled: Disabled) -> Remarks:
    remarks = {file.path: [*_left_out(file, disabled), *[_GUESSED] * (file.path in guessed)] for file in files}
    return {path: found for path, found in remarks.items() if found}


def encoding_notes(remarks: Remarks) -> list[str]:
    guessed = sorted(path for path, found in remarks.items() if _GUESSED in found)
    problem = f"Not UTF-8, so the encoding was taken for Windows-1252: {some_of(guessed)}."
    return [f"{problem} {ENCODING_REMEDY}."] if guessed else []


def damage_notes(remarks: Remarks) -> list[str]:
    damaged = sorted(path for path, found in remarks.items() if _DAMAGED in found)
    return [f"Syntax errors may hide code in: {some_of(damaged)}."] if damaged else []


def change_notes(remarks: Remarks, changed: Iterable[str]) -> list[str]:
    """A count over the whole workspace does not show that a change has put its code out of sight."""
    kinds = {path: set(remarks.get(path, ())).intersection(LEFT_OUT) - {"test file"} for path in sorted(changed)}
    named = [f"{path} ({', '.join(sorted(found))})" for path, found in kinds.items() if found]
    return [f"Changed, and left out wholly or in part: {some_of(named)}."] if named else []


def some_of(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MAX_NAMED:,} more" if len(names) > _MAX_NAMED else ""
    return ", ".join(names[:_MAX_NAMED]) + more


def _left_out(file: JavaFile, disabled: Disabled) -> Iterator[str]:
    if whole := file_rule(file, disabled):
        yield f"{whole} file"
    elif file.has_errors or any(word in file.text for word in (b"kindred", b"Generated", b"eprecated")):
        yield from [_DAMAGED] * file.has_errors
        rules = declaration_rules(file, disabled)
        for unit, rule in zip(file.units, rules, strict=True):
            if rule in ("generated", "deprecated", "suppressed") and (unit.parent < 0 or rules[unit.parent] is None):
                yield f"{rule} declaration"
