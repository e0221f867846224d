"""Judges a pair of helpers by how far it stands out from its neighbours.

Variants and ritual come in crowds, all about as alike. A helper that was written a second time has one partner.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from kindred_analysis.features.channels import Channel
from kindred_analysis.features.facts import Fact, share
from kindred_analysis.features.signatures import loose_type
from kindred_analysis.matching.links import COPY_ALIGNMENT, HINT_CEILING, Experts, Link, confidence, shipped_experts
from kindred_analysis.matching.measure import (
    ROUNDING,
    Signals,
    Values,
    alignments,
    containments,
    measure,
    operator_differences,
)
from kindred_analysis.matching.neighbours import scores_of
from kindred_analysis.matching.profiles import Profiles
from kindred_analysis.matching.shortlists import Shortlists
from kindred_analysis.matching.units import EligibleUnit, EligibleUnits
from kindred_analysis.semantics.type_names import erased
from kindred_analysis.syntax.declarations import Files, Unit
from kindred_analysis.syntax.tree import Integers

PARTNERS = 3
"""So many of a helper's nearest neighbours are judged."""
MIN_MARGIN = 0.08
USUAL_CROWD = 0.2
"""A small workspace has few neighbours to show what is commonplace, so no crowd counts as thinner than this."""

_CROWD = slice(2, None)
"""The first two may be its partners."""
_PLAIN_VARIANT_ALIGNMENT = 0.6
_SHAPED_ALIKE = (0.4, 0.7)
_CHANGES = ("calls_added", "literals_added", "texts_swapped", "operators_swapped", "arithmetic_edits")
_COPIED = (0.5, 0.9)
"""From the first alignment to the second, it grows sure that one was made from the other."""
_SHORT = -0.2
"""Of `size`: about 40 tokens."""
_MAX_PARAMETER_GAP = 3
_MAX_COUNTED_PARAMETERS = 3
_DESCRIBES = [(Channel.PURPOSE, Channel.WORDS), (Channel.NAME, Channel.WORDS)]


@dataclass(frozen=True, slots=True)
class Standing:
    """Pairs of rows, with how each stands among its neighbours."""

    left: Integers
    right: Integers
    signals: Signals

    def where(self, keep: Integers) -> "Standing":
        return Standing(self.left[keep], self.right[keep], {name: own[keep] for name, own in self.signals.items()})


def standing_of(lists: Shortlists, homes: Integers, left: Integers, right: Integers) -> Standing:
    """Those of the pairs that stand out at all. One of each has picked the other.

    `homes` tell the rows' files apart. Of one file's methods only the nearest counts, and not also its callers.
    """
    rows, partners = np.stack([left, right]), np.stack([right, left])
    scores, is_partner = scores_of(lists, rows), lists.picks[rows] == partners[..., None]
    score = (scores * is_partner).max(axis=(0, 2), initial=0)
    crowds = np.maximum(scores[..., _CROWD].mean(axis=2), USUAL_CROWD)
    emptiness = (scores == 0).mean(axis=(0, 2))
    leads = score - np.maximum((scores * ~is_partner).max(axis=2, initial=0), USUAL_CROWD)
    signals = {"score": score, "margin": score - crowds.mean(axis=0), "crowd": crowds.max(axis=0)}
    signals |= {"least_lead": leads.min(axis=0), "most_lead": leads.max(axis=0), "emptiness": emptiness}
    has_nearer = (homes[lists.picks[rows]] == homes[partners][..., None]) & (scores > score[:, None])
    stands_out = signals["margin"] >= MIN_MARGIN
    return Standing(left, right, signals).where(np.flatnonzero(stands_out & ~has_nearer.any(axis=(0, 2))))


def judge_helpers(
    ours: EligibleUnits, theirs: EligibleUnits, standing: Standing, files: Files, least: float
) -> Iterator[tuple[int, int, Link]]:
    """Yields the pairs with at least that confidence, before any rule."""
    if not len(standing.left):
        return
    signals = helper_signals(ours, theirs, standing, files)
    chances = rewrite_confidence(signals, shipped_experts()["helper"])
    facts = np.stack([ours.profiles.facts[standing.left], theirs.profiles.facts[standing.right]])
    measures = chances, signals["alignment"], signals["tokens"], facts[..., Fact.STATEMENTS].max(axis=0)
    columns = (column[chances >= least].tolist() for column in (standing.left, standing.right, *measures))
    for one, other, chance, alignment, tokens, statements in zip(*columns, strict=True):
        yield one, other, Link(chance, alignment, tokens, statements, is_among_neighbours=True)


