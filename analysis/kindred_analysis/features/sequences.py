"""A body as a string with one byte for each token that matters, for alignment with another."""

from itertools import pairwise, repeat

import numpy as np

from kindred_analysis.features.counts import token_codes
from kindred_analysis.syntax.tokens import CALLS, Role, Tokens

NAMED = (*CALLS, Role.TYPE, Role.CONSTANT, Role.MEMBER)
"""What keeps its name when a method is copied."""

_SIGNIFICANT = b"""boolean byte char double float int long short void var class assert break case catch continue default
    do else extends false finally for if instanceof new null return super switch synchronized throw true try while
    yield [ = < > ! ~ ? : + - * / % & | ^ ++ -- && || -> :: << >> >>> <<= >>= >>>=
    += -= *= /= %= &= |= ^= != <= >= =="""
_SYNTAX = {spelling: len(Role) + index for index, spelling in enumerate(_SIGNIFICANT.split())}
_FIRST_NAME = len(Role) + len(_SYNTAX)
_MAX_LENGTH = 4000


def sequences(body: Tokens, verbatim: tuple[Role, ...]) -> list[bytes]:
    """Brackets and separators are left out: they differ with style, and make any two methods look alike."""
    texts = body.spellings.texts
    syntax = np.fromiter(map(_SYNTAX.get, texts, repeat(0)), np.uint32, len(texts))
    kept = body.where((body.roles != Role.SYNTAX) | (syntax.take(body.ids) > 0))
    codes = token_codes(kept, verbatim)
    codes = np.where(kept.having(verbatim), _FIRST_NAME + codes % (256 - _FIRST_NAME), codes)
    text = np.where(kept.roles == Role.SYNTAX, syntax.take(kept.ids), codes).astype(np.uint8).tobytes()
    bounds = pairwise([0, *np.cumsum(kept.per_piece()).tolist()])
    return [text[start : min(end, start + _MAX_LENGTH)] for start, end in bounds]
