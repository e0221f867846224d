"""Compares two methods token by token, for the few pairs where counts cannot tell."""

from kindred_analysis.features.background import platform_names
from kindred_analysis.features.opposites import differing_words
from kindred_analysis.syntax.declarations import Span
from kindred_analysis.syntax.tokens import CODE, LOCALS, Mark, marks_in, tokens_of

MIN_SWAP_ALIGNMENT = 0.8
"""Below, two bodies differ by more than a word."""

_NO_WORK = Mark.ANNOTATION | Mark.LOGGING | Mark.MESSAGE


def differ_by_one_word(one: Span, other: Span) -> bool:
    """The bodies are the same, or one has `upload` in the project's names wherever the other has `download`.

    Mirror images, which both use both words, do not. Nor do `Math.min` and `Math.max`.
    """
    ours, theirs = _without_locals(one, other, _NO_WORK)
    if len(ours) != len(theirs):
        return False
    swaps = {(a, b) for a, b in zip(ours, theirs, strict=True) if a != b}
    if any(token in platform_names() for swap in swaps for token in swap):
        return False
    words = {differing_words(a.decode(errors="replace"), b.decode(errors="replace")) for a, b in swaps}
    in_names = differing_words(one.unit.name, other.unit.name)
    return not words or (words == {in_names} and len(in_names[0]) == len(in_names[1]) == 1)


def share_only_checks(one: Span, other: Span) -> bool:
    """Opening checks count where little follows them, since they may be the job. Where it differs, they are not."""
    if not (_has_counted_checks(one) and _has_counted_checks(other)):
        return False
    ours, theirs = _without_locals(one, other, _NO_WORK | Mark.OPENING_CHECK)
    return ours != theirs


def _has_counted_checks(span: Span) -> bool:
    marks = marks_in(span.file, span.unit.body_start, span.unit.end)
    return bool((marks & (Mark.OPENING_CHECK | Mark.CHECK).value == Mark.OPENING_CHECK.value).any())


def _without_locals(one: Span, other: Span, left_out: Mark) -> list[list[bytes]]:
    tokens = tokens_of([(file, unit.body_start, unit.end) for file, unit, _ in (one, other)], CODE)
    return tokens.where(~tokens.marked(left_out) & ~tokens.having(LOCALS) & ~tokens.spelled([b"{", b"}"])).texts()
