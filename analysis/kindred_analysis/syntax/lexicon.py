"""Patterns over UTF-8 bytes for text that has no tree yet. A literal or comment that is being typed matches too."""

import re

NAME = rb"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*+"
COMMENT = rb"//[^\n]*+|/\*[^*]*+(?:\*++[^*/][^*]*+)*+\**+/?"
LITERAL = (
    # The look-behinds keep an escaped quote from starting a search of its own, which would take quadratic time.
    rb'"(?<!\\")""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"""'
    rb'|"(?:[^"\\\n]++|\\.)*+"?'
    rb"|'(?<!\\')(?:[^'\\\n]++|\\.)*+'"
)
_NOT_CODE = re.compile(rb"%b|%b" % (COMMENT, LITERAL))
_BACKSLASH = ord("\\")
_ESCAPE = re.compile(rb"(?<!\\)\\u+([\da-fA-F]{4})")


def code_only(text: bytes) -> bytes:
    """With spaces for comments and literals. Offsets stay as they are."""
    return _NOT_CODE.sub(lambda match: b" " * len(match[0]), text)


def unescaped(spelling: bytes) -> bytes:
    """`pr\\u00fcfe` is `prüfe`. An escape of anything but a letter or a digit stays."""

    def letter(escape: re.Match[bytes]) -> bytes:
        character = chr(int(escape[1], 16))
        return character.encode() if character.isalnum() else escape[0]

    return _ESCAPE.sub(letter, spelling) if _BACKSLASH in spelling else spelling
