"""What keeps any text from costing minutes or gigabytes. docs/settings.md states the limits."""

import math
import re
from itertools import accumulate, islice
from time import monotonic, thread_time

from kindred_analysis.syntax.lexicon import code_only

MAX_TYPE_NESTING = 200
MAX_BLOCK_NESTING = 20_000
MAX_PIECES = 200_000
"""Comments and blocks outside other blocks, in text with errors. A class file holds 65,535 methods at most."""
MAX_TOKENS = 1_000_000
MAX_OPEN_ANGLES = 200

_ROUND_SECONDS = 0.00015
"""Of CPU time, for a hundred of the parser's steps: ten times what sound text needs."""
_BURST_SECONDS = 0.3
_GLANCE_SECONDS = 0.02
_TOKEN = re.compile(rb"[\w\x80-\xff]+|\S")
_NO_ANGLES = re.compile(rb"<(?:<|\s*+\d)")
_IN_NO_TYPE = b";{}=|&+-*/!"
_ENDS_OF_TYPES = bytes.maketrans(_IN_NO_TYPE, b";" * len(_IN_NO_TYPE))
_NEITHER = bytes(set(range(256)) - set(b"<>" + _IN_NO_TYPE))


class LimitError(ValueError):
    """The text is past one of the limits. The message says which."""


def check_limits(text: bytes) -> None:
    """Those that can be told without parsing."""
    if len(text) > MAX_TOKENS and any(islice(_TOKEN.finditer(code_only(text)), MAX_TOKENS, None)):
        raise LimitError(f"more than {MAX_TOKENS:,} tokens")
    if text.count(b"<") > MAX_OPEN_ANGLES and _has_open_angles(code_only(text)):
        raise LimitError(f"more than {MAX_OPEN_ANGLES} `<` are open at once")


def _has_open_angles(text: bytes) -> bool:
    """Each may open type arguments or compare. An error after many makes the parser try them all, in a single step."""
    code = _NO_ANGLES.sub(b";", text.replace(b"->", b""))
    return any(
        max(accumulate(stretch, lambda depth, angle: depth + 1 if angle == ord("<") else max(depth - 1, 0), initial=0))
        > MAX_OPEN_ANGLES
        for stretch in code.translate(_ENDS_OF_TYPES, _NEITHER).split(b";")
        if len(stretch) > MAX_OPEN_ANGLES
    )


class ParserBudget:
    """For one file. Recovering from some errors takes the parser quadratic time in a linear number of steps, so only
    a clock can tell. Sound text never comes near it, and a fast stretch saves up nothing for a slow one.
    """

    def __init__(self) -> None:
        self._due = math.inf
        self._next_glance = monotonic() + _GLANCE_SECONDS

    def is_spent(self, offset: int, has_error: bool) -> bool:
        """The parser calls this after every hundred steps."""
        self._due += _ROUND_SECONDS
        if monotonic() < self._next_glance:  # Reading the CPU's clock is a system call.
            return False
        now, self._next_glance = thread_time(), monotonic() + _GLANCE_SECONDS
        self._due = min(self._due, now + _BURST_SECONDS)
        return now > self._due
