"""Blanks out headers that are still being typed, which the parser would merge with the declaration below them."""

import re

from kindred_analysis.syntax.outline import MAX_HEADER_BYTES

_LINE = re.compile(rb"^([ \t\f]*)(\S.*)", re.MULTILINE)
_ANNOTATIONS = re.compile(rb"(?:@[\w.]++\s*+)++(?:\(.*\)\s*+(?:@[\w.]++\s*+)*+)?", re.DOTALL)
_CONTINUATIONS = (b"{", b")", b"throws", b"extends", b"implements", b"permits")


def without_unfinished(headers: bytes) -> bytes:
    """A header that has not ended when the next line is no further indented never will. Offsets stay as they are."""
    repaired = bytearray(headers)
    start, indent = -1, 0
    for line in _LINE.finditer(headers):
        width = len(line[1].expandtabs(4))
        if start >= 0 and width <= indent and not line[2].startswith(_CONTINUATIONS):
            repaired[start : line.start()] = b" " * (line.start() - start)
            start = -1
        if start < 0:
            start, indent = line.start(2), width
        if line.end() - start > MAX_HEADER_BYTES or _is_finished(headers[start : line.end()].rstrip()):
            start = -1
    return bytes(repaired)


def _is_finished(text: bytes) -> bool:
    if text.count(b"(") > text.count(b")") and not text.endswith(b";"):
        return False
    is_enum_constant = text.endswith(b",") and b"<" not in text
    return text.endswith((b";", b"{", b"}")) or is_enum_constant or bool(_ANNOTATIONS.fullmatch(text))
