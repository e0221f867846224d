"""The commands' names and arguments. Lenses and code actions refer to them; `answers` runs them."""

from typing import Annotated

from lsprotocol import types
from msgspec import Meta, Struct

from kindred_analysis.findings import Finding

SIMILAR = "kindred.similar"
EXPLAIN = "kindred.explain"
SEARCH = "kindred.search"
FINDINGS = "kindred.findings"
TOPICS = "kindred.topics"
TOPIC = "kindred.topic"
OTHERS = "kindred.others"
EXISTING = "kindred.existing"
COMPARE = "kindred.compare"
DISMISS = "kindred.dismiss"
TUNE = "kindred.tune"
CANCEL = "kindred.cancel"

_Index = Annotated[int, Meta(ge=0, lt=2**31)]


class Position(Struct):
    line: _Index
    character: _Index


class DocumentPosition(Struct):
    uri: str
    position: Position
    finding: str | None = None
    """Its id, for a declaration that is in several."""


class SearchText(Struct):
    text: str


def command(title: str, name: str, uri: str, at: types.Position, finding: Finding | None = None) -> types.Command:
    place = {"uri": uri, "position": {"line": at.line, "character": at.character}}
    return types.Command(title=title, command=name, arguments=[place | ({"finding": finding.id} if finding else {})])
