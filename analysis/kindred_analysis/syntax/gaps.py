"""Hides from the parser the few parts of Java that its grammar lacks. Offsets stay as they are."""

import re

from kindred_analysis.syntax.lexicon import code_only

_UNKNOWN = re.compile(
    rb"""\b(?:
        (?P<name> when ) (?= \s*+ (?: [),;:=.\[&|?<>*/%^] | != | -> | instanceof\b ) )  # A variable, not a guard.
      | import \s++ (?P<module> module ) (?= \s++ \w )
      | case \s++ (?P<modifiers> (?: (?: final \b | @ [\w.]++ \s*+ (?: \( [^()]*+ \) )? ) \s*+ )++ )
      | _ (?P<alternatives> (?: \s*+ , \s*+ [\w.]++ \s++ _ ){1,99}+ ) (?= \s*+ (?: -> | : | when\b ) )
      | (?: case | instanceof ) \s++ (?P<qualifier> (?: \w++ \s*+ \. \s*+ )++ ) (?= \w++ \s*+ \( )  # A record pattern.
    )
    | [(,] \s*+ (?P<nested> (?: \w++ \s*+ \. \s*+ )++ ) (?= [A-Z]\w*+ \s*+ \( )
    | (?P<annotation> @ \w++ (?: \. \w++ )*+ ) (?= \s*+ \.\.\. )
    """,
    re.VERBOSE,
)


def without_gaps(text: bytes) -> bytes:
    """What is blanked out says nothing about what the code does."""
    masked = bytearray(text.replace(b"\0", b" "))
    for match in _UNKNOWN.finditer(code_only(text)):
        start, end = match.span(match.lastgroup or 0)
        masked[start:end] = (b"_" if match["name"] else b" ") * (end - start)
    return bytes(masked)
