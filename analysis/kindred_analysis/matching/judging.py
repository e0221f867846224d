"""The verdict on a pair of units."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from kindred_analysis.features.counts import Integers
from kindred_analysis.findings import HINT_CONFIDENCE
from kindred_analysis.matching.confidence import confidence, shipped_experts
from kindred_analysis.matching.facts import Fact
from kindred_analysis.matching.pair_signals import measure
from kindred_analysis.matching.profiles import Profile, Profiles
from kindred_analysis.matching.quiet_pairs import Likeness, Side, pair_rule
from kindred_analysis.syntax.declarations import Files

MAX_SIZE_RATIO = 3
_BATCH_TERMS = 1 << 21


class Link(Struct, frozen=True, array_like=True, gc=False):
    confidence: float
    alignment: float


def side_of(profile: Profile, files: Files) -> Side:
    file = files[profile.path]
    return Side(file, file.units[profile.index])


def judge(profiles: Profiles, files: Files, left: Integers, right: Integers) -> Iterator[tuple[int, int, Link]]:
    """Yields the pairs that are at least a hint and that no rule keeps apart. All are of one level."""
    sizes = np.stack([profiles.facts[rows, Fact.TOKENS] for rows in (left, right)])
    smaller = sizes.min(axis=0)
    comparable = np.flatnonzero(sizes.max(axis=0) <= MAX_SIZE_RATIO * smaller)
    batch_of = np.cumsum(sizes.sum(axis=0)[comparable], dtype=np.int64) // _BATCH_TERMS
    for batch in np.split(comparable, np.flatnonzero(np.diff(batch_of)) + 1) if len(comparable) else ():
        signals = measure(profiles, left[batch], right[batch])
        chances = confidence(signals, shipped_experts()["type" if profiles.items[left[0]].is_type else "method"])
        likely = chances >= HINT_CONFIDENCE
        columns = (left[batch], right[batch], chances, signals["trace"], smaller[batch])
        for one, other, chance, alignment, size in zip(*(c[likely].tolist() for c in columns), strict=True):
            sides = side_of(profiles.items[one], files), side_of(profiles.items[other], files)
            if pair_rule(*sides, Likeness(alignment, size)) is None:
                yield one, other, Link(chance, alignment)
