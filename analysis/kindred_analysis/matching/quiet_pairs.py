"""Rules that keep two look-alikes apart. docs/findings.md explains each under the same name.

A rule reads only the two units and the headers around them: a verdict is kept until one of those changes.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from kindred_analysis.features.background import platform_names
from kindred_analysis.features.signals import plain_type
from kindred_analysis.features.words import split_words, stem
from kindred_analysis.syntax.declarations import JavaFile, Unit
from kindred_analysis.syntax.lexicon import COMMENT, KEYWORDS, LITERAL, NAME

SUBSTANTIAL_ALIGNMENT = 0.92
SUBSTANTIAL_TOKENS = 90

_PRIMITIVE_WORDS = frozenset(
    "boolean bool byte char character double float int integer long short object ref reference".split()
)
_PRIMITIVE_TYPE = re.compile(r"\b(?:boolean|byte|char|double|float|int|long|short)\b")
_OPPOSITES = """
    read/write reader/writer readable/writable get/set get/put load/save load/store input/output in/out
    import/export serialize/parse parse/format send/receive request/response push/pop add/remove add/subtract
    add/delete insert/delete insert/remove create/delete plus/minus sum/difference multiply/divide min/max
    minimum/maximum first/last head/tail next/previous next/prev before/after pre/post begin/end start/end
    start/stop open/close show/hide pause/resume suspend/resume acquire/release enter/exit on/off left/right
    top/bottom up/down upper/lower high/low higher/lower floor/ceil floor/ceiling front/back forward/backward
    leading/trailing prefix/suffix starts/ends horizontal/vertical width/height row/column rows/columns x/y
    and/or all/any true/false from/to source/target src/dst less/greater smallest/largest oldest/newest
    ascending/descending asc/desc predecessor/successor key/value keys/values public/private client/server
    big/little include/exclude allow/deny accept/reject success/failure expand/collapse undo/redo old/new
    positive/negative inner/outer lock/release upload/download latitude/longitude append/prepend parent/child
    producer/consumer
