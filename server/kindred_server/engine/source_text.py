"""Turns a workspace's Java into text, and refuses a text whose wrong encoding could hide code."""

import re

from kindred_server.system.decoding import UnreadableError, check_size, decode_with_certainty

ENCODING_REMEDY = "Name the right one with `encoding` in kindred.toml, or save as UTF-8"

_COMMENT_OR_LITERAL = re.compile(
    r'//[^\r\n]*+|/\*.*?(?:\*/|\Z)|"""(?:[^"\\]|\\.|"(?!""))*+"""'
    r"""|"(?<!\\")(?:[^"\\\r\n]|\\.)*+"|'(?<!\\')(?:[^'\\\r\n]|\\.)*+'""",
    re.DOTALL,
)
_DEBRIS = re.compile(r"""["']|[^\0-\x7f\w€£]|[^\0-\x7f]\\""")
"""What no Java has outside those: a quote that pairs with none, a sign that no name can hold, or half a character."""
_BRACE_AS_HALF = re.compile(r"[^\0-\x7f][{}]")
_BACKSLASH_AS_HALF = re.compile(r"""[^\0-\x7f]\\["']""")


def source_text(content: bytes | str, encoding: str | None) -> tuple[str, bool]:
    """Also tells whether the text is a guess, in which names and literals may be spelled wrongly."""
    check_size(len(content))
    if isinstance(content, str):
        return content, False
    text, is_exact = decode_with_certainty(content, encoding)
    # In Shift-JIS, GBK and Big5 a character may end in the byte of a backslash, which then escapes a closing quote.
    # Any bytes are valid Latin-1, so a build file that wrongly states it shows only in this way.
    is_doubtful = not is_exact or (encoding not in (None, "utf-8") and _BACKSLASH_AS_HALF.search(text))
    if is_doubtful and _is_broken(_COMMENT_OR_LITERAL.sub("", text)):
        expected = f"{encoding}, as the settings or a build file state" if encoding else "UTF-8 or Windows-1252"
        raise UnreadableError(f"its encoding is not {expected}. {ENCODING_REMEDY}")
    return text, not is_exact and encoding is None


def _is_broken(code: str) -> bool:
    return bool(_DEBRIS.search(code) or (code.count("{") != code.count("}") and _BRACE_AS_HALF.search(code)))
