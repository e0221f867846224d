"""Reduces text with errors to its declarations' headers.

Comments and the insides of code blocks are cut, so that neither a half-typed statement nor syntax newer than the
grammar can cost a declaration.
"""

import re
from dataclasses import dataclass, field
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.syntax.lexicon import COMMENT, LITERAL, NAME, code_only
from kindred_analysis.syntax.limits import MAX_BLOCK_NESTING, MAX_PIECES, MAX_TYPE_NESTING, LimitError

MAX_HEADER_BYTES = 10_000
"""How far a header is followed. Without a bound, damaged text would be searched again from each of its braces."""

_PLAIN = rb"""[^{}/"']++|%b|%b|[/"']""" % (COMMENT, LITERAL)
_LANDMARK = re.compile(rb"""[^{}/"']*+(\{|\}|%b|%b|[/"']|\Z)""" % (COMMENT, LITERAL))
# Blocks nested this deep are passed in one step; `_block_end` counts the braces of deeper ones.
_TO_BRACE = re.compile(reduce(lambda inner, _: rb"(?:%b|\{%b\})*+" % (_PLAIN, inner), range(3), rb"(?:%b)*+" % _PLAIN))
_TYPE_KEYWORD = rb"(?:class|interface|enum)\s+(?!instanceof\b)%b|record\s+%b\s*[(<]" % (NAME, NAME)
_TYPE_HEADER = re.compile(rb"(?<![\w$.\x80-\xff])(?:%b)" % _TYPE_KEYWORD)
_LINE = re.compile(rb"%b|%b|\n([ \t\f]*+)(?=(\S))" % (COMMENT, LITERAL))
_INDENT = re.compile(rb"[ \t\f]*")
_OPEN, _CLOSE, _SLASH = b"{}/"


@dataclass(slots=True)
class Outline:
    text: bytes = b""
    starts: list[int] = field(default_factory=list)
    """Where each kept piece begins in `text`."""
    shifts: list[int] = field(default_factory=list)
    """What to add to an offset in that piece to reach the source."""
    comments: dict[int, int] = field(default_factory=dict)
    """The start of each comment between declarations, by its end."""
    blocks: dict[int, int] = field(default_factory=dict)
    """The end of each block that was emptied, by its start."""
    balanced: bool = True

    def source_offsets(self, offsets: NDArray[np.int32]) -> NDArray[np.int32]:
        return offsets + np.array(self.shifts, np.int32)[np.searchsorted(self.starts, offsets, side="right") - 1]


def outline(source: bytes) -> Outline:
    result = _outline(source, by_indentation=False)
    return result if result.balanced else _outline(source, by_indentation=True)


def _outline(source: bytes, *, by_indentation: bool) -> Outline:
    """Where braces do not balance, indentation says what was meant: people indent as they type."""
    result = Outline()
    pieces: list[bytes] = []
    size = kept_from = header_from = opened_from = end = 0
    open_types: list[int] = []

    def cut(start: int, end: int, filler: bytes) -> None:
        nonlocal size, kept_from
        if len(pieces) > MAX_PIECES:
            raise LimitError(f"more than {MAX_PIECES:,} blocks and comments outside method bodies")
        result.starts.append(size)
        result.shifts.append(kept_from - size)
        pieces.append(source[kept_from:start] + filler)
        size += len(pieces[-1])
        kept_from = end

    while (landmark := _LANDMARK.match(source, end)) and landmark.start(1) < len(source):
        start, end = landmark.span(1)
        first = source[start]
        if first == _SLASH and end - start > 1:
            result.comments[end] = start
            before = source[max(header_from, kept_from) : start].rstrip()
            if before.endswith(b";") or (not before and header_from >= kept_from):
                header_from = end  # No header has begun, so this comment need not be searched for a keyword.
            cut(start, end, b" ")
        elif first == _CLOSE:
            if open_types and not (by_indentation and _indent(source, opened_from, start) > open_types[-1]):
                open_types.pop()
            else:
                result.balanced = False
                cut(start, end, b" ")
            header_from = opened_from = end
        elif first == _OPEN:
            opened_from = header_from  # A closing brace on this line belongs to this header too.
            indent = _indent(source, header_from, start) if by_indentation else 0
            while _is_left_open(open_types, indent):
                open_types.pop()
                cut(max(header_from, kept_from), max(header_from, kept_from), b"}")
            if _opens_type(source, header_from, start):
                open_types.append(indent)
                if len(open_types) > MAX_TYPE_NESTING:
                    raise LimitError(f"types are nested more than {MAX_TYPE_NESTING} deep")
            else:
                closed_at = None if by_indentation else _block_end(source, end, len(source))
                result.balanced &= closed_at is not None
                end = closed_at or (_guess_end(source, start, indent) if by_indentation else len(source))
                result.blocks[start] = end
                cut(start + 1, end - 1, b"")
                if closed_at is None:
                    cut(end - 1, end, b"}")  # The block's last byte stands for its closing brace.
                if _is_in_type_header(source, header_from, start):
                    continue
            header_from = end
    result.balanced &= not open_types
    cut(len(source), len(source), b"}" * len(open_types))
    result.text = b"".join(pieces)
    return result


