"""The verdict on a pair of the workspace's units."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import TypeAlias

import numpy as np
from msgspec import Struct
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from kindred_analysis import fitted
from kindred_analysis.features.facts import Fact
from kindred_analysis.findings import HINT_CONFIDENCE
from kindred_analysis.matching.eligible import EligibleUnit, EligibleUnits
from kindred_analysis.matching.measure import Signals, Values, alignments, chance, measure, weighted
from kindred_analysis.matching.quiet_pairs import Pair, pair_rule
from kindred_analysis.syntax.declarations import Files, Level
from kindred_analysis.syntax.tree import Integers

WEIGHTS_FILE = "warnings.json"
COPY_ALIGNMENT = 0.75
"""From this share of aligned tokens up, a match is called a copy."""
MAX_SIZE_RATIO = 3

_BATCH_TOKENS = 1 << 20


class Expert(Struct, frozen=True):
    """A logistic model for one way of being a duplicate."""

    bias: float
    ceiling: float
    weights: dict[str, float]


Experts: TypeAlias = Mapping[str, Expert]


class Link(Struct, frozen=True, array_like=True, gc=False):
    confidence: float
    alignment: float
    tokens: float
    """Of the smaller side."""
    statements: float
    """Of the side that has more."""
    rule: str | None = None
    """The quiet rule that keeps the two apart."""

    def ruled(self, one: EligibleUnit, other: EligibleUnit, files: Files) -> "Link":
        measures = self.alignment, self.tokens, self.statements
        return Link(self.confidence, *measures, pair_rule(Pair(one.span(files), other.span(files), *measures)))


@cache
def shipped_experts() -> Mapping[Level, Experts]:
    return fitted.load(WEIGHTS_FILE, dict[Level, dict[str, Expert]])


def judge(
    ours: EligibleUnits, theirs: EligibleUnits, left: Integers, right: Integers, files: Files
) -> Iterator[tuple[int, int, Link]]:
    """Yields the pairs that are at least a hint, or would be but for a rule. All are of one level."""
    facts = np.stack([ours.profiles.facts[left], theirs.profiles.facts[right]])
    sizes, statements = facts[..., Fact.TOKENS], facts[..., Fact.STATEMENTS].max(axis=0)
    smaller = sizes.min(axis=0)
    comparable = np.flatnonzero(sizes.max(axis=0) <= MAX_SIZE_RATIO * smaller)
    batch_of = np.cumsum(sizes.sum(axis=0)[comparable], dtype=np.int64) // _BATCH_TOKENS
    for batch in np.split(comparable, np.flatnonzero(np.diff(batch_of)) + 1) if len(comparable) else ():
        signals = signals_of(ours, theirs, left[batch], right[batch])
        chances = confidence(signals, shipped_experts()["type" if ours.items[left[0]].is_type else "method"])
        likely = chances >= HINT_CONFIDENCE
        columns = (left[batch], right[batch], chances, signals["alignment"], smaller[batch], statements[batch])
        for one, other, *measures in zip(*(column[likely].tolist() for column in columns), strict=True):
            yield one, other, Link(*measures).ruled(ours.items[one], theirs.items[other], files)


def confidence(signals: Signals, experts: Experts) -> Values:
    """The chance that a reviewer would call a pair a duplicate. The surest expert decides."""
    chances = [np.minimum(chance(weighted(one.weights, signals) + one.bias), one.ceiling) for one in experts.values()]
    return np.asarray(np.max(chances, axis=0).round(3))


def signals_of(ours: EligibleUnits, theirs: EligibleUnits, left: Integers, right: Integers) -> Signals:
    """Each is symmetric, and depends on the two units alone."""
    signals = measure(ours.profiles.take(left), theirs.profiles.take(right))
    pairs = [(ours.items[one], theirs.items[other]) for one, other in zip(left.tolist(), right.tolist(), strict=True)]
    if pairs and pairs[0][0].is_type:
        signals["alignment"] = np.array([_align_types(*pair) for pair in pairs])
    else:
        signals["alignment"] = alignments(*([pair[side].sequences[0] for pair in pairs] for side in (0, 1)))
    same = [(a.path == b.path, a.gives == b.gives, a.family == b.family != "") for a, b in pairs]
    signals["same_file"], signals["same_result"], signals["same_family"] = np.array(same, np.float64).reshape(-1, 3).T
    # Words are the only signals that see the names of locals, and those must not decide about a copy.
    for name in ("words", "words_shared"):
        signals[name] = np.where(signals["alignment"] >= COPY_ALIGNMENT, signals["name"], signals[name])
    # A rare signature in the JDK's own types says much about the job, and a generic one leaves few jobs possible.
    signals["plain_signature"] = signals["signature_shared"] * signals["signature"] * (1 - signals["foreign_signature"])
    signals["generic_signature"] = signals["plain_signature"] * signals["generic"]
    # A parser and a formatter share their constants too: those tell most between methods that take and give the same.
    for name in ("api_shared", "strings_shared", "numbers_shared"):
        signals[f"{name}_by_signature"] = signals[name] * signals["signature"]
    return signals


def _align_types(one: EligibleUnit, other: EligibleUnit) -> float:
    """How well the methods of each find counterparts in the other, in any order. Long methods count for more."""
    table = np.asarray(cdist(one.sequences, other.sequences, scorer=Indel.normalized_similarity, dtype=np.float64))
    lengths = [np.array([len(sequence) + 1 for sequence in side.sequences]) for side in (one, other)]
    return min(float(table.max(axis=1 - axis) @ own / own.sum()) for axis, own in enumerate(lengths))
