"""Measures a workspace's method against a library's. Each signal depends on the two and that library alone."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array

from kindred_analysis.features.counts import COLUMN_BITS, COLUMNS, Matrix, row_of_entries
from kindred_analysis.features.words import STOP_WORDS, split_words
from kindred_analysis.index.postings import common
from kindred_analysis.libraries.descriptions import COMPARED, NEGATIONS, Field
from kindred_analysis.libraries.index import Entry, Trait
from kindred_analysis.libraries.matching.calling import Fit, Types
from kindred_analysis.libraries.matching.subjects import Subjects

Values: TypeAlias = NDArray[np.float64]
Signals: TypeAlias = dict[str, Values]
"""For each signal, a value for each pair."""


@dataclass(frozen=True, slots=True)
class Pairs:
    """An item or a row for each pair of a subject and a library's entry."""

    subjects: NDArray[np.intp]
    libraries: NDArray[np.intp]
    entries: list[Entry]
    terms: Matrix
    traits: NDArray[np.float32]
    too_new: NDArray[np.bool_]
    """For the project's Java release. Such an entry is never shown, but it may be what a method does."""


def measure(subjects: Subjects, pairs: Pairs, types: Types) -> Signals:
    return _words(subjects, pairs) | _code(subjects, pairs) | _use(subjects, pairs, types)


def _words(subjects: Subjects, pairs: Pairs) -> Signals:
    cosine, ours, theirs = _overlaps(subjects.descriptions.terms, pairs)
    names = [subjects.methods[row][1].name.lower() for row in pairs.subjects.tolist()]
    same = [name == entry.member.name.lower() for name, entry in zip(names, pairs.entries, strict=True)]
    has_literals = np.diff(subjects.bodies.counts["literals"].indptr) > 0
    opposed = [
        _are_opposed(subjects.methods[row][1].name, entry.member.name)
        for row, entry in zip(pairs.subjects.tolist(), pairs.entries, strict=True)
    ]
    return {
        "opposed": np.array(opposed, dtype=np.float64),
        "other_calls": np.log1p(subjects.bodies.calls[pairs.subjects]) * (1 - ours[:, Field.API, Field.API]),
        "other_literals": has_literals[pairs.subjects] * (1 - ours[:, Field.LITERALS, Field.LITERALS]),
        "other_texts": np.log1p(subjects.bodies.texts[pairs.subjects]) * (1 - ours[:, Field.LITERALS, Field.LITERALS]),
        "name": cosine[:, Field.NAME, Field.NAME],
        "same_name": np.array(same, dtype=np.float64),
        "head": cosine[:, Field.HEAD, Field.HEAD],
        "summary": cosine[:, Field.SUMMARY, Field.SUMMARY],
        "text": cosine[:, Field.TEXT, Field.TEXT],
        "our_name_in_name": ours[:, Field.NAME, Field.NAME],
        "our_name_in_summary": ours[:, Field.SUMMARY, Field.NAME],
        "our_summary_in_text": ours[:, Field.TEXT, Field.SUMMARY],
        "our_text_in_text": ours[:, Field.TEXT, Field.TEXT],
        "their_name_in_name": theirs[:, Field.NAME, Field.NAME],
        "their_name_in_text": theirs[:, Field.NAME, Field.TEXT],
        "their_owner_in_head": theirs[:, Field.OWNER, Field.HEAD],
        "their_owner_in_text": theirs[:, Field.OWNER, Field.TEXT],
        "their_summary_in_text": theirs[:, Field.SUMMARY, Field.TEXT],
        "literals": cosine[:, Field.LITERALS, Field.LITERALS],
        "syntax": cosine[:, Field.SYNTAX, Field.SYNTAX],
        "our_api_in_api": ours[:, Field.API, Field.API],
        "our_literals_in_literals": ours[:, Field.LITERALS, Field.LITERALS],
    }


@lru_cache(maxsize=1 << 15)
def _are_opposed(ours: str, theirs: str) -> bool:
    """`isEmpty` and `isNotEmpty`, or `nullToEmpty` and `emptyToNull`: nearly the same words for the opposite."""
    shorter, longer = sorted((ours.lower(), theirs.lower()), key=len)
    if longer[2:] == shorter and longer.startswith(("de", "un")):
        return True
    (our_source, our_goal, we_negate), (their_source, their_goal, they_negate) = _direction(ours), _direction(theirs)
    if we_negate != they_negate:
        return bool((our_source | our_goal) & (their_source | their_goal))
    return bool(our_source & their_goal and our_goal & their_source)


