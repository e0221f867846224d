"""Turns files into profiles: one for each unit that may be part of a finding. Each depends on its file alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from xxhash import xxh3_64

from kindred_analysis.features.counts import Matrix, row_of_entries, tally
from kindred_analysis.features.signals import plain_type
from kindred_analysis.matching.bodies import Bodies, count_names, read_bodies
from kindred_analysis.matching.candidates import reach_of, sketch
from kindred_analysis.matching.channels import Channel, weigh
from kindred_analysis.matching.facts import Fact, Facts
from kindred_analysis.matching.quiet_units import MIN_TYPE_TOKENS, body_rules, declaration_rules
from kindred_analysis.syntax.declarations import JavaFile, Unit

_MIN_BODY_BYTES = 50
"""Shorter bodies are not even read."""
_MAX_METHODS = 200
"""Of one type, in an alignment: it compares each method with each of the other type's."""


class Profile(Struct, frozen=True, array_like=True, gc=False):
    path: str
    index: int
    """Into its file's units."""
    key: int
    """Changes whenever something changes that a verdict on this unit may depend on."""
    is_type: bool
    gives: str
    family: str
    """The first supertype of the type, or of the method's: siblings are alike by design."""
    traces: tuple[bytes, ...]
    """A method's one trace, or those of a type's methods."""


@dataclass(frozen=True, slots=True)
class Profiles:
    """An item or a row for each profile."""

    items: list[Profile]
    terms: Matrix
    lengths: NDArray[np.float32]
    facts: Facts
    sketches: NDArray[np.int8]

    def take(self, rows: Sequence[int]) -> "Profiles":
        chosen = np.array(rows, dtype=np.intp)
        items = [self.items[row] for row in rows]
        return Profiles(items, self.terms[chosen], self.lengths[chosen], self.facts[chosen], self.sketches[chosen])


def profile(files: Sequence[JavaFile], *, include_tests: bool = False) -> Profiles:
    places = [
        (file, index)
        for file in files
        for index, rule in enumerate(declaration_rules(file, include_tests=include_tests))
        if rule is None and _is_worth_reading(file.units[index])
    ]
    methods = [(file, file.units[index]) for file, index in places]
    bodies = read_bodies(methods)
    rules = body_rules(methods, bodies.facts)
    small = rules.pop("too-small")
    counted = np.flatnonzero(~np.any(list(rules.values()), axis=0)).tolist()
    subjects = [(*places[row], [row]) for row in counted if not small[row]]
    subjects += _types(places, counted, bodies.facts[:, Fact.TOKENS].tolist())
    return _assemble(subjects, bodies)


def _is_worth_reading(unit: Unit) -> bool:
    return unit.end - unit.body_start >= _MIN_BODY_BYTES and unit.level == "method"


def _types(
    places: list[tuple[JavaFile, int]], counted: list[int], sizes: list[float]
) -> list[tuple[JavaFile, int, list[int]]]:
    """A type is the sum of the methods in it that no rule silences. With only one, that method speaks for it."""
    inside: dict[tuple[str, int], tuple[JavaFile, int, list[int]]] = {}
    for row in counted:
        file, index = places[row]
        while (index := file.units[index].parent) >= 0 and file.units[index].level == "type":
            inside.setdefault((file.path, index), (file, index, []))[2].append(row)
    return [
        (file, index, rows)
        for file, index, rows in inside.values()
        if len(rows) > 1 and sum(sizes[row] for row in rows) >= MIN_TYPE_TOKENS
    ]


def _assemble(subjects: list[tuple[JavaFile, int, list[int]]], bodies: Bodies) -> Profiles:
    units = [file.units[index] for file, index, _ in subjects]
    parts = np.array([row for _, _, rows in subjects for row in rows], dtype=np.intp)
    owners = np.repeat(np.arange(len(subjects)), [len(rows) for _, _, rows in subjects])

    def summed(counts: Matrix) -> Matrix:
        picked = counts[parts]
        return tally(len(subjects), owners[row_of_entries(picked)], picked.indices, picked.data)

    counts: dict[Channel, Matrix] = {
        channel: summed(matrix) for channel, matrix in bodies.counts.items() if channel != Channel.NAME
    }
    terms, lengths = weigh({**counts, Channel.NAME: count_names(units)})
    facts = np.zeros((len(subjects), len(Fact)), dtype=np.float32)
    np.add.at(facts, owners, bodies.facts[parts])
    items = []
    for (file, index, rows), unit, span in zip(subjects, units, pairwise(terms.indptr.tolist()), strict=True):
        is_type = unit.level == "type"
        traces = tuple(bodies.traces[row] for row in rows[:_MAX_METHODS])
        family = "".join((unit if is_type or unit.parent < 0 else file.units[unit.parent]).supertypes[:1])
        key = _key(file, unit, terms.indices[slice(*span)].tobytes())
        items.append(Profile(file.path, index, key, is_type, plain_type(unit.returns), family, traces))
    reach = reach_of(facts, np.array([item.is_type for item in items], dtype=np.bool_))
    return Profiles(items, terms, lengths, facts, sketch(terms, lengths, reach))


def _key(file: JavaFile, unit: Unit, terms: bytes) -> int:
    key = xxh3_64(file.code(unit))
    key.update(terms)  # They change with the values of constants that are declared elsewhere in the file.
    key.update(repr((unit.symbol, [outer.supertypes for outer in file.enclosing(unit)])).encode())
    return key.intdigest()
