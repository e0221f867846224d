"""Whether a library's method can be called with what a method is given, and returns what that one must."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from kindred_analysis.features.signatures import Signature, plain_type
from kindred_analysis.libraries.index import Catalogue
from kindred_analysis.libraries.lookup import ANYTHING, erased_signature, without_package
from kindred_analysis.semantics.overloads import UNKNOWN
from kindred_analysis.semantics.type_names import element_of, meanings_of
from kindred_analysis.syntax.declarations import JavaFile, Unit

_BUILT_IN = frozenset((*"boolean byte char double float int long short void".split(), ANYTHING, "String", ""))
_SAME_FAMILY, _SUBTYPE, _GENERIC, _CONVERTED = 0.9, 0.8, 0.6, 0.4
# Within each group, one short expression turns one type into another.
_CONVERSIONS = {
    pair
    for group in (
        "byte short int long",
        "char int",
        "char char[] String StringBuilder",
        "String Path",
        "String Charset",
        "String Pattern",
        "byte[] ByteBuffer",
        "byte[] String",
        "List Iterator Stream",
    )
    for pair in permutations(group.split(), 2)
}


class Fit(NamedTuple):
    arguments: float
    """How well the arguments that are passed suit their parameters, from 0 to 1."""
    unsupplied: float
    """Parameters for which the method has no argument."""
    unused: float
    """Arguments for which the library has no parameter."""
    no_receiver: float
    result: float


class KnownTypes:
    """What the libraries know of types."""

    def __init__(self, catalogues: Iterable[Catalogue]) -> None:
        self._symbols: set[str] = set()
        self._supertypes: dict[str, set[str]] = {}
        self._mentioned: set[str] = set()
        for catalogue in catalogues:
            self._mentioned.update(catalogue.mentioned)
            for symbol, supertypes in catalogue.supertypes.items():
                self._symbols.add(symbol)
                self._supertypes.setdefault(symbol.rpartition(".")[2], set()).update(supertypes)
        self.fit = lru_cache(maxsize=1 << 16)(self._fit)
        self._ancestors = lru_cache(maxsize=1 << 12)(self._find_ancestors)
        self._passes = lru_cache(maxsize=1 << 16)(self._passing)

    def signature_of(self, file: JavaFile, unit: Unit) -> Signature:
        """With `UNKNOWN` for the project's own types: its `Node` is not the JDK's."""

        def resolve(name: str) -> str:
            return without_package(name) if self.is_known(file, unit, element_of(name)) else UNKNOWN

        written = erased_signature(file, unit)
        return Signature(tuple(map(resolve, written.parameters)), resolve(written.result))

    def is_known(self, file: JavaFile, unit: Unit, name: str) -> bool:
        if name in _BUILT_IN:
            return True
        if (simple := without_package(name)) in self._supertypes:
            return not self._symbols.isdisjoint(meanings_of(file, unit, name))
        # Such as the JDK's, where only a dependency is at hand.
        return simple in self._mentioned and not any(own.name == name for own in file.units if own.level == "type")

    def _fit(self, ours: Signature, theirs: Signature) -> Fit:
        wanted = [*theirs.parameters, *filter(None, [theirs.receiver])]
        options = [
            (-quality, place, slot)
            for place, given in enumerate(ours.parameters)
            for slot, name in enumerate(wanted)
            if (quality := self._passes(given, name))
        ]
        used: set[int] = set()
        filled: dict[int, float] = {}
        for loss, place, slot in sorted(options):
            if place not in used and slot not in filled:
                used.add(place)
                filled[slot] = -loss
        unsupplied = sum(slot not in filled and "..." not in name for slot, name in enumerate(theirs.parameters))
        return Fit(
            sum(filled.values()) / max(len(filled), 1),
            min(unsupplied, 3),
            min(len(ours.parameters) - len(used), 3),
            bool(theirs.receiver) and len(theirs.parameters) not in filled,
            self._result_fit(ours.result, theirs.result),
        )

    def _result_fit(self, needed: str, given: str) -> float:
        if "void" in (needed, given):
            return 1.0 if needed == given else _CONVERTED if needed == "void" else 0.0
        return _GENERIC if given == ANYTHING != needed and needed[0].isupper() else self._passes(given, needed)

    def _passing(self, given: str, wanted: str) -> float:
        if given == UNKNOWN:
            return _GENERIC if wanted == ANYTHING else 0.0
        given, wanted = given.replace("...", "[]"), wanted.replace("...", "[]")
        if given == wanted:
            return 1.0
        families = plain_type(given), plain_type(wanted)
        if families[0] == families[1]:
            return _SAME_FAMILY
        if wanted in self._ancestors(given):
            return _SUBTYPE
        if wanted.replace(ANYTHING, element_of(given)) == given:
            return _GENERIC if given[0].isupper() else _CONVERTED / 2
        is_sequence = "List" in families and "[]" in given + wanted
        return _CONVERTED if is_sequence or families in _CONVERSIONS else 0.0

    def _find_ancestors(self, name: str) -> set[str]:
        found: set[str] = set()
        pending = [name]
        while pending:
            new = self._supertypes.get(pending.pop(), set()) - found
            found |= new
            pending += new
        return found
