"""Measures a workspace's method against a library's. Each signal depends on the two and that library alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.features.channels import Channel
from kindred_analysis.features.facts import Fact
from kindred_analysis.features.opposites import are_opposite
from kindred_analysis.libraries.index import Entry, Trait
from kindred_analysis.libraries.matching.calling import Fit, KnownTypes
from kindred_analysis.libraries.matching.own_methods import OwnMethods
from kindred_analysis.matching.measure import Signals, alignments, containments, measure
from kindred_analysis.matching.profiles import Profiles

_OURS_IN_THEIRS = (
    *((Channel.NAME, whole) for whole in (Channel.NAME, Channel.PURPOSE)),
    *((part, Channel.WORDS) for part in (Channel.PURPOSE, Channel.WORDS)),
    *((same, same) for same in (Channel.API, Channel.LITERALS)),
)
_THEIRS_IN_OURS = (
    (Channel.NAME, Channel.NAME),
    (Channel.OWNER, Channel.HEAD),
    *((part, Channel.WORDS) for part in (Channel.NAME, Channel.OWNER, Channel.PURPOSE)),
)
_CHANCE_ALIGNMENT = 0.55
"""What two short bodies reach by their keywords alone."""
_AMPLE_LENGTH, _LENGTH_STEP = 100, 10


@dataclass(frozen=True, slots=True)
class Pairs:
    """An item or a row for each pair of a subject and a library's entry."""

    subjects: NDArray[np.intp]
    libraries: NDArray[np.intp]
    entries: list[Entry]
    profiles: Profiles
    traits: NDArray[np.float32]
    too_new: NDArray[np.bool_]
    """For the project's Java release. Such an entry is never shown, but it may be what a method does."""


def signals_of(subjects: OwnMethods, pairs: Pairs, types: KnownTypes) -> Signals:
    ours = subjects.profiles.take(pairs.subjects)
    signals = measure(ours, pairs.profiles)
    signals |= {f"our_{name}": values for name, values in containments(ours, pairs.profiles, _OURS_IN_THEIRS).items()}
    signals |= {f"their_{name}": values for name, values in containments(pairs.profiles, ours, _THEIRS_IN_OURS).items()}
    rows = pairs.subjects.tolist()
    names = [(subjects.spans[row].unit.name, entry.member.name) for row, entry in zip(rows, pairs.entries, strict=True)]
    signals |= {
        "same_name": np.array([own.lower() == other.lower() for own, other in names], dtype=np.float64),
        "opposed": np.array([are_opposite(*both) for both in names], dtype=np.float64),
        "other_calls": np.log1p(ours.facts[:, Fact.CALLS]) * (1 - signals["our_api_in_api"]),
        "other_literals": ours.has(Channel.LITERALS) * (1 - signals["our_literals_in_literals"]),
        "only_they_loop": (pairs.profiles.facts[:, Fact.LOOPS] > 0) * (1 - signals["both_loop"]),
    }
    return signals | _code(subjects, pairs) | _use(subjects, pairs, types)


def _code(subjects: OwnMethods, pairs: Pairs) -> Signals:
    rows, extraction = pairs.subjects.tolist(), subjects.extraction
    ours = [extraction.sequences[row] for row in rows]
    alignment = np.maximum(*(alignments(ours, [entry.sequences[body] for entry in pairs.entries]) for body in (0, 1)))
    our_length = np.array([len(own) for own in ours], dtype=np.float64)
    their_length = np.array([len(entry.shape) for entry in pairs.entries], dtype=np.float64)
    ample = np.log1p(np.minimum(our_length, _AMPLE_LENGTH) / _LENGTH_STEP)
    excess = np.log((our_length + _LENGTH_STEP) / (their_length + _LENGTH_STEP))
    return {
        "alignment": alignment,
        "shape": alignments([extraction.shapes[row] for row in rows], [entry.shape for entry in pairs.entries]),
        "aligned": np.maximum(alignment - _CHANCE_ALIGNMENT, 0) * ample,
        "length": our_length,
        "bodiless": (their_length == 0).astype(np.float64),
        "longer": np.where(their_length > 0, np.maximum(excess, 0), 0),
    }


def _use(subjects: OwnMethods, pairs: Pairs, types: KnownTypes) -> Signals:
    both = list(zip(pairs.subjects.tolist(), pairs.entries, strict=True))
    fits = np.array([types.fit(subjects.signatures[row], entry.signature) for row, entry in both], dtype=np.float64)
    fit = dict(zip(Fit._fields, fits.reshape(-1, len(Fit._fields)).T, strict=True))
    traits = pairs.traits.astype(np.float64)
    imported = [{name.rpartition(".")[0] for name in file.imports} for file, _, _ in subjects.spans]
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
