"""Builds a library's index: batches of files are read apart, in any process, and then joined."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log1p
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from kindred_analysis.features.counts import Matrix
from kindred_analysis.index.flat import flatten
from kindred_analysis.libraries.api import offered
from kindred_analysis.libraries.bodies import read_bodies
from kindred_analysis.libraries.delegates import methods_by_name, stand_in
from kindred_analysis.libraries.descriptions import Descriptions, describe, summary_of
from kindred_analysis.libraries.index import Catalogue, Entry, LibraryIndex, Trait, type_key
from kindred_analysis.libraries.signatures import element_of, erased_signature
from kindred_analysis.members import member_of
from kindred_analysis.syntax.declarations import JavaFile, Unit

_TYPE_MENTION = re.compile(rb"[A-Z]\w++(?:[.#][a-z]\w*+)?")
_CALL = re.compile(rb"\.[a-z]\w*+\(")

_COMMON, _MIN_COMMON_WEIGHT = 500, 0.1
"""A term of more entries than this is kept only where it weighs much: it would cost most of a lookup's time."""


@dataclass(frozen=True, slots=True)
class Part:
    """What one batch of files adds."""

    entries: list[Entry]
    releases: list[int]
    descriptions: Descriptions
    supertypes: dict[str, tuple[str, ...]]
    declared: list[str]
    mentions: Counter[bytes]
    """In how many files `Type`, `Type.method` and `.method(` occur."""


def read_part(files: Sequence[JavaFile], private: Sequence[JavaFile] = ()) -> Part:
    """`private` files offer nothing, but are the library's own."""
    units: list[tuple[JavaFile, Unit]] = []
    workers: list[tuple[JavaFile, Unit]] = []
    releases: list[int] = []
    mentions: Counter[bytes] = Counter()
    for file in files:
        methods = methods_by_name(file)
        for unit, release in offered(file):
            units.append((file, unit))
            workers.append((file, stand_in(file, unit, methods) if unit.kind == "method" else unit))
            releases.append(release)
        named = {name.replace(b"#", b".") for name in set(_TYPE_MENTION.findall(file.text))}
        mentions.update(named | {name.partition(b".")[0] for name in named} | set(_CALL.findall(file.text)))
    delegating = [row for row, (own, worker) in enumerate(zip(units, workers, strict=True)) if own[1] is not worker[1]]
    bodies = read_bodies([*units, *(workers[row] for row in delegating)])
    working = np.arange(len(units))
    working[delegating] = len(units) + np.arange(len(delegating))
    counts = {name: rows[: len(units)].maximum(rows[working]) for name, rows in bodies.counts.items()}
    signatures = [erased_signature(file, unit, with_receiver=True) for file, unit in units]
    entries = [
        Entry(
            msgspec.structs.replace(member_of(file, unit), summary=summary_of(file, unit)),
            file.package,
            signatures[row],
            (bodies.traces[row], bodies.traces[work]),
            bodies.shapes[work],
            bool(bodies.loops[work]),
            bool(bodies.calls[work]),
        )
        for row, ((file, unit), work) in enumerate(zip(units, working.tolist(), strict=True))
    ]
    supertypes = {unit.symbol: unit.supertypes for _, unit in units if unit.level == "type"}
    declared = [unit.symbol for file in (*files, *private) for unit in file.units if unit.parent < 0]
    return Part(entries, releases, describe(units, signatures, counts), supertypes, declared, mentions)


def join_parts(parts: Iterable[Part], unread_types: Iterable[str] = (), *, is_jdk: bool = False) -> LibraryIndex:
    """Any order of `parts` gives the same index. `unread_types` are the library's too, by qualified name."""
    ordered = sorted([read_part([]), *parts], key=lambda part: [entry.member.path for entry in part.entries[:1]])
    entries = [entry for part in ordered for entry in part.entries]
    mentions: Counter[bytes] = Counter()
    for part in ordered:
        mentions.update(part.mentions)
    made = {entry.signature.result for entry in entries if not entry.signature.receiver and _is_factory(entry)}
    traits = np.zeros((len(entries), len(Trait)), dtype=np.float32)
    traits[:, Trait.RELEASE] = [release for part in ordered for release in part.releases] if is_jdk else 0
    traits[:, Trait.IS_JDK] = is_jdk
    traits[:, Trait.IS_TYPE] = [entry.member.kind != "method" for entry in entries]
    traits[:, Trait.HAS_FACTORY] = [entry.signature.receiver in made for entry in entries]
    traits[:, Trait.IS_OPTIONAL] = [is_jdk and not _is_core(entry) for entry in entries]
    if entries:
        uses = np.array([_uses(entry, mentions) for entry in entries])
        # As a share of the most used, so that a small library is not an unpopular one.
        traits[:, [Trait.USE, Trait.OWNER_USE]] = uses / np.maximum(uses.max(axis=0), 1e-9)
    encoded = [msgspec.msgpack.encode(entry) for entry in entries]
    declared = [*(symbol for part in ordered for symbol in part.declared), *unread_types]
    arrays: dict[str, NDArray[Any]] = {
        "traits": traits,
        "entries": np.frombuffer(b"".join(encoded), dtype=np.uint8),
        "entry ends": np.cumsum([0, *map(len, encoded)]),
        "declared": np.unique(np.array([type_key(symbol) for symbol in declared], dtype=np.uint64)),
        **flatten("terms", vstack([part.descriptions.terms for part in ordered], format="csr")),
        **_inverted(vstack([part.descriptions.lookup for part in ordered], format="csr")),
    }
    signatures = {entry.signature for entry in entries}
    mentioned = {element_of(name) for s in signatures for name in (*s.parameters, s.result, s.receiver)}
    supertypes = {symbol: names for part in ordered for symbol, names in part.supertypes.items()}
    return LibraryIndex(Catalogue(supertypes, sorted(mentioned)), arrays)


def _is_factory(entry: Entry) -> bool:
    return entry.member.kind == "method" and not entry.signature.parameters


def _is_core(entry: Entry) -> bool:
    """Java 8 has no modules; these are the packages that became `java.base`, near enough."""
    module = entry.member.path.partition("/")[0]
    if "." in module:
        return module == "java.base"
    return module == "java" and entry.package.split(".")[1] not in ("applet", "awt", "beans", "rmi", "sql")


def _uses(entry: Entry, mentions: Counter[bytes]) -> tuple[float, float]:
    owner = entry.member.short_symbol.partition("#")[0].encode()
    name = entry.member.name.encode()
    calls = mentions[owner + b"." + name]
    if entry.signature.receiver:
        # Which type a call is on is unknown, but it cannot be this one more often than the type is named.
        calls = max(calls, min(mentions[b"." + name + b"("], mentions[owner]) // 4)
    return log1p(calls), log1p(mentions[owner])


def _inverted(lookup: Matrix) -> dict[str, NDArray[Any]]:
    vocabulary, columns, counts = np.unique(lookup.indices, return_inverse=True, return_counts=True)
    values = lookup.data * ((counts[columns] <= _COMMON) | (lookup.data >= _MIN_COMMON_WEIGHT))
    postings = csr_array((values, columns, lookup.indptr), shape=(lookup.shape[0], len(vocabulary))).T.tocsr()
    postings.eliminate_zeros()
    return {"vocabulary": vocabulary.astype(np.int32), **flatten("postings", postings)}