def rewrite_confidence(signals: Signals, experts: Experts) -> Values:
    """Code with only the JDK's names is often shaped alike, and then what differs is its job: a hint at most."""
    is_plain = (signals["foreign_share"] == 0) & (signals["foreign_signature"] == 0)
    is_variant = is_plain & (signals["alignment"] >= _PLAIN_VARIANT_ALIGNMENT) & (signals["differs"] > 0)
    chances = confidence(signals, experts)
    return np.where(is_variant, np.minimum(chances, HINT_CEILING), chances)


def helper_signals(ours: EligibleUnits, theirs: EligibleUnits, standing: Standing, files: Files) -> Signals:
    """Each is symmetric."""
    one, other = ours.profiles.take(standing.left), theirs.profiles.take(standing.right)
    rows = zip(standing.left.tolist(), standing.right.tolist(), strict=True)
    pairs = [(ours.items[left], theirs.items[right]) for left, right in rows]
    bodies = [[pair[side].sequences[0] for pair in pairs] for side in (0, 1)]
    signals = measure(one, other) | standing.signals | operator_differences(*bodies) | _of_headers(pairs, files)
    signals["alignment"] = alignments(*bodies)
    signals["tokens"] = np.array([min(left.tokens, right.tokens) for left, right in pairs], np.float64)
    signals["shortness"] = np.maximum(_SHORT - signals["size"], 0)
    return signals | _of_descriptions(one, other, signals) | _of_variants(one, other, signals)


def _of_descriptions(one: Profiles, other: Profiles, signals: Signals) -> Signals:
    """Comments must not decide about what may be a copy, so there the name stands in for name and comment."""
    there, back = containments(one, other, _DESCRIBES), containments(other, one, _DESCRIBES)
    by_purpose, by_name = (np.maximum(there[name], back[name]) for name in ("purpose_in_words", "name_in_words"))
    is_aligned = signals["alignment"] >= COPY_ALIGNMENT
    return {
        "describes": np.where(is_aligned, by_name, by_purpose),
        "purpose_shared": np.where(is_aligned, signals["name_shared"], signals["purpose_shared"]),
    }


def _of_variants(one: Profiles, other: Profiles, signals: Signals) -> Signals:
    """Two authors differ by chance, but whoever changes a copy means it."""
    alignment = signals["alignment"]
    differs = np.asarray(sum(signals[name] for name in _CHANGES) > ROUNDING, np.float64)
    arithmetic = np.minimum(share(one.facts, Fact.ARITHMETIC), share(other.facts, Fact.ARITHMETIC))
    return {
        "differs": differs,
        "lone_variant": differs * signals["emptiness"] * np.interp(alignment, _SHAPED_ALIKE, (0, 1)),
        "literals_swapped_in_copy": signals["literals_swapped"] * np.interp(alignment, _COPIED, (0, 1)),
        "formula_swapped": signals["operators_swapped"] * arithmetic,
    }


def _of_headers(pairs: list[tuple[EligibleUnit, EligibleUnit]], files: Files) -> Signals:
    units = [(one.span(files).unit, other.span(files).unit) for one, other in pairs]
    gaps = np.array([_parameter_gap(_taken(one), _taken(other)) for one, other in units], np.float64)
    counts: Values = np.array([max(len(one.parameters), len(other.parameters)) for one, other in units], np.float64)
    same = [
        (loose_type(a.gives) == loose_type(b.gives), a.family == b.family != "", bool(a.rule or b.rule))
        for a, b in pairs
    ]
    same_result, same_family, routine = np.array(same, np.float64).reshape(-1, 3).T
    return {
        "parameter_gap": np.minimum(gaps, _MAX_PARAMETER_GAP),
        "same_parameters": (gaps == 0).astype(np.float64),
        "parameters": np.minimum(counts, _MAX_COUNTED_PARAMETERS),
        "same_result": same_result,
        "same_family": same_family,
        "routine": routine,
    }


def _taken(unit: Unit) -> tuple[tuple[str, ...], str]:
    """Its parameters, and its receiver if it has one."""
    return unit.parameters, "" if unit.is_static else unit.owner.rpartition(".")[2]


@lru_cache(maxsize=1 << 14)
def _parameter_gap(one: tuple[tuple[str, ...], str], other: tuple[tuple[str, ...], str]) -> int:
    """How many parameters have no counterpart, in any order. A receiver may stand in for one."""
    ours, theirs = (Counter(erased(loose_type(name)) for name in taken) for taken, _ in (one, other))
    our_surplus, their_surplus = ours - theirs, theirs - ours
    return our_surplus.total() + their_surplus.total() - (other[1] in our_surplus) - (one[1] in their_surplus)