"""
_OPPOSITE_PAIRS = frozenset(frozenset(map(stem, pair.split("/"))) for pair in _OPPOSITES.split())
_REVERSING_PREFIXES = (("", "un"), ("", "de"), ("", "dis"), ("", "non"), ("en", "de"), ("en", "dis"), ("in", "de"))
_REVERSING_WORDS = frozenset(("not", "no", "non", "last", "reverse", "reversed", "inverse", "descending"))
_OWN_CALL = re.compile(rb"(?<![\w.])([a-z]\w*)\(")
_NAME_OR_NOISE = re.compile(rb"%b|%b|(::\s*)?(%b)(\s*\()?" % (COMMENT, LITERAL, NAME))


class Side(NamedTuple):
    file: JavaFile
    unit: Unit

    @property
    def owner(self) -> Unit:
        return self.file.units[self.unit.parent] if self.unit.parent >= 0 else self.unit


class Likeness(NamedTuple):
    alignment: float
    tokens: float
    """Of the smaller side."""


def _nested(one: Side, other: Side, likeness: Likeness) -> bool:
    return one.file is other.file and one.unit.start < other.unit.end and other.unit.start < one.unit.end


def _overload(one: Side, other: Side, likeness: Likeness) -> bool:
    siblings = one.file is other.file and one.unit.parent == other.unit.parent
    return siblings and one.unit.name == other.unit.name and one.unit.parameters != other.unit.parameters


def _primitive_variant(one: Side, other: Side, likeness: Likeness) -> bool:
    differing = _differences(one.unit.name, other.unit.name)
    if not any(differing):
        written = [" ".join((*side.unit.parameters, side.unit.returns)) for side in (one, other)]
        if written[0] != written[1] and len({_PRIMITIVE_TYPE.sub("", text) for text in written}) == 1:
            return True
        differing = _differences(one.owner.name, other.owner.name)
    words = {word.removesuffix("s") for word in differing[0] | differing[1]}
    return bool(words) and words <= _PRIMITIVE_WORDS


def _opposite(one: Side, other: Side, likeness: Likeness) -> bool:
    if _are_opposite(one.unit.name, other.unit.name) or _undo_each_other(one.unit, other.unit):
        return True
    # An encoder and a decoder can still share a helper word for word.
    return likeness.alignment < 1 and _are_opposite(one.owner.name, other.owner.name)


def _sibling_implementation(one: Side, other: Side, likeness: Likeness) -> bool:
    if one.unit.level == "type":
        are_siblings = not set(one.unit.supertypes).isdisjoint(other.unit.supertypes)
    else:
        overrides = "@Override" in one.unit.modifiers or "@Override" in other.unit.modifiers
        inherit = not set(one.owner.supertypes).isdisjoint(other.owner.supertypes)
        may_override = all({"static", "private"}.isdisjoint(side.unit.modifiers) for side in (one, other))
        are_siblings = one.unit.name == other.unit.name and may_override and (overrides or inherit)
    is_substantial = likeness.alignment >= SUBSTANTIAL_ALIGNMENT and likeness.tokens >= SUBSTANTIAL_TOKENS
    return are_siblings and not is_substantial


def _delegation(one: Side, other: Side, likeness: Likeness) -> bool:
    return _uses(one, other) or _uses(other, one)


def _shared_helper(one: Side, other: Side, likeness: Likeness) -> bool:
    """Both are a few statements around a call of one method of their class: that method is the shared code."""
    bodies = [side.file.body(side.unit) for side in (one, other)]
    if one.unit.level == "type" or one.file is not other.file or any(body.count(b";") > 3 for body in bodies):
        return False
    return not set(_OWN_CALL.findall(bodies[0])).isdisjoint(set(_OWN_CALL.findall(bodies[1])) - KEYWORDS)


PAIR_RULES: dict[str, Callable[[Side, Side, Likeness], bool]] = {
    "nested": _nested,
    "overload": _overload,
    "sibling-implementation": _sibling_implementation,
    "primitive-variant": _primitive_variant,
    "opposite": _opposite,
    "delegation": _delegation,
    "shared-helper": _shared_helper,
}


def pair_rule(one: Side, other: Side, likeness: Likeness) -> str | None:
    return next((name for name, applies in PAIR_RULES.items() if applies(one, other, likeness)), None)


def _undo_each_other(one: Unit, other: Unit) -> bool:
    """Each takes what the other gives, as a parser and a formatter do under any names."""
    ours, theirs = plain_type(one.returns), plain_type(other.returns)
    takes = [set(map(plain_type, unit.parameters)) for unit in (one, other)]
    return ours != theirs and ours in takes[1] - takes[0] and theirs in takes[0] - takes[1]


def _uses(user: Side, used: Side) -> bool:
    name = used.unit.name.encode()
    is_namesake = user.unit.name == used.unit.name
    if used.unit.level == "type":
        code = user.file.code(user.unit)
        if is_namesake:
            return "." in used.unit.symbol and used.unit.symbol.encode() in code
        return name in code and any(match[1] == name for match in _NAME_OR_NOISE.findall(code))
    body = user.file.body(user.unit)
    # A call of `add` or `split` is the JDK's, unless something here says otherwise.
    may_be_theirs = user.file is used.file or name not in platform_names() or used.owner.name.encode() in body
    if not may_be_theirs or name not in body or name not in _calls(body):
        return False
    # A bare call of its own name is recursion, and a name that both call is some third method's.
    return (not is_namesake or b"." + name in body) and name not in _calls(used.file.body(used.unit))


def _calls(body: bytes) -> set[bytes]:
    return {name for reference, name, parenthesis in _NAME_OR_NOISE.findall(body) if reference or parenthesis}


@lru_cache(maxsize=1 << 14)
def _differences(one: str, other: str) -> tuple[frozenset[str], frozenset[str]]:
    ours, theirs = frozenset(split_words(one)), frozenset(split_words(other))
    return ours - theirs, theirs - ours


@lru_cache(maxsize=1 << 14)
def _are_opposite(one: str, other: str) -> bool:
    ours, theirs = _differences(one, other)
    if not ours and not theirs:
        words = split_words(one)
        return "to" in words and words != split_words(other)  # hexToBytes, bytesToHex
    if not ours or not theirs:
        return (ours | theirs) <= _REVERSING_WORDS
    return any(_are_antonyms(a, b) or _are_antonyms(b, a) for a in ours for b in theirs)


def _are_antonyms(word: str, other: str) -> bool:
    return frozenset((stem(word), stem(other))) in _OPPOSITE_PAIRS or any(
        word.startswith(plain) and other == reversing + word[len(plain) :] and len(word) > 3
        for plain, reversing in _REVERSING_PREFIXES
    )
