"""Where to write `@SuppressWarnings("kindred")`. Java allows that annotation once on a declaration."""

import re

from kindred_analysis.syntax.declarations import JavaFile, Unit
from kindred_analysis.syntax.lexicon import COMMENT, LITERAL

_NOT_CODE = re.compile(rb"(%b)|%b" % (COMMENT, LITERAL))
_EXISTING = re.compile(
    rb"@\s*(?:java\s*\.\s*lang\s*\.\s*)?SuppressWarnings\s*\(\s*(?:value\s*=)?\s*"
    rb"(?:\{(?P<list>[^{}]*?)\s*\}|(?P<single>[^(){}]*?)\s*\))"
)


def insertions(file: JavaFile, unit: Unit) -> list[tuple[int, str]]:
    """Texts to insert, at byte offsets of `file.text`."""
    header = file.text[unit.start : unit.name_start]
    masked = _NOT_CODE.sub(lambda match: (b" " if match[1] else b"x") * len(match[0]), header)
    existing = _EXISTING.search(masked)
    if existing is None:
        before = file.text[file.text.rfind(b"\n", 0, unit.start) + 1 : unit.start].decode()
        return [(unit.start, '@SuppressWarnings("kindred")' + (" " if before.strip() else f"\n{before}"))]
    part = "list" if existing["list"] is not None else "single"
    start, end = (unit.start + offset for offset in existing.span(part))
    if not existing[part]:
        return [(end, '"kindred"')]
    if part == "single":
        return [(start, "{"), (end, ', "kindred"}')]
    return [(end, ' "kindred"' if existing[part].endswith(b",") else ', "kindred"')]
