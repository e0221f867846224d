"""Reduces a file to its declarations' headers before the parser sees it.

Comments and the insides of code blocks are cut. The parser then has a third of the work, and neither a
half-typed statement nor syntax newer than the grammar can cost a declaration.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from kindred_analysis.java.lexicon import COMMENT, LITERAL, NAME

MAX_TYPE_NESTING = 200

_LANDMARK = re.compile(rb"""[^{}/"']*+(\{|\}|%b|%b|[/"']|\Z)""" % (COMMENT, LITERAL))
_TYPE_KEYWORD = rb"(?:class|interface|enum)\s+(?!instanceof\b)%b|record\s+%b\s*[(<]" % (NAME, NAME)
_TYPE_HEADER = re.compile(rb"(?<![\w$.\x80-\xff])(?:%b)" % _TYPE_KEYWORD)
_MAYBE_TYPE = re.compile(rb"class\s|interface\s|enum\s|record\s")
_NOT_CODE = re.compile(rb"%b|%b" % (COMMENT, LITERAL))
_LINE = re.compile(rb"\n([ \t\f]*)(\S)")
_INDENT = re.compile(rb"[ \t\f]*")
_OPEN, _CLOSE, _SLASH = b"{}/"


class TooDeepError(ValueError):
    pass


@dataclass(slots=True)
class Outline:
    text: bytes = b""
    starts: list[int] = field(default_factory=list)
    """Where each kept piece begins in `text`."""
    shifts: list[int] = field(default_factory=list)
    """What to add to an offset in that piece to reach the source."""
    comments: dict[int, int] = field(default_factory=dict)
    """The start of each comment between declarations, by its end."""

    def source_offset(self, offset: int) -> int:
        return offset + self.shifts[bisect_right(self.starts, offset) - 1]


def outline(source: bytes) -> Outline:
    marks = [match.span(1) for match in _LANDMARK.finditer(source) if match.start(1) < len(source)]
    closers, balanced = _pair_braces(source, marks)
    result = Outline()
    pieces: list[bytes] = []
    size = kept_from = header_from = 0
    open_types: list[int] = []

    def cut(start: int, end: int, filler: bytes) -> None:
        nonlocal size, kept_from
        result.starts.append(size)
        result.shifts.append(kept_from - size)
        pieces.append(source[kept_from:start] + filler)
        size += len(pieces[-1])
        kept_from = end

    index = 0
    while index < len(marks):
        start, end = marks[index]
        first = source[start]
        while first == _OPEN and not balanced and _is_left_open(open_types, _indent(source, start)):
            open_types.pop()
            cut(max(header_from, kept_from), max(header_from, kept_from), b"}")
        if first == _SLASH and end - start > 1:
            result.comments[end] = start
            cut(start, end, b" ")
        elif first == _CLOSE:
            if open_types and (balanced or _indent(source, start) <= open_types[-1]):
                open_types.pop()
            else:
                cut(start, end, b" ")
            header_from = end
        elif first == _OPEN and _opens_type(source, header_from, start):
            open_types.append(_indent(source, start))
            if len(open_types) > MAX_TYPE_NESTING:
                raise TooDeepError(f"types are nested more than {MAX_TYPE_NESTING} deep")
            header_from = end
        elif first == _OPEN:
            last = closers.get(index)
            block_end = marks[last][1] if balanced and last else _guess_end(source, marks, index, last)
            closed = last is not None and block_end == marks[last][1]
            if not (closed and _declares_type(source, start, block_end)):
                # The last byte stands for the closing brace, so that the declaration ends where the block does.
                cut(end, block_end, b"")
                kept_from = block_end - 1
                cut(kept_from, block_end, b"}")
            index = bisect_right(marks, (block_end, 0)) - 1
            if not _is_in_parentheses(source, block_end):
                header_from = block_end
        index += 1
    cut(len(source), len(source), b"}" * len(open_types))
    result.text = b"".join(pieces)
    return result


def _pair_braces(source: bytes, marks: list[tuple[int, int]]) -> tuple[dict[int, int], bool]:
    closers: dict[int, int] = {}
    stack: list[int] = []
    balanced = True
    for index, (start, _) in enumerate(marks):
        first = source[start]
        if first == _OPEN:
            stack.append(index)
        elif first == _CLOSE:
            if stack:
                closers[stack.pop()] = index
            else:
                balanced = False
    return closers, balanced and not stack


def _is_left_open(open_types: list[int], indent: int) -> bool:
    """Whether a member indented this far stands beside the innermost open type, not in it."""
    return len(open_types) > 1 and open_types[-2] < indent <= open_types[-1]


def _declares_type(source: bytes, start: int, end: int) -> bool:
    return bool(_MAYBE_TYPE.search(source, start, end) and _TYPE_HEADER.search(_code(source, start, end)))


def _opens_type(source: bytes, header_from: int, brace: int) -> bool:
    if not _MAYBE_TYPE.search(source, header_from, brace):
        return False
    header = _code(source, header_from, brace).rpartition(b";")[2]
    return bool(_TYPE_HEADER.search(header)) and header.count(b"(") <= header.count(b")")


def _is_in_parentheses(source: bytes, block_end: int) -> bool:
    """True after the braces of `@Names({"a"})`, which may stand in the middle of a record's header."""
    return source[block_end : block_end + 1] == b")" and source[block_end + 1 : block_end + 2] != b";"


def _code(source: bytes, start: int, end: int) -> bytes:
    return _NOT_CODE.sub(b" ", source[start:end])


def _indent(source: bytes, offset: int) -> int:
    """The indentation of the declaration that the brace at `offset` belongs to."""
    line_start = source.rfind(b"\n", 0, offset) + 1
    while line_start and _continues_header(source, line_start, offset):
        line_start = source.rfind(b"\n", 0, line_start - 1) + 1
    match = _INDENT.match(source, line_start)
    return len(match[0].expandtabs(4)) if match else 0


def _continues_header(source: bytes, line_start: int, brace: int) -> bool:
    before = source[line_start:brace].lstrip()
    return before.count(b")") > before.count(b"(") or before.startswith((b"throws", b"extends", b"implements"))


def _guess_end(source: bytes, marks: list[tuple[int, int]], index: int, closer: int | None) -> int:
    """Where a block ends in a file whose braces do not balance: people indent as they type."""
    opening = marks[index][0]
    indent = _indent(source, opening)
    if closer is not None and source.find(b"\n", opening, marks[closer][0]) < 0:
        return marks[closer][1]
    end = len(source)
    for line in _LINE.finditer(source, opening):
        width = len(line[1].expandtabs(4))
        mark_start, mark_end = marks[bisect_right(marks, (line.start(), len(source))) - 1]
        if width > indent or mark_start < line.start() < mark_end or source.startswith(b"\n//", line.start()):
            continue
        if width == indent and line[2] == b"}":
            return line.end()
        end = line.start()
        break
    return opening + len(source[opening:end].rstrip())
