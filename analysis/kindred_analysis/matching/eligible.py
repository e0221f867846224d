"""Picks the units that may be part of a finding, and extracts them. Each depends on its file alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from kindred_analysis.features.channels import Channel, side_by_side
from kindred_analysis.features.counts import summed
from kindred_analysis.features.extraction import Extraction
from kindred_analysis.features.facts import Fact
from kindred_analysis.features.signatures import plain_type
from kindred_analysis.matching.candidates import sketch
from kindred_analysis.matching.profiles import Profiles
from kindred_analysis.matching.quiet_units import MIN_TYPE_TOKENS, body_rules, declaration_rules
from kindred_analysis.semantics.access import may_override
from kindred_analysis.syntax.declarations import Files, JavaFile, Span, Unit
from kindred_analysis.syntax.tokens import count_tokens

CHANNELS = (
    *(Channel.WORDS, Channel.API, Channel.STRINGS, Channel.CHARACTERS, Channel.NUMBERS),
    *(Channel.STATE, Channel.SIGNATURE, Channel.SYNTAX, Channel.SKELETON),
)
"""And `NAME`, which a type does not take from its methods."""
_WORD_WEIGHTS = {"name": 2.0, "variable": 1.0, "call": 0.5, "type": 0.35, "string": 0.3}
_MIN_COUNTED_TOKENS = 14
"""A shorter method adds nothing to its type."""
_MAX_METHODS = 200
"""Of one type, in an alignment: it compares each method with each of the other type's."""


class EligibleUnit(Struct, frozen=True, array_like=True, gc=False):
    path: str
    index: int
    """Into its file's units."""
    key: int
    """Changes whenever something changes that its signals depend on."""
    priority: int
    """Decides between equally good candidates. It stays while the unit is edited."""
    sibling_key: int
    """The same for any two that may be implementations of one method, or subtypes of one type."""
    is_type: bool
    gives: str
    family: str
    """The first supertype of the type, or of the method's: siblings are alike by design."""
    sequences: tuple[bytes, ...]
    """A method's one, or those of a type's methods."""

    def span(self, files: Files) -> Span:
        file = files[self.path]
        return Span(file, file.units[self.index])


@dataclass(frozen=True, slots=True)
class EligibleUnits:
    """An item or a row for each."""

    items: list[EligibleUnit]
    profiles: Profiles
    sketches: NDArray[np.int8]

    def take(self, rows: Sequence[int]) -> "EligibleUnits":
        chosen = np.array(rows, dtype=np.intp)
        return EligibleUnits([self.items[row] for row in rows], self.profiles.take(chosen), self.sketches[chosen])

    def of_level(self, *, is_type: bool) -> "EligibleUnits":
        return self.take([row for row, item in enumerate(self.items) if item.is_type == is_type])


@dataclass(frozen=True, slots=True)
class _Choice:
    file: JavaFile
    index: int
    rows: list[int]
    """The methods that it is made of."""


def eligible_units(files: Sequence[JavaFile], *, include_tests: bool = False) -> EligibleUnits:
    methods = [
        (file, index)
        for file in files
        for index, rule in enumerate(declaration_rules(file, include_tests=include_tests))
        if rule is None and _is_worth_reading(file, index)
    ]
    extraction = Extraction([Span(file, file.units[index]) for file, index in methods])
    sizes, rules = extraction.facts[:, Fact.TOKENS], body_rules(extraction.spans, extraction.facts)
    small = rules.pop("too-small")
    counted = np.flatnonzero(~np.any(list(rules.values()), axis=0) & (sizes >= _MIN_COUNTED_TOKENS)).tolist()
    choices = [_Choice(*methods[row], [row]) for row in counted if not small[row]]
    return _assemble(choices + _types(methods, counted, sizes.tolist()), extraction)


def _is_worth_reading(file: JavaFile, index: int) -> bool:
    unit = file.units[index]
    return unit.level == "method" and count_tokens(file, unit.body_start, unit.end) > _MIN_COUNTED_TOKENS


def _types(methods: list[tuple[JavaFile, int]], counted: list[int], sizes: list[float]) -> list[_Choice]:
    """A type is the sum of the methods in it that no rule silences. With only one, that method speaks for it."""
    types: dict[tuple[str, int], _Choice] = {}
    for row in counted:
        file, index = methods[row]
        while (index := file.units[index].parent) >= 0 and file.units[index].level == "type":
            if (file.path, index) not in types:
                types[file.path, index] = _Choice(file, index, [])
            types[file.path, index].rows.append(row)
    return [one for one in types.values() if len(one.rows) > 1 and sum(sizes[r] for r in one.rows) >= MIN_TYPE_TOKENS]


def _sibling_key(file: JavaFile, unit: Unit) -> int | None:
    if unit.level == "type":
        return 1 if unit.supertypes else None
    return xxh3_64_intdigest(unit.name.encode()) if may_override(file, unit) else None


def _assemble(choices: list[_Choice], methods: Extraction) -> EligibleUnits:
    spans = [Span(choice.file, choice.file.units[choice.index]) for choice in choices]
    parts = np.array([row for choice in choices for row in choice.rows], dtype=np.intp)
    owners = np.repeat(np.arange(len(choices)), [len(choice.rows) for choice in choices])
    names = side_by_side({Channel.NAME: Extraction(spans).channel(Channel.NAME)})
    counts = summed(methods.counts(CHANNELS, _WORD_WEIGHTS), parts, owners, len(choices)) + names
    facts = np.zeros((len(choices), len(Fact)), dtype=np.float32)
    np.add.at(facts, owners, methods.facts[parts])
    items, seen = [], Counter[object]()
    for row, (choice, (file, unit, _)) in enumerate(zip(choices, spans, strict=True)):
        sequences = tuple(methods.sequences[row] for row in choice.rows[:_MAX_METHODS])
        # Anonymous classes share their symbols, and so does a method that was pasted and is not renamed yet.
        seen[name := (file.path, unit.symbol, unit.parameters, unit.supertypes)] += 1
        identity = repr((name, seen[name])).encode(errors="replace")
        # Terms and facts also change with declarations elsewhere in the file, such as a constant's value.
        features = [counts.indices[counts.indptr[row] : counts.indptr[row + 1]].data, facts[row].data, *sequences]
        key = xxh3_64_intdigest(b"".join([identity, file.code(unit), *features]))
        traits = unit.level == "type", plain_type(unit.returns), "".join(unit.supertypes[:1])
        priority = xxh3_64_intdigest(identity)
        items.append(
            EligibleUnit(
                file.path, choice.index, key, priority, _sibling_key(file, unit) or priority, *traits, sequences
            )
        )
    is_type = np.array([item.is_type for item in items], dtype=np.bool_)
    return EligibleUnits(items, Profiles.of(counts, facts), sketch(counts, facts, is_type))
