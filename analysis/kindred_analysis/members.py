"""How a declaration is shown to the outside, in a finding or in a ranking."""

from msgspec import Struct

from kindred_analysis.syntax.declarations import Access, JavaFile, Kind, Unit


class Member(Struct, frozen=True, gc=False):
    path: str
    name: str
    symbol: str
    kind: Kind
    signature: str
    access: Access
    line: int
    """The line of the name, from 1."""
    column: int
    """Characters before the name on that line."""
    start_line: int
    end_line: int
    is_in_anonymous_class: bool = False
    library: str | None = None
    summary: str = ""
    """The first sentence of a library member's javadoc."""

    @property
    def lines(self) -> int:
        return self.end_line - self.start_line + 1

    @property
    def short_symbol(self) -> str:
        """`Cart#total`: enough to recognise in a message."""
        return self.symbol.rpartition(".")[2]


class Match(Struct, frozen=True):
    """One row of a ranking."""

    member: Member
    score: float
    evidence: tuple[str, ...] = ()


def member_of(file: JavaFile, unit: Unit) -> Member:
    line_start = file.text.rfind(b"\n", 0, unit.name_start) + 1
    return Member(
        path=file.path,
        name=unit.name,
        symbol=unit.symbol,
        kind=unit.kind,
        signature=signature_of(unit),
        access=unit.access,
        line=unit.line,
        column=len(file.text[line_start : unit.name_start].decode()),
        start_line=unit.start_line,
        end_line=unit.end_line,
        is_in_anonymous_class=unit.is_in_anonymous_class,
    )


def signature_of(unit: Unit) -> str:
    if unit.level == "type":
        return f"{unit.kind} {unit.name}"
    static = "static " if unit.is_static else ""
    return static + f"{unit.returns} {unit.name}({', '.join(unit.parameters)})".lstrip()
