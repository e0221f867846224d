"""Says, in words that a person can check, what two units share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np

from kindred_analysis.features.background import rarity
from kindred_analysis.features.counts import Splitter, word_columns
from kindred_analysis.features.signals import api_columns, literal_columns, literal_value
from kindred_analysis.features.tokens import Role, Tokens, tokenize
from kindred_analysis.features.words import content_words, stem
from kindred_analysis.matching.bodies import WORD_WEIGHTS
from kindred_analysis.syntax.declarations import JavaFile, Unit

_SHOWN = 4
_MIN_RARITY = 3.0
_MAX_LITERAL = 24
_MAX_BYTES = 6000
"""The start of a long class is evidence enough."""
_WORD_ROLES = (Role.TYPE_NAME, Role.METHOD_NAME, *(role for role in WORD_WEIGHTS if role != Role.STRING))


@dataclass(frozen=True, slots=True)
class Evidence:
    sentences: tuple[str, ...]
    terms: tuple[str, ...]


def explain(pairs: Sequence[tuple[tuple[JavaFile, Unit], tuple[JavaFile, Unit]]]) -> list[Evidence]:
    tokens = tokenize([_text(file, unit) for pair in pairs for file, unit in pair])
    calls, types = _spellings(tokens, Role.CALL), _spellings(tokens, Role.USED_TYPE)
    values, names = _spellings(tokens, Role.STRING, Role.NUMBER), _spellings(tokens, *_WORD_ROLES)
    result = []
    for one in range(0, tokens.fragments, 2):
        called = _rarest(calls[one] & calls[one + 1], api_columns)
        used = _rarest(types[one] & types[one + 1], api_columns)
        their_values = {literal_value(value.encode()) for value in values[one + 1]}
        short = (v for v in values[one] if len(v) <= _MAX_LITERAL and literal_value(v.encode()) in their_values)
        constants = _rarest(filter(str.isprintable, short), literal_columns)
        ours, theirs = (dict(chain(*map(_words, sorted(names[row] - {*called, *used})))) for row in (one, one + 1))
        words = _rarest((ours[root] for root in ours.keys() & theirs.keys()), word_columns)
        lists = {"both call": called, "both use": used, "shared constants:": constants, "shared terms:": words}
        sentences = tuple(f"{label} {', '.join(items)}" for label, items in lists.items() if items)
        result.append(Evidence(sentences, (*called, *used, *constants, *words)))
    return result


def _text(file: JavaFile, unit: Unit) -> bytes:
    """Code comes with the values of the constants that it names."""
    code = file.code(unit)[:_MAX_BYTES]
    return b";\n".join([code, *file.constants_in(code).values()])


def _spellings(tokens: Tokens, *roles: Role) -> list[set[str]]:
    chosen = tokens.only(*roles)
    texts = [spelling.decode(errors="replace") for spelling in tokens.spellings] if len(chosen.ids) else []
    found = list(map(texts.__getitem__, chosen.ids.tolist()))
    return [set(found[start:end]) for start, end in pairwise([0, *np.cumsum(chosen.per_fragment()).tolist()])]


@lru_cache(maxsize=1 << 14)
def _words(name: str) -> list[tuple[str, str]]:
    """Each stem, with a real word for it."""
    return [(stem(word), word) for word in content_words(name) if len(word) > 2]


def _rarest(terms: Iterable[str], splitter: Splitter) -> list[str]:
    ranked = sorted((-_rarity(term, splitter), term) for term in terms)
    return [term for value, term in ranked[:_SHOWN] if -value >= _MIN_RARITY]


@lru_cache(maxsize=1 << 14)
def _rarity(term: str, splitter: Splitter) -> float:
    return max(rarity(np.array(splitter(term.encode()), dtype=np.intp)).tolist(), default=0.0)
