"""Says, in words that a person can check, what two units share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from kindred_analysis.detection.bodies import WORD_WEIGHTS
from kindred_analysis.java.declarations import JavaFile, Unit
from kindred_analysis.terms.background import rarity
from kindred_analysis.terms.counts import column
from kindred_analysis.terms.signals import api_columns, literal_columns
from kindred_analysis.terms.tokens import Role, Tokens, tokenize
from kindred_analysis.terms.words import content_words, stem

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
    tokens = tokenize([file.code(unit)[:_MAX_BYTES] for pair in pairs for file, unit in pair])
    calls, types = _spellings(tokens, Role.CALL), _spellings(tokens, Role.USED_TYPE)
    values, names = _spellings(tokens, Role.STRING, Role.NUMBER), _spellings(tokens, *_WORD_ROLES)
    result = []
    for one in range(0, tokens.fragments, 2):
        called = _rarest(calls[one] & calls[one + 1], lambda name: api_columns(name.encode())[0])
        used = _rarest(types[one] & types[one + 1], lambda name: api_columns(name.encode())[0])
        short = (value for value in values[one] & values[one + 1] if len(value) <= _MAX_LITERAL)
        constants = _rarest(filter(str.isprintable, short), lambda value: literal_columns(value.encode())[0])
        ours, theirs = (_words(names[row] - {*called, *used}) for row in (one, one + 1))
        words = [ours[root] for root in _rarest(ours.keys() & theirs.keys(), column)]
        lists = {"both call": called, "both use": used, "shared constants:": constants, "shared terms:": words}
        sentences = tuple(f"{label} {', '.join(items)}" for label, items in lists.items() if items)
        result.append(Evidence(sentences, (*called, *used, *constants, *words)))
    return result


def _spellings(tokens: Tokens, *roles: Role) -> list[set[str]]:
    chosen = tokens.only(*roles)
    found: list[set[str]] = [set() for _ in range(tokens.fragments)]
    for row, index in set(zip(chosen.rows.tolist(), chosen.ids.tolist(), strict=True)):
        found[row].add(tokens.spellings[index].decode(errors="replace"))
    return found


def _words(names: Iterable[str]) -> dict[str, str]:
    """A real word for each stem."""
    return {stem(word): word for word in sorted(content_words(" ".join(names)), reverse=True) if len(word) > 2}


def _rarest(terms: Iterable[str], column_of: Callable[[str], int]) -> list[str]:
    names = sorted(terms)
    rarities = rarity(np.array([column_of(name) for name in names], dtype=np.intp)).tolist() if names else []
    ranked = sorted(zip(rarities, names, strict=True), key=lambda entry: -entry[0])
    return [name for value, name in ranked[:_SHOWN] if value >= _MIN_RARITY]
