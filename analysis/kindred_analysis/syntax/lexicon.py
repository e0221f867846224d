"""Java's tokens, as patterns over UTF-8 bytes. A literal or comment that is still being typed matches too."""

import re

NAME = rb"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*+"
COMMENT = rb"//[^\n]*+|/\*[^*]*+(?:\*++[^*/][^*]*+)*+\**+/?"
LITERAL = (
    # The look-behinds keep an escaped quote from starting a search of its own, which would take quadratic time.
    rb'"(?<!\\")""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"""'
    rb'|"(?:[^"\\\n]++|\\.)*+"?'
    rb"|'(?<!\\')(?:[^'\\\n]++|\\.)*+'"
)
NUMBER = rb"\d[\w.]*+(?:(?<=[eE])[+-]\d++\w?)?|\.\d\w*+"
# A lone `>` closes type arguments, so a right shift is two tokens.
OPERATOR = rb"\+\+|--|&&|\|\||->|::|\.\.\.|<<=?|[-+*/%&|^!=<>]=|\S"

TOKEN = re.compile(rb"\s*+(%b|[(),;{}\[\]]|%b|%b|%b|%b)" % (NAME, COMMENT, LITERAL, NUMBER, OPERATOR))

PRIMITIVES = frozenset(b"boolean byte char double float int long short void var".split())
MODIFIERS = frozenset(b"abstract final native private protected public static strictfp transient volatile".split())
TYPE_KEYWORDS = frozenset(b"class enum interface".split())
KEYWORDS = (
    PRIMITIVES
    | MODIFIERS
    | TYPE_KEYWORDS
    | frozenset(
        b"""assert break case catch continue default do else extends false finally for if implements import
        instanceof new null package return super switch synchronized this throw throws true try while""".split()
    )
)
