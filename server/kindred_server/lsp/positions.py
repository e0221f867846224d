"""Converts between Python's string indices and the editor's lines and code units."""

import re
from dataclasses import dataclass

from lsprotocol import types

_LINE_END = re.compile(r"[\r\n]")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True, slots=True)
class Positions:
    encoding: str = "utf-16"

    def width(self, text: str) -> int:
        codec, unit = _CODECS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // unit

    def offset(self, text: str, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        start, end = line_span(text, position.line)
        line = text[start:end][: position.character]
        if line.isascii():
            return start + len(line)
        used = 0
        for index, character in enumerate(line):
            used += self.width(character)
            if used > position.character:
                return start + index
        return start + len(line)

    def range(self, line: int, text: str, start: int, end: int) -> types.Range:
        """The characters from `start` to `end` of a line that reads `text`."""
        first = self.width(text[:start])
        last = first + self.width(text[start:end])
        return types.Range(
            start=types.Position(line=line, character=first), end=types.Position(line=line, character=last)
        )

    def edited(self, text: str, change: types.TextDocumentContentChangeEvent) -> str:
        if isinstance(change, types.TextDocumentContentChangeWholeDocument):
            return change.text
        start, end = sorted(self.offset(text, position) for position in (change.range.start, change.range.end))
        return text[:start] + change.text + text[end:]


def line_span(text: str, line: int) -> tuple[int, int]:
    """Where a line starts and ends, without its line end. Lines count from 0."""
    # Replacements of equal length keep every offset, and `split` is ten times quicker than a pattern.
    lines = text.replace("\r\n", " \n").replace("\r", "\n").split("\n", line)
    start = len(text) - len(lines[-1]) if len(lines) > line else len(text)
    following = _LINE_END.search(text, start)
    return start, following.start() if following else len(text)
