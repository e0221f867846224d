"""What stands at a position in a document."""

import re
from dataclasses import dataclass
from os.path import commonpath

from lsprotocol import types

from kindred_analysis.members import Member
from kindred_analysis.semantics.type_names import meanings_of
from kindred_analysis.syntax.declarations import Files, JavaFile, Unit
from kindred_server.lsp.positions import line_span
from kindred_server.lsp.view import Occurrence, View

_NAME = re.compile(r"[\w$]+")
_QUALIFIER = re.compile(r"(?<![\w$.])(?:[\w$]+\.)+$")
_MAX_QUALIFIER = 300


@dataclass(frozen=True, slots=True)
class Cursor:
    view: View
    file: JavaFile
    line: int
    """From 1."""
    text: str
    """Of that line."""
    column: int

    @classmethod
    def at(cls, view: View, name: str, position: types.Position) -> "Cursor":
        file = view.files[name]
        source = view.documents[name].text if name in view.documents else file.text.decode()
        start, end = line_span(source, position.line)
        text = source[start:end].removeprefix("\ufeff")
        column = max(view.positions.offset(source, position) - (end - len(text)), 0)
        return cls(view, file, position.line + 1, text, column)

    def unit(self) -> Unit | None:
        """The innermost one. A comment above a declaration counts as part of it."""
        before = self.file.text.split(b"\n", self.line - 1)
        offset = len(self.file.text) - len(before[-1]) + len(self.text[: self.column].encode(errors="replace"))
        on_line = self.file.unit_at(self.line)
        around = [unit for unit in self.file.units if unit.doc_start <= offset < unit.end]
        if around and (on_line is None or around[-1].start >= on_line.start or around[-1].line == self.line):
            return around[-1]
        return on_line

    def occurrences(self) -> list[Occurrence]:
        """Those of the innermost declaration that has any."""
        around = [found for found in self.view.shown_in(self.file.path) if self._is_in(found[1])]
        return [found for found in around if found[1] == around[-1][1]]

    def word(self) -> re.Match[str] | None:
        return next((word for word in _NAME.finditer(self.text) if word.start() <= self.column < word.end()), None)

    def named_type(self) -> tuple[JavaFile, Unit] | None:
        """The workspace's type that the name here declares or stands for, by Java's order of scopes."""
        word = self.word()
        if word is None:
            return None
        qualifier = _QUALIFIER.search(self.text[max(word.start() - _MAX_QUALIFIER, 0) : word.start()])
        name = (qualifier[0] if qualifier else "") + word[0]
        return _type_among(meanings_of(self.file, self.unit(), name), self.file, self.view.files)

    def _is_in(self, member: Member) -> bool:
        return member.start_line <= self.line <= member.end_line


def _type_among(symbols: list[str], user: JavaFile, files: Files) -> tuple[JavaFile, Unit] | None:
    """Where several modules declare the symbol, the one whose path is closest to the user's."""
    packages = {"", *(symbol[: dot.start()] for symbol in symbols for dot in re.finditer(r"\.", symbol))}
    simple_name = symbols[-1].rpartition(".")[2]
    found = [
        (file, unit)
        for file in files.values()
        if file.package in packages
        for unit in file.units
        if unit.name == simple_name and unit.symbol in symbols
    ]
    return min(
        found, key=lambda it: (symbols.index(it[1].symbol), -len(commonpath([it[0].path, user.path]))), default=None
    )
