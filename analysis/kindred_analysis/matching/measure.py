"""The one measure of how two units are alike. Warnings and libraries each weigh its signals in their own way."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from kindred_analysis.features.channels import Channel, channel_sums, one_channel
from kindred_analysis.features.counts import with_values
from kindred_analysis.features.facts import Fact, share
from kindred_analysis.features.sequences import ARITHMETIC_COLUMNS, arithmetic_of, operator_counts
from kindred_analysis.matching.profiles import Profiles

Values: TypeAlias = NDArray[np.float64]
Signals: TypeAlias = dict[str, Values]
"""For each signal, a value for each pair."""

ROUNDING = 0.001
"""A smaller signal is zero."""

_RARE_TERM = 50
"""About what one rare term adds to a product."""
_TYPICAL_TOKENS, _FEW_TOKENS, _AMPLE_TOKENS = 50, 64, 400
_FEW_STATEMENTS = 8
_MANY_LOOPS, _AMPLE_LOGIC = 3, 20


def measure(ours: Profiles, theirs: Profiles) -> Signals:
    """Each row of one against the same row of the other. These signals are symmetric."""
    return _overlap(ours, theirs) | _nature(ours, theirs)


def weighted(weights: dict[str, float], signals: Signals) -> Values:
    return np.asarray(sum(weight * signals[name] for name, weight in weights.items()))


def chance(odds: Values) -> Values:
    return np.asarray(1 / (1 + np.exp(-odds)))


def alignments(ours: Sequence[bytes], theirs: Sequence[bytes]) -> Values:
    """The share of each two sequences that they have in common, in order. Two missing bodies are not alike."""
    shares = cpdist(ours, theirs, scorer=Indel.normalized_similarity, dtype=np.float64)
    return np.asarray(shares * np.fromiter(map(bool, ours), np.bool_, len(ours)))


def operator_differences(ours: Sequence[bytes], theirs: Sequence[bytes]) -> Signals:
    """One operator in place of another is one token to an alignment, and another formula to a reader."""
    formulas = [arithmetic_of(bodies) for bodies in (ours, theirs)]
    counts = np.stack([operator_counts(ours), operator_counts(theirs)])
    surplus = np.maximum(counts - counts[::-1], 0).sum(axis=2)
    has = counts[..., ARITHMETIC_COLUMNS] > 0
    own = (has & ~has[::-1]).sum(axis=2)
    return {
        "operators_swapped": np.log1p(surplus.min(axis=0)),
        "arithmetic_swapped": np.log1p(own.min(axis=0)),
        "arithmetic_edits": np.log1p(cpdist(*formulas, scorer=Indel.distance, dtype=np.float64)),
    }


def is_verbatim(signals: Signals) -> Values:
    """Only variables' names, logging and opening checks differ."""
    differences = sum(signals[f"{name}_added"] for name in ("api", "strings", "characters", "numbers", "texts"))
    return np.asarray((signals["alignment"] == 1) & (differences < ROUNDING), np.float64)


def containments(inner: Profiles, outer: Profiles, wanted: Iterable[tuple[Channel, Channel]]) -> Signals:
    """As `name_in_words`: the share of the first channel of one that lies on terms of the second of the other."""
    signals = {}
    for part, whole in wanted:
        own, other = one_channel(inner.terms, part), one_channel(outer.terms, whole)
        found: Values = with_values(own, np.square(own.data)).multiply(other.sign()).sum(axis=1)
        signals[f"{part.label}_in_{whole.label}"] = found / np.maximum(inner.lengths[:, part] ** 2.0, 1e-9)
    return signals


def _overlap(ours: Profiles, theirs: Profiles) -> Signals:
    products = channel_sums(ours.terms.multiply(theirs.terms))
    lengths = np.stack([ours.lengths, theirs.lengths], dtype=np.float64)
    tables = {
        "": products / np.maximum(lengths.prod(axis=0), 1e-9),
        # A cosine cannot tell one shared rare term from ten.
        "_shared": np.log1p(products / _RARE_TERM),
        # An edited copy mostly adds or drops terms. A deliberate variant swaps them: each side has some of its own.
        "_swapped": np.log1p(np.maximum(lengths.min(axis=0) ** 2 - products, 0) / _RARE_TERM),
        "_added": np.log1p(np.maximum(lengths.max(axis=0) ** 2 - products, 0) / _RARE_TERM),
    }
    signals = {channel.label + kind: table[:, channel] for kind, table in tables.items() for channel in Channel}
    return signals | {"name_variant": 4 * signals["name"] * (1 - signals["name"])}


def _nature(ours: Profiles, theirs: Profiles) -> Signals:
    facts = np.stack([ours.facts, theirs.facts], dtype=np.float64)
    size = np.maximum(facts[..., Fact.TOKENS], 1)
    loops = np.minimum(facts[..., Fact.LOOPS], _MANY_LOOPS)
    logic = facts[..., Fact.BRANCHES] + 2 * facts[..., Fact.LOOPS] + facts[..., Fact.ARITHMETIC] / 2
    return {
        "size": np.log(np.minimum(size.min(axis=0), _AMPLE_TOKENS) / _TYPICAL_TOKENS),
        "few_tokens": np.maximum(_FEW_TOKENS - size.max(axis=0), 0) / 20,
        "few_statements": np.maximum(_FEW_STATEMENTS - facts[..., Fact.STATEMENTS].max(axis=0), 0) / 4,
        "size_gap": np.abs(np.log(size[0]) - np.log(size[1])),
        "logic": np.log1p(np.minimum(logic.min(axis=0), _AMPLE_LOGIC)),
        "both_loop": np.minimum(loops.min(axis=0), 1),
        "loop_gap": np.abs(loops[0] - loops[1]),
        **{fact.name.lower(): np.minimum(facts[..., fact].max(axis=0), 1) for fact in Fact if fact >= Fact.OVERRIDES},
        **{
            f"{fact.name.lower()}_share": share(facts, fact).max(axis=0)
            for fact in (Fact.STATE, Fact.FOREIGN, Fact.ACCESSOR_CALLS, Fact.THROWS, Fact.LITERALS)
        },
    }
