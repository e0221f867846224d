"""Says, in words that a person can check, what two units share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np

from kindred_analysis.features.background import rarity
from kindred_analysis.features.counts import Splitter, whole_name_columns, word_columns
from kindred_analysis.features.extraction import Extraction
from kindred_analysis.features.literals import literal_columns, literal_value
from kindred_analysis.features.words import content_words, stem
from kindred_analysis.syntax.declarations import Span
from kindred_analysis.syntax.tokens import CALLS, DECLARED, LITERALS, Mark, Role, Tokens

_SHOWN = 4
_MIN_RARITY = 3.0
_MAX_LITERAL = 24
_MAX_BYTES = 6000
"""The start of a long class is evidence enough."""
_WORD_ROLES = (*DECLARED, *CALLS, Role.TYPE, Role.CONSTANT)


@dataclass(frozen=True, slots=True)
class Evidence:
    sentences: tuple[str, ...]
    terms: tuple[str, ...]


def evidence_for(pairs: Sequence[tuple[Span, Span]]) -> list[Evidence]:
    extraction = Extraction([span for pair in pairs for span in pair], max_bytes=_MAX_BYTES)
    tokens = extraction.tokens.where(~extraction.tokens.marked(Mark.ANNOTATION | Mark.LOGGING))
    calls, types, names = _spellings(tokens, *CALLS), _spellings(tokens, Role.TYPE), _spellings(tokens, *_WORD_ROLES)
    values = list(map(set.union, _spellings(tokens, *LITERALS), _spellings(extraction.values, *LITERALS)))
    result = []
    for one in range(0, tokens.pieces, 2):
        called = _rarest(calls[one] & calls[one + 1], whole_name_columns)
        used = _rarest(types[one] & types[one + 1], whole_name_columns)
        their_values = {literal_value(value.encode()) for value in values[one + 1]}
        short = (v for v in values[one] if len(v) <= _MAX_LITERAL and literal_value(v.encode()) in their_values)
        constants = _rarest(filter(str.isprintable, short), literal_columns)
        ours, theirs = (dict(chain(*map(_words, sorted(names[row] - {*called, *used})))) for row in (one, one + 1))
        words = _rarest((ours[root] for root in ours.keys() & theirs.keys()), word_columns)
        lists = {"both call": called, "both use": used, "shared constants:": constants, "shared terms:": words}
        sentences = tuple(f"{label} {', '.join(items)}" for label, items in lists.items() if items)
        result.append(Evidence(sentences, (*called, *used, *constants, *words)))
    return result


def _spellings(tokens: Tokens, *roles: Role) -> list[set[str]]:
    return [{text.decode(errors="replace") for text in set(texts)} for texts in tokens.only(*roles).texts()]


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
