"""What is known about a Java file once it is parsed."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

Kind: TypeAlias = Literal["class", "interface", "enum", "record", "annotation", "method", "constructor"]
Level: TypeAlias = Literal["type", "method"]
Access: TypeAlias = Literal["private", "package", "protected", "public"]

ACCESS_ORDER: tuple[Access, ...] = ("private", "package", "protected", "public")

_CONSTANT_NAME = re.compile(rb"[A-Z][A-Z\d_]+")


class Unit(Struct, frozen=True, array_like=True, gc=False):
    """A named type, or a method or constructor of one. Offsets count bytes of its file's `text`."""

    kind: Kind
    name: str
    symbol: str
    parent: int
    """Index of the enclosing unit in the file, or -1."""
    access: Access
    """The narrowest of its own access and that of everything around it."""
    modifiers: tuple[str, ...]
    """Keywords, and annotations by simple name: `("public", "@Override")`."""
    type_parameters: tuple[str, ...]
    parameters: tuple[str, ...]
    """Parameter types as written, without white space."""
    returns: str
    supertypes: tuple[str, ...]
    """Simple names."""
    doc_start: int
    """Where the comment just above begins; `start` if there is none."""
    start: int
    name_start: int
    body_start: int
    """The opening brace; `end` if there is no body."""
    end: int
    line: int
    """The line of the name, from 1."""
    start_line: int
    end_line: int

    @property
    def level(self) -> Level:
        return "method" if self.kind in ("method", "constructor") else "type"

    @property
    def has_body(self) -> bool:
        return self.body_start < self.end


class JavaFile(Struct, frozen=True, array_like=True, gc=False):
    """`text` is UTF-8 with LF line ends, however the file was saved. `units` are in source order."""

    path: str
    text: bytes
    digest: int
    """Of `text`."""
    package: str
    imports: tuple[str, ...]
    units: tuple[Unit, ...]
    constants: dict[bytes, tuple[int, int]]
    """Where each static final field's initial value stands."""

    def code(self, unit: Unit) -> bytes:
        return self.text[unit.start : unit.end]

    def documented_code(self, unit: Unit) -> bytes:
        return self.text[unit.doc_start : unit.end]

    def header(self, unit: Unit) -> bytes:
        return self.text[unit.start : unit.body_start]

    def body(self, unit: Unit) -> bytes:
        return self.text[unit.body_start : unit.end]

    def doc(self, unit: Unit) -> bytes:
        return self.text[unit.doc_start : unit.start]

    def value_of(self, constant: bytes) -> bytes:
        """As written; empty if the file has no such constant."""
        start, end = self.constants.get(constant, (0, 0))
        return self.text[start:end]

    def constants_in(self, code: bytes) -> dict[bytes, bytes]:
        """The values of the file's constants that `code` names, in order of name."""
        names = self.constants.keys() & _CONSTANT_NAME.findall(code) if self.constants else ()
        return {name: self.value_of(name) for name in sorted(names)}

    def enclosing(self, unit: Unit) -> Iterator[Unit]:
        """The units around `unit`, innermost first."""
        while unit.parent >= 0:
            unit = self.units[unit.parent]
            yield unit

    def unit_at(self, line: int) -> Unit | None:
        """The innermost unit on a line. One whose name stands there wins over one that ends there."""
        around = [unit for unit in self.units if unit.start_line <= line <= unit.end_line]
        named = [unit for unit in around if unit.line == line]
        return (named or around)[-1] if around else None

    def main_type(self) -> Unit | None:
        """The public top-level type, else the largest."""
        top_level = (unit for unit in self.units if unit.parent < 0 and unit.level == "type")
        return max(top_level, key=lambda unit: (unit.access == "public", unit.end - unit.start), default=None)


Files: TypeAlias = Mapping[str, JavaFile]
"""A snapshot of a workspace by path. It is replaced, never changed, so any thread may keep one."""
