"""Reads methods into everything that detection knows of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kindred_analysis.features import signals
from kindred_analysis.features.counts import Matrix, Splitter, count_terms
from kindred_analysis.features.tokens import CODE, Role, Tokens, tokenize
from kindred_analysis.matching.channels import Channel
from kindred_analysis.matching.facts import Facts, count_facts, free_variables
from kindred_analysis.matching.traces import traces
from kindred_analysis.syntax.declarations import JavaFile, Unit
from kindred_analysis.syntax.lexicon import LITERAL

WORD_WEIGHTS = {Role.VARIABLE: 1.0, Role.CALL: 0.5, Role.USED_TYPE: 0.3, Role.CONSTANT: 0.5, Role.STRING: 0.3}
_NAME_WEIGHT = 2.0
_STATE = {Role.USE: 1.0, Role.FIELD: 1.0}
_LOGGING = re.compile(rb"\n[ \t]*+(?:(?:_?log|LOG|Log)(?:ger|GER)?|Timber)\s*\.\s*\w+\((?:[^;\"'{}]++|%b)*+;" % LITERAL)
_MESSAGE = re.compile(rb"[A-Za-z]{2} [a-z]{2}")
_CHARACTER = re.compile(rb"""["'] ?\\?.? ?["']""")
_POWER_OF_TWO = re.compile(rb"1(?<![\w.]1)[lL]? ?<< ?(\d\d?)\b")
_NAMED = (Role.CALL, Role.USED_TYPE, Role.CONSTANT, Role.FIELD)


def _string_columns(spelling: bytes) -> tuple[int, ...]:
    """A message is no value: it is reworded freely, and its words are counted elsewhere."""
    return () if _CHARACTER.fullmatch(spelling) or _MESSAGE.search(spelling) else signals.literal_columns(spelling)


def _character_columns(spelling: bytes) -> tuple[int, ...]:
    """Apart from strings, because any two scanners of one syntax share their characters."""
    return signals.literal_columns(spelling) if _CHARACTER.fullmatch(spelling) else ()


_VALUES: dict[Channel, tuple[Role, Splitter]] = {
    Channel.STRINGS: (Role.STRING, _string_columns),
    Channel.CHARACTERS: (Role.STRING, _character_columns),
    Channel.NUMBERS: (Role.NUMBER, signals.literal_columns),
}


@dataclass(frozen=True, slots=True)
class Bodies:
    """A row, or an item, for each method."""

    facts: Facts
    counts: dict[Channel, Matrix]
    traces: list[bytes]
    """Calls, types and constants keep their names."""


def method_tokens(methods: Sequence[tuple[JavaFile, Unit]]) -> Tokens:
    """Parameters and body. Logging is dropped: it comes and goes between copies, and is alike everywhere."""
    texts = (file.text[unit.name_start + len(unit.name.encode()) : unit.end] for file, unit in methods)
    return tokenize([_folded(_LOGGING.sub(b"", text)) for text in texts]).only(*CODE)


def read_bodies(methods: Sequence[tuple[JavaFile, Unit]]) -> Bodies:
    tokens = method_tokens(methods)
    braces = np.cumsum(tokens.spelled((b"{",)))
    first_of_row = np.diff(tokens.rows, prepend=-1) > 0
    in_body = braces > np.maximum.accumulate(np.where(first_of_row, braces, 0))
    free = free_variables(tokens)[in_body]
    body = tokens.where(in_body)
    units = [unit for _, unit in methods]
    names = count_names(units)
    constants = _constant_values(methods, body)
    counts = {
        Channel.NAME: names,
        Channel.WORDS: count_terms(tokens, WORD_WEIGHTS) + names * _NAME_WEIGHT,
        Channel.API: signals.count_api(body),
        **{
            channel: count_terms(body, {role: 1}, splitter) + count_terms(constants, {role: 1}, splitter)
            for channel, (role, splitter) in _VALUES.items()
        },
        Channel.STATE: count_terms(body.where(free | body.having([Role.FIELD])), _STATE, signals.api_columns),
        Channel.SIGNATURE: signals.count_signatures(units),
        Channel.SYNTAX: signals.count_syntax(body),
        Channel.SKELETON: signals.count_skeleton(body),
    }
    return Bodies(count_facts(methods, body, free), counts, traces(body, _NAMED))


def count_names(units: Sequence[Unit]) -> Matrix:
    names = [b"" if unit.name == "main" else unit.name.encode() for unit in units]  # It says nothing of the job.
    return count_terms(tokenize(names), dict.fromkeys(CODE, 1.0))


def _constant_values(methods: Sequence[tuple[JavaFile, Unit]], body: Tokens) -> Tokens:
    """One author writes a value where another names it."""
    named = body.only(Role.CONSTANT)
    values = [b""] * len(methods)
    for row, index in sorted(set(zip(named.rows.tolist(), named.ids.tolist(), strict=True))):
        if value := methods[row][0].value_of(body.spellings[index]):
            values[row] += value + b"\n"
    return tokenize(list(map(_folded, values)))


def _folded(code: bytes) -> bytes:
    """One author writes `1024` where another writes `1 << 10`."""
    return _POWER_OF_TWO.sub(lambda match: b"%d" % (1 << int(match[1])), code) if b"<<" in code else code
