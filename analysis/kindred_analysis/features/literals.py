"""The values in code, in one spelling for each."""

import re
from functools import lru_cache

import numpy as np

from kindred_analysis.features.counts import Family, Matrix, column, count_terms, tally
from kindred_analysis.syntax.tokens import Role, Tokens

_MESSAGE = re.compile(rb"[A-Za-z]{2} [a-z]{2}")
_CHARACTER = re.compile(rb"""["'] ?\\?.? ?["']""")
_MAX_BYTES = 400


@lru_cache(maxsize=1 << 14)
def literal_value(spelling: bytes) -> bytes:
    """One spelling for `0x10`, `16L` and `16.0`, and for `' '`, `" KB"` and `"kb"` without their dress."""
    if spelling[:1] in b"\"'":
        content = spelling.strip(spelling[:1])
        return b'"' + (content.strip().lower() or content)
    digits = spelling[:64].lower().replace(b"_", b"")
    try:
        is_based = digits.startswith((b"0x", b"0b"))
        return b"%r" % float(int(digits.rstrip(b"l"), 0) if is_based else digits.rstrip(b"lfd"))
    except ValueError:
        return digits


def literal_columns(spelling: bytes) -> tuple[int, ...]:
    if spelling.startswith(b'"""'):
        spelling = b" ".join(spelling.split())  # A text block's indentation is layout.
    return (column(literal_value(spelling[:_MAX_BYTES]), Family.LITERAL),)


def count_strings(tokens: Tokens) -> Matrix:
    """A message is no value: it is reworded freely, and its words are counted elsewhere."""

    def columns(spelling: bytes) -> tuple[int, ...]:
        return () if _CHARACTER.fullmatch(spelling) or _MESSAGE.search(spelling) else literal_columns(spelling)

    return count_terms(tokens, {Role.STRING: 1}, columns)


def count_texts(tokens: Tokens) -> Matrix:
    """The strings that `count_strings` takes for messages."""
    return count_terms(tokens, {Role.STRING: 1}, lambda text: literal_columns(text) if _MESSAGE.search(text) else ())


def count_characters(tokens: Tokens) -> Matrix:
    """Apart from strings, because any two scanners of one syntax share their characters."""
    return count_terms(
        tokens, {Role.STRING: 1}, lambda text: literal_columns(text) if _CHARACTER.fullmatch(text) else ()
    )


def count_numbers(tokens: Tokens) -> Matrix:
    """One author writes `1024` where another writes `1 << 10`."""
    is_number, texts = tokens.having([Role.NUMBER]), tokens.spellings.texts
    shifts = np.roll(tokens.spelled((b"1", b"1L", b"1l")), 2) & np.roll(tokens.spelled([b"<<"]), 1) & is_number
    powers = [at for at in np.flatnonzero(shifts).tolist() if len(text := texts[tokens.ids[at]]) < 3 and text.isdigit()]
    is_number[powers] = is_number[[at - 2 for at in powers]] = False
    counts = count_terms(tokens.where(is_number), {Role.NUMBER: 1}, literal_columns)
    columns = [literal_columns(b"%d" % (1 << int(texts[tokens.ids[at]])))[0] for at in powers]
    return counts + tally(tokens.pieces, tokens.rows[powers], np.array(columns, np.int32)) if powers else counts
