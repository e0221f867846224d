"""What a method, or a run of statements, reads and writes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kindred_analysis.syntax.declarations import Span
from kindred_analysis.syntax.tokens import LOCALS, Mark, Role, Tokens, tokens_of

_OWN = (Role.FIELD, Role.CONSTANT)


@dataclass(frozen=True, slots=True)
class Effects:
    """What the methods that it calls do is not followed."""

    reads: frozenset[str]
    writes: frozenset[str]
    """Fields of its own class, or of one around it. `total += 1` counts as a write alone."""
    uses_object: bool
    """It needs `this`: for a field or a method that is not known to be static, or as a value."""
    inputs: dict[str, int]
    """The locals that it uses and does not declare, each with the offset of a use."""
    outputs: dict[str, int]
    """The locals that a run declares or assigns, and that are used after it."""


def effects_of(spans: Sequence[Span]) -> list[Effects]:
    bounds = [run or (unit.start, unit.end) for _, unit, run in spans]
    inside = tokens_of((span.file, *own) for span, own in zip(spans, bounds, strict=True))
    later = tokens_of(((file, end, unit.end) for (file, unit, _), (_, end) in zip(spans, bounds, strict=True)), LOCALS)
    is_self = inside.spelled((b"this", b"super")) & inside.having([Role.SYNTAX])
    return list(map(_effects, spans, _names(inside), _names(later), inside.per_piece(is_self).tolist()))


_Name = tuple[str, int, bool, int]
"""Its spelling, its role, whether it is written, and its offset."""


def _names(tokens: Tokens) -> Iterator[list[_Name]]:
    is_ours = ~np.roll(tokens.spelled([b"."]) & tokens.having([Role.SYNTAX]), 1)
    names = tokens.where(tokens.having((*LOCALS, *_OWN, Role.OWN_CALL)) & is_ours)
    details = zip(names.roles.tolist(), names.marked(Mark.WRITTEN).tolist(), names.starts.tolist(), strict=True)
    for texts in names.texts():
        yield [(text.decode(errors="replace"), *own) for text, own in zip(texts, details, strict=False)]


def _effects(span: Span, names: list[_Name], later: list[_Name], selves: int) -> Effects:
    file, unit, _ = span
    fields = {(name, is_written) for name, role, is_written, _ in names if role in _OWN}
    needed = {name for name, role, _, _ in names if role in (Role.FIELD, Role.OWN_CALL)} - {unit.name}
    if needed:
        needed -= {field.name for field in file.fields if field.is_static}
        needed -= {method.name for method in file.units if method.is_static}
    changed = {name: at for name, role, is_written, at in names if role == Role.LOCAL_NAME or is_written}
    return Effects(
        reads=frozenset(name for name, is_written in fields if not is_written),
        writes=frozenset(name for name, is_written in fields if is_written),
        uses_object=not unit.is_static and bool(selves or needed),
        inputs=_undeclared(names),
        outputs={name: changed[name] for name in _undeclared(later) if name in changed},
    )


def _undeclared(names: list[_Name]) -> dict[str, int]:
    """One local cannot hide another, so a name that is used before it is declared here comes from before."""
    first: dict[str, tuple[int, int]] = {}
    for name, role, _, at in names:
        if role in LOCALS:
            first.setdefault(name, (role, at))
    return {name: at for name, (role, at) in first.items() if role == Role.LOCAL}
