"""A body as a string with one byte for each token that matters, for alignment with another."""

from itertools import repeat

import numpy as np

from kindred_analysis.features.counts import token_codes
from kindred_analysis.features.tokens import Role, Tokens
from kindred_analysis.syntax.lexicon import KEYWORDS

_OPERATORS = b"[ = < > ! ~ ? : + - * / % & | ^ ++ -- && || -> :: << <<= += -= *= /= %= &= |= ^= != <= >= =="
_SYNTAX = {
    spelling: len(Role) + index for index, spelling in enumerate(sorted(KEYWORDS - {b"this"} | set(_OPERATORS.split())))
}
_FIRST_NAME = len(Role) + len(_SYNTAX)
_MAX_LENGTH = 4000


def traces(body: Tokens, verbatim: tuple[Role, ...]) -> list[bytes]:
    """Brackets and separators are left out: they differ with style, and make any two methods look alike."""
    syntax = np.fromiter(map(_SYNTAX.get, body.spellings, repeat(0)), np.uint32, len(body.spellings))
    kept = body.where((body.roles != Role.SYNTAX) | (syntax.take(body.ids) > 0))
    codes = token_codes(kept, verbatim)
    codes = np.where(kept.having(verbatim), _FIRST_NAME + codes % (256 - _FIRST_NAME), codes)
    text = np.where(kept.roles == Role.SYNTAX, syntax.take(kept.ids), codes).astype(np.uint8).tobytes()
    ends = np.cumsum(kept.per_fragment()).tolist()
    return [text[start : min(end, start + _MAX_LENGTH)] for start, end in zip([0, *ends], ends, strict=False)]
