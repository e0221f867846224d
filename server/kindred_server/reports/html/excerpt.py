"""A member's source, cut into styled pieces. The page makes a text node of each, so none is ever markup."""

from collections.abc import Collection
from itertools import groupby
from textwrap import dedent

from rapidfuzz.distance import Indel

from kindred_analysis.features.words import stem, stems
from kindred_analysis.members import Member
from kindred_analysis.syntax.lexicon import KEYWORDS, TOKEN
from kindred_server.reports.text import printable

MAX_LINES = 400
_MAX_CHARACTERS = 40_000


class Excerpt:
    def __init__(self, member: Member, source: str) -> None:
        lines = source.split("\n", member.end_line)[member.start_line - 1 : member.end_line]
        whole = dedent("\n".join(lines).expandtabs(4))
        shown = "\n".join(whole[:_MAX_CHARACTERS].split("\n")[:MAX_LINES])
        self.is_cut = len(shown) < len(whole)
        parts = [part.decode() for part in _parts(shown.encode())]
        self._gaps, self._tokens = parts[::2], parts[1::2]

    def pieces(self, terms: Collection[str], reference: "Excerpt | None") -> list[str]:
        """CSS classes and text in turn. With a `reference`, the tokens that it lacks are marked."""
        edits = Indel.editops(reference._tokens, self._tokens) if reference else ()
        differing = {edit.dest_pos for edit in edits if edit.tag == "insert"}
        roots = {stem(term) for term in terms}
        styles = {token: _style(token, terms, roots) for token in set(self._tokens)}
        styled = []
        for position, (gap, token) in enumerate(zip(self._gaps, self._tokens, strict=True)):
            is_marked = position in differing and styles[token] != "comment"
            styled += [("", gap), (styles[token] + " differs" * is_marked, token)]
        pieces = []
        for style, run in groupby((piece for piece in styled if piece[1]), key=lambda piece: piece[0].strip()):
            pieces += [style, "\n".join(map(printable, "".join(text for _, text in run).split("\n")))]
        return pieces


def _parts(code: bytes) -> list[bytes]:
    return [part for token in TOKEN.finditer(code) for part in (code[token.start() : token.start(1)], token[1])]


def _style(token: str, terms: Collection[str], roots: set[str]) -> str:
    if token.startswith(("//", "/*")):
        return "comment"
    if token.encode() in KEYWORDS:
        return "keyword"
    is_literal = token[0] in "\"'0123456789"
    shared = token in terms or (not is_literal and not roots.isdisjoint(stems(token)))
    return ("literal" if is_literal else "type" if token[0].isupper() else "") + " shared" * shared
