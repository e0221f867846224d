"""Tells an edit that is sure to be followed by another. Analysing it would make warnings blink."""

import re

from kindred_analysis.syntax.lexicon import COMMENT, LITERAL
from kindred_server.lsp.inbox import EditorState
from kindred_server.lsp.view import View, locate

_NOT_CODE = re.compile(rb"(%b|%b)" % (COMMENT, LITERAL))
_REOPENED = re.compile(rb"\n[ \t]*/\*")


def is_half_typed(before: EditorState, after: EditorState, views: list[View]) -> bool:
    """True if all that happened is that a block or comment was left open in a file that has findings."""
    if (before.roots, before.options, before.documents.keys()) != (after.roots, after.options, after.documents.keys()):
        return False
    edits = [(old, after.documents[uri]) for uri, old in before.documents.items() if after.documents[uri] is not old]
    return bool(edits) and all(
        _has_findings(views, old.uri) and not _is_balanced(new.text) and _is_balanced(old.text) for old, new in edits
    )


def _has_findings(views: list[View], uri: str) -> bool:
    found = locate(views, uri)
    return bool(found and found[1] in found[0].occurrences)


def _is_balanced(text: str) -> bool:
    """An open comment shows too: it swallows a brace, or else the start of the next comment."""
    parts = _NOT_CODE.split(text.encode(errors="replace"))
    code, comments = b"".join(parts[::2]), b"".join(part for part in parts[1::2] if part.startswith(b"/*"))
    return code.count(b"{") == code.count(b"}") and not _REOPENED.search(comments)
