"""Reads the prose of a doc comment."""

import html
import re
from functools import lru_cache

_MARGIN = re.compile(r"^[^\S\n]*+(?:/\*+|///?|\*+(?!/))|\*{1,200}+/\s*$", re.MULTILINE)
_BLOCK_TAG = re.compile(r"^[^\S\n]*+@\w", re.MULTILINE)
_TAG = re.compile(rb"^[ \t/*]*+(@\w++)", re.MULTILINE)
_INLINE_TAG = re.compile(r"\{@(\w++)\s*+#?([^{}]*+)\}")
_ELEMENT = re.compile(r"</?[a-zA-Z][^<>]*>")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)\.(?:\s|$)")
_MARKUP = re.compile(rb"</?[a-zA-Z][^<>]*>|@(?:author|since|version|see)\b[^\n]*|@\w+|&\w+;")
_MAX_BYTES = 1500
"""What comes later is detail."""


def has_tag(doc: bytes, *tags: bytes) -> bool:
    """A tag opens a line of a doc comment. Elsewhere, and in other comments, it is only a word."""
    return (
        any(tag in doc for tag in tags)
        and doc.startswith((b"/**", b"///"))
        and not set(tags).isdisjoint(_TAG.findall(doc))
    )


def prose(doc: bytes) -> str:
    """Good for counting words only."""
    return _MARKUP.sub(b" ", doc[:_MAX_BYTES]).decode(errors="replace")


@lru_cache(maxsize=1 << 12)
def first_sentence(doc: bytes) -> str:
    """Without markup, and never past the first block tag."""
    text = _BLOCK_TAG.split(_MARGIN.sub("", doc[:_MAX_BYTES].decode(errors="replace")), maxsplit=1)[0]
    text = " ".join(html.unescape(_INLINE_TAG.sub(r"\2", _ELEMENT.sub(" ", text))).split())
    end = _SENTENCE_END.search(text)
    return text[: end.start() + 1] if end else text
