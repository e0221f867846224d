"""Judges a pair of types or methods by those two alone."""

from collections.abc import Iterator

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from kindred_analysis.features.facts import Fact
from kindred_analysis.features.opposites import differing_words
from kindred_analysis.matching.links import COPY_ALIGNMENT, GraphName, Link, confidence, shipped_experts
from kindred_analysis.matching.measure import ROUNDING, Signals, alignments, is_verbatim, measure, operator_differences
from kindred_analysis.matching.spelling import MIN_SWAP_ALIGNMENT, differ_by_one_word
from kindred_analysis.matching.units import EligibleUnit, EligibleUnits
from kindred_analysis.syntax.declarations import Files
from kindred_analysis.syntax.tree import Integers

MAX_SIZE_RATIO = 3

_LITTLE = 0.7
"""Of `size`: about 100 tokens."""
_BATCH_TOKENS = 1 << 20


def judge(
    graph_name: GraphName,
    ours: EligibleUnits,
    theirs: EligibleUnits,
    left: Integers,
    right: Integers,
    files: Files,
    least: float,
) -> Iterator[tuple[int, int, Link]]:
    """Yields the pairs with at least that confidence, before any rule."""
    facts = np.stack([ours.profiles.facts[left], theirs.profiles.facts[right]])
    sizes, statements = facts[..., Fact.TOKENS], facts[..., Fact.STATEMENTS].max(axis=0)
    smaller = sizes.min(axis=0)
    comparable = np.flatnonzero(sizes.max(axis=0) <= MAX_SIZE_RATIO * smaller)
    if graph_name == "short":  # So little code is a copy only if it was pasted whole.
        pairs = zip(comparable.tolist(), left[comparable].tolist(), right[comparable].tolist(), strict=True)
        comparable = np.array(
            [at for at, a, b in pairs if ours.items[a].sequences == theirs.items[b].sequences], np.intp
        )
    batch_of = np.cumsum(sizes.sum(axis=0)[comparable], dtype=np.int64) // _BATCH_TOKENS
    for batch in np.split(comparable, np.flatnonzero(np.diff(batch_of)) + 1) if len(comparable) else ():
        signals = signals_of(ours, theirs, left[batch], right[batch], files)
        chances = confidence(signals, shipped_experts()[graph_name])
        likely = (chances >= least) & ((signals["verbatim"] > 0) | (graph_name != "short"))
        columns = (left[batch], right[batch], chances, signals["alignment"], smaller[batch], statements[batch])
        for one, other, *measures in zip(*(column[likely].tolist() for column in columns), strict=True):
            yield one, other, Link(*measures)


def signals_of(ours: EligibleUnits, theirs: EligibleUnits, left: Integers, right: Integers, files: Files) -> Signals:
    """Each is symmetric, and depends on the two units alone."""
    signals = measure(ours.profiles.take(left), theirs.profiles.take(right))
    pairs = [(ours.items[one], theirs.items[other]) for one, other in zip(left.tolist(), right.tolist(), strict=True)]
    if pairs and pairs[0][0].is_type:
        signals["alignment"] = np.array([_align_types(*pair) for pair in pairs])
    else:
        bodies = [[pair[side].sequences[0] for pair in pairs] for side in (0, 1)]
        signals |= {"alignment": alignments(*bodies), **operator_differences(*bodies)}
    signals["verbatim"] = is_verbatim(signals)
    # Where only values differ, the longer the code, the surer it is that they should have been parameters.
    signals["same_steps"] = (signals["alignment"] == 1) * (signals["api_added"] < ROUNDING) * signals["size"].clip(0)
    values = sum(signals[f"{name}_swapped"] for name in ("strings", "characters", "numbers", "texts"))
    signals["values_swapped_in_little"] = values * (_LITTLE - signals["size"]).clip(0)
    # A swap marks a deliberate variant, but one word swapped throughout marks a paste.
    pasted = _word_swaps(pairs, signals, files)
    signals["api_swapped"][pasted] = signals["state_swapped"][pasted] = signals["name_variant"][pasted] = 0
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


def _word_swaps(pairs: list[tuple[EligibleUnit, EligibleUnit]], signals: Signals, files: Files) -> list[int]:
    """The pairs in which all that was swapped is the one word in which their names differ."""
    has_swaps = signals["api_swapped"] + signals["state_swapped"] > ROUNDING
    return [
        at
        for at in np.flatnonzero(has_swaps & (signals["alignment"] >= MIN_SWAP_ALIGNMENT)).tolist()
        if not (one := pairs[at][0]).is_type and one.tokens == (other := pairs[at][1]).tokens
        if list(map(len, differing_words(one.span(files).unit.name, other.span(files).unit.name))) == [1, 1]
        if differ_by_one_word(one.span(files), other.span(files))
    ]


def _align_types(one: EligibleUnit, other: EligibleUnit) -> float:
    """How well the methods of each find counterparts in the other, in any order. Long methods count for more."""
    table = np.asarray(cdist(one.sequences, other.sequences, scorer=Indel.normalized_similarity, dtype=np.float64))
    lengths = [np.array([len(sequence) + 1 for sequence in side.sequences]) for side in (one, other)]
    return min(float(table.max(axis=1 - axis) @ own / own.sum()) for axis, own in enumerate(lengths))