@lru_cache(maxsize=1 << 15)
def _direction(name: str) -> tuple[frozenset[str], frozenset[str], bool]:
    words = split_words(name)
    cut = words.index("to") if "to" in words else len(words)
    source, goal = (frozenset(part) - STOP_WORDS for part in (words[:cut], words[cut:]))
    return source, goal, any(word in NEGATIONS for word in words)


def _overlaps(own: Matrix, pairs: Pairs) -> tuple[Values, Values, Values]:
    """By pair, their field and our field: the cosine, the share of ours in theirs, and of theirs in ours."""
    fields = len(COMPARED)
    keys = (row_of_entries(own).astype(np.int64) << COLUMN_BITS) | (own.indices % COLUMNS)
    terms, places = np.unique(keys, return_inverse=True)
    table = np.zeros((len(terms), fields))
    table[places, own.indices >> COLUMN_BITS] = own.data
    pair = row_of_entries(pairs.terms)
    their_keys = (pairs.subjects[pair].astype(np.int64) << COLUMN_BITS) | pairs.terms.indices % COLUMNS
    shared, places = common(their_keys, terms)
    cells = (pair * fields + (pairs.terms.indices >> COLUMN_BITS))[shared]
    values, shape = pairs.terms.data[shared].astype(np.float64), (len(pairs.entries) * fields, len(terms))
    ends = np.append(0, np.cumsum(np.bincount(cells, minlength=shape[0])))

    def summed(power: int, weights: Values) -> Values:
        return np.asarray(csr_array((values**power, places, ends), shape) @ weights).reshape(-1, fields, fields)

    return summed(1, table), summed(0, table**2), summed(2, np.sign(table))


def _code(subjects: Subjects, pairs: Pairs) -> Signals:
    rows = pairs.subjects.tolist()
    ours = [subjects.bodies.traces[row] for row in rows]
    trace = np.maximum(*(_similarities(ours, [entry.traces[side] for entry in pairs.entries]) for side in (0, 1)))
    shape = _similarities([subjects.bodies.shapes[row] for row in rows], [entry.shape for entry in pairs.entries])
    our_size = np.array([len(own) for own in ours], dtype=np.float64)
    their_size = np.array([len(entry.shape) for entry in pairs.entries], dtype=np.float64)
    we_loop = subjects.bodies.loops[pairs.subjects] > 0
    they_loop = np.array([entry.loops for entry in pairs.entries], dtype=np.bool_)
    return {
        "trace": trace,
        "shape": shape,
        "aligned": np.maximum(trace - 0.55, 0) * np.log1p(np.minimum(our_size, 100) / 10),
        "length": our_size,
        "bodiless": (their_size == 0).astype(np.float64),
        "longer": np.where(their_size > 0, np.maximum(np.log((our_size + 10) / (their_size + 10)), 0), 0),
        "both_loop": (we_loop & they_loop).astype(np.float64),
        "only_they_loop": (~we_loop & they_loop).astype(np.float64),
    }


def _use(subjects: Subjects, pairs: Pairs, types: Types) -> Signals:
    both = list(zip(pairs.subjects.tolist(), pairs.entries, strict=True))
    fits = np.array([types.fit(subjects.signatures[row], entry.signature) for row, entry in both], dtype=np.float64)
    fit = dict(zip(Fit._fields, fits.reshape(-1, len(Fit._fields)).T, strict=True))
    traits = pairs.traits.astype(np.float64)
    imported = [{name.rpartition(".")[0] for name in file.imports} for file, _ in subjects.methods]
    no_receiver = fit["no_receiver"] * (1 - traits[:, Trait.HAS_FACTORY])
    return fit | {
        "no_receiver": no_receiver,
        "made_receiver": fit["no_receiver"] - no_receiver,
        "callable": fit["arguments"] * fit["result"] * (fit["unsupplied"] + fit["unused"] + no_receiver == 0),
        "static": np.array([not entry.signature.receiver for entry in pairs.entries], dtype=np.float64),
        "use": traits[:, Trait.USE],
        "owner_use": traits[:, Trait.OWNER_USE],
        "jdk": traits[:, Trait.IS_JDK],
        "optional": traits[:, Trait.IS_OPTIONAL],
        "remote": traits[:, Trait.IS_OPTIONAL] * [entry.package not in imported[row] for row, entry in both],
    }


def _similarities(ours: list[bytes], theirs: list[bytes]) -> Values:
    similarities = cpdist(ours, theirs, scorer=Indel.normalized_similarity, dtype=np.float64)
    return np.asarray(similarities * np.array([bool(own) for own in ours]))  # Two missing bodies are not alike.
