"""Measures how two units are alike. Every signal is symmetric and depends on the two units alone."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist, cpdist

from kindred_analysis.features.counts import Integers, row_of_entries
from kindred_analysis.matching.channels import PRESENCE_CHANNELS, Channel, channel_of_entries
from kindred_analysis.matching.facts import Fact, share
from kindred_analysis.matching.profiles import Profile, Profiles

Signals: TypeAlias = dict[str, NDArray[np.float64]]
"""For each signal, a value for each pair."""

_RARE_TERM = 50
"""About what one rare term adds to a product."""


def measure(profiles: Profiles, left: Integers, right: Integers) -> Signals:
    """The pairs are all of methods, or all of types."""
    signals = _overlap(profiles, left, right) | _nature(profiles, left, right) | _alignment(profiles, left, right)
    # A rare signature in the JDK's own types says much about the job, and a generic one leaves few jobs possible.
    signals["plain_signature"] = signals["signature_shared"] * signals["signature"] * (1 - signals["foreign_signature"])
    signals["generic_signature"] = signals["plain_signature"] * signals["generic"]
    # A parser and a formatter share their constants too: those tell most between methods that take and give the same.
    for name in ("api_shared", "strings_shared", "numbers_shared"):
        signals[f"{name}_by_signature"] = signals[name] * signals["signature"]
    return signals


def _overlap(profiles: Profiles, left: Integers, right: Integers) -> Signals:
    shared = profiles.terms[left].multiply(profiles.terms[right])
    cells = row_of_entries(shared).astype(np.intp) * len(Channel) + channel_of_entries(shared)
    products = np.bincount(cells, shared.data, len(left) * len(Channel)).reshape(-1, len(Channel))
    ours, theirs = profiles.lengths[left].astype(np.float64), profiles.lengths[right].astype(np.float64)
    cosines = products / np.maximum(ours * theirs, 1e-9)
    signals = {channel.name.lower(): cosines[:, channel] for channel in Channel}
    # A cosine cannot tell one shared rare term from ten.
    for channel in (*PRESENCE_CHANNELS, Channel.NAME, Channel.WORDS, Channel.SKELETON):
        signals[f"{channel.name.lower()}_shared"] = np.log1p(products[:, channel] / _RARE_TERM)
    # An edited copy mostly adds or drops terms. A deliberate variant swaps them: each side has some of its own.
    swapped = np.maximum(np.minimum(ours, theirs) ** 2 - products, 0)
    for channel in PRESENCE_CHANNELS:
        signals[f"{channel.name.lower()}_swapped"] = np.log1p(swapped[:, channel] / _RARE_TERM)
    signals["name_variant"] = 4 * signals["name"] * (1 - signals["name"])
    return signals


def _nature(profiles: Profiles, left: Integers, right: Integers) -> Signals:
    facts = np.stack([profiles.facts[left], profiles.facts[right]])
    size = facts[..., Fact.TOKENS]
    loops = np.minimum(facts[..., Fact.LOOPS], 3)
    logic = facts[..., Fact.BRANCHES] + 2 * facts[..., Fact.LOOPS] + facts[..., Fact.ARITHMETIC] / 2
    signals = {
        "size": np.log(np.minimum(size.min(axis=0), 400) / 50),
        "few_tokens": np.maximum(64 - size.max(axis=0), 0) / 20,
        "few_statements": np.maximum(8 - facts[..., Fact.STATEMENTS].max(axis=0), 0) / 4,
        "size_gap": np.abs(np.log(size[0]) - np.log(size[1])),
        "logic": np.log1p(np.minimum(logic.min(axis=0), 20)),
        "loops": np.minimum(loops.min(axis=0), 1),
        "loop_gap": np.abs(loops[0] - loops[1]),
        **{fact.name.lower(): np.minimum(facts[..., fact].max(axis=0), 1) for fact in Fact if fact >= Fact.OVERRIDES},
        **{
            f"{fact.name.lower()}_share": share(facts, fact).max(axis=0)
            for fact in (Fact.STATE, Fact.FOREIGN, Fact.ACCESSOR_CALLS, Fact.THROWS, Fact.LITERALS)
        },
    }
    return {name: values.astype(np.float64) for name, values in signals.items()}


def _alignment(profiles: Profiles, left: Integers, right: Integers) -> Signals:
    ours, theirs = ([profiles.items[row] for row in rows.tolist()] for rows in (left, right))
    if ours and ours[0].is_type:
        trace = np.array([_align_types(*pair) for pair in zip(ours, theirs, strict=True)])
    else:
        sides = [item.traces[0] for item in ours], [item.traces[0] for item in theirs]
        trace = np.asarray(cpdist(*sides, scorer=Indel.normalized_similarity, dtype=np.float64))
    same_file = [one.path == other.path for one, other in zip(ours, theirs, strict=True)]
    same_family = [one.family == other.family != "" for one, other in zip(ours, theirs, strict=True)]
    return {
        "trace": trace,
        "same_file": np.array(same_file, dtype=np.float64),
        "same_result": np.array([one.gives == other.gives for one, other in zip(ours, theirs, strict=True)], float),
        "same_family": np.array(same_family, dtype=np.float64),
    }


def _align_types(one: Profile, other: Profile) -> float:
    """How well the methods of each find counterparts in the other, in any order. Long methods count for more."""
    table = np.asarray(cdist(one.traces, other.traces, scorer=Indel.normalized_similarity, dtype=np.float64))
    lengths = [np.array([len(trace) + 1 for trace in side.traces]) for side in (one, other)]
    return min(float(table.max(axis=1 - axis) @ own / own.sum()) for axis, own in enumerate(lengths))
