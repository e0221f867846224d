"""The units that may be part of a finding, as they are compared and cached."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from kindred_analysis.features.signatures import plain_type
from kindred_analysis.matching.profiles import Profiles
from kindred_analysis.matching.rule_names import Rule
from kindred_analysis.semantics.access import may_override
from kindred_analysis.syntax.declarations import Files, JavaFile, Span, Unit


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
    tokens: int
    """Without those of the private methods that a helper calls."""
    rule: Rule | None
    """A rule on its body that keeps its copies quiet, and gives way if someone writes it anew."""

    def span(self, files: Files) -> Span:
        file = files[self.path]
        return Span(file, file.units[self.index])


@dataclass(frozen=True, slots=True)
class EligibleUnits:
    """An item or a row for each."""

    items: list[EligibleUnit]
    profiles: Profiles
    sketches: NDArray[Any]
    """What the search for candidates reads."""

    def take(self, rows: Sequence[int]) -> "EligibleUnits":
        chosen = np.array(rows, dtype=np.intp)
        return EligibleUnits([self.items[row] for row in rows], self.profiles.take(chosen), self.sketches[chosen])


@dataclass(frozen=True, slots=True)
class Choice:
    file: JavaFile
    index: int
    sequences: tuple[bytes, ...]
    tokens: int
    rule: Rule | None = None


def items_of(choices: Sequence[Choice], profiles: Profiles) -> Iterator[EligibleUnit]:
    seen, terms = Counter[object](), profiles.terms
    for row, choice in enumerate(choices):
        file, unit = choice.file, choice.file.units[choice.index]
        # Anonymous classes share their symbols, and so does a method that was pasted and is not renamed yet.
        seen[name := (file.path, unit.symbol, unit.parameters, unit.supertypes)] += 1
        identity = repr((name, seen[name])).encode(errors="replace")
        # Terms and facts also change with declarations elsewhere in the file, such as a constant's value.
        own = slice(terms.indptr[row], terms.indptr[row + 1])
        features = terms.indices[own].data, terms.data[own].data, profiles.facts[row].data, *choice.sequences
        key = xxh3_64_intdigest(b"".join([identity, (choice.rule or "").encode(), file.code(unit), *features]))
        priority = xxh3_64_intdigest(identity)
        keys = key, priority, _sibling_key(file, unit) or priority
        traits = unit.level == "type", plain_type(unit.returns), "".join(unit.supertypes[:1])
        yield EligibleUnit(file.path, choice.index, *keys, *traits, choice.sequences, choice.tokens, choice.rule)


def _sibling_key(file: JavaFile, unit: Unit) -> int | None:
    if unit.level == "type":
        return 1 if unit.supertypes else None
    return xxh3_64_intdigest(unit.name.encode()) if may_override(file, unit) else None
