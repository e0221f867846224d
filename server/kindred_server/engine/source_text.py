"""Turns a workspace's Java into text, and refuses a text whose wrong encoding could hide code."""

import re

from kindred_server.system.decoding import UnreadableError, check_size, decode_with_certainty

ENCODING_REMEDY = "Name the right one with `encoding` in kindred.toml, or save as UTF-8"

_COMMENT_OR_LITERAL = re.compile(
    r'//[^\r\n]*+|/\*.*?(?:\*/|\Z)|"""(?:[^"\\]|\\.|"(?!""))*+"""'
    r"""|"(?<!\\")(?:[^"\\\r\n]|\\.)*+"|'(?<!\\')(?:[^'\\\r\n]|\\.)*+'""",
    re.DOTALL,
)
_DEBRIS = re.compile(r"""["']|[^\0-\x7f\w]|[^\0-\x7f][\\{}]""")
"""What no Java has outside those: a quote that pairs with none, a sign that no name can hold, or half a character."""


def source_text(content: bytes | str, encoding: str | None) -> tuple[str, bool]:
    """Also tells whether the text is a guess, in which names and literals may be spelled wrongly."""
    check_size(len(content))
    if isinstance(content, str):
        return content, False
    text, is_exact = decode_with_certainty(content, encoding)
    # In Shift-JIS, GBK and Big5 a character may end in the byte of a backslash, which then escapes a closing quote.
    if not is_exact and _DEBRIS.search(_COMMENT_OR_LITERAL.sub("", text)):
        raise UnreadableError(f"its encoding is not {encoding or 'UTF-8 or Windows-1252'}. {ENCODING_REMEDY}")
    return text, not is_exact and encoding is None
