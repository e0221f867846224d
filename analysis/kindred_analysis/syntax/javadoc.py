"""Reads the prose of a doc comment."""

import html
import re

_MARGIN = re.compile(r"^[^\S\n]*+(?:/\*+|///?|\*+(?!/))|\*{1,200}+/\s*$", re.MULTILINE)
_BLOCK_TAG = re.compile(r"^[^\S\n]*+@\w", re.MULTILINE)
_INLINE_TAG = re.compile(r"\{@(\w++)\s*+#?([^{}]*+)\}")
_ELEMENT = re.compile(r"</?[a-zA-Z][^<>]*>")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)\.(?:\s|$)")


def description(doc: bytes) -> str:
    """The text before the first block tag, without markup."""
    text = _BLOCK_TAG.split(_MARGIN.sub("", doc.decode(errors="replace")), maxsplit=1)[0]
    return " ".join(html.unescape(_INLINE_TAG.sub(r"\2", _ELEMENT.sub(" ", text))).split())


def first_sentence(doc: bytes) -> str:
    text = description(doc)
    end = _SENTENCE_END.search(text)
    return text[: end.start() + 1] if end else text