def _block_end(source: bytes, position: int, limit: int) -> int | None:
    """Just past the brace that closes the block which is open at `position`."""
    depth = 1
    while depth and (skipped := _TO_BRACE.match(source, position, limit)) and skipped.end() < limit:
        position = skipped.end() + 1
        depth += 1 if source[position - 1] == _OPEN else -1
        if depth > MAX_BLOCK_NESTING:
            raise LimitError(f"braces are nested more than {MAX_BLOCK_NESTING:,} deep")
    return None if depth else position


def _is_left_open(open_types: list[int], indent: int) -> bool:
    """Whether a member indented this far stands beside the innermost open type, not in it."""
    return len(open_types) > 1 and open_types[-2] < indent <= open_types[-1]


def _has_type_keyword(text: bytes) -> bool:
    return b"class" in text or b"interface" in text or b"enum" in text or b"record" in text


def _opens_type(source: bytes, header_from: int, brace: int) -> bool:
    header = _type_header(source, header_from, brace)
    return bool(header) and header.count(b"(") <= header.count(b")")


def _is_in_type_header(source: bytes, header_from: int, brace: int) -> bool:
    """True of the braces of `@Names({"a"})`, which may stand in the middle of a record's header."""
    is_near = brace - max(header_from, source.rfind(b";", header_from, brace)) < MAX_HEADER_BYTES
    return is_near and _type_header(source, header_from, brace).rstrip().endswith((b"(", b"="))


def _type_header(source: bytes, header_from: int, brace: int) -> bytes:
    """Empty if what stands before the brace declares no type."""
    if not _has_type_keyword(source[header_from:brace]):
        return b""
    header = code_only(source[header_from:brace]).rpartition(b";")[2]
    return header if _TYPE_HEADER.search(header) else b""


def _indent(source: bytes, header_from: int, brace: int) -> int:
    """The indentation of the declaration that a brace belongs to."""
    floor = max(brace - MAX_HEADER_BYTES, 0)
    line_start = source.rfind(b"\n", floor, brace) + 1
    while line_start > header_from and _continues_header(source, line_start, brace):
        line_start = source.rfind(b"\n", floor, line_start - 1) + 1
    match = _INDENT.match(source, line_start, line_start + MAX_HEADER_BYTES)
    return len(match[0].expandtabs(4)) if match else 0


def _continues_header(source: bytes, line_start: int, brace: int) -> bool:
    before = source[line_start:brace].lstrip()
    return before.count(b")") > before.count(b"(") or before.startswith((b"throws", b"extends", b"implements"))


def _guess_end(source: bytes, opening: int, indent: int) -> int:
    """A block ends on its own line, or before the next line that is no further indented than its header."""
    limit = min(opening + MAX_HEADER_BYTES, len(source))
    line_end = source.find(b"\n", opening, limit)
    if closed_at := _block_end(source, opening + 1, line_end if line_end >= 0 else limit):
        return closed_at
    end = len(source)
    for line in _LINE.finditer(source, opening):
        if line[2] and (width := len(line[1].expandtabs(4))) <= indent and line[2] != b"/":
            if width == indent and line[2] == b"}":
                return line.end() + 1
            end = line.start()
            break
    return min(opening + max(len(source[opening:end].rstrip()), 2), len(source))
