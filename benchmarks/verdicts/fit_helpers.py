"""Fits the judge of margins, and prints its scores cross-validated by application."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from benchmarks.verdicts.examples import FOLDS, VERDICTS, Examples
from benchmarks.verdicts.logistic import Design, fit
from kindred_analysis.findings import HINT_CONFIDENCE, WARNING_CONFIDENCE
from kindred_analysis.matching.links import COPY_ALIGNMENT, Expert, Experts, Panel, confidence
from kindred_analysis.matching.margins import MIN_MARGIN, may_be_short_copies, rewrite_confidence
from kindred_analysis.matching.measure import weighted

MARGIN = Design(
    "margin least_lead most_lead alignment words api_shared calls_shared literals literals_shared characters_shared "
    "numbers_shared texts_shared purpose_shared describes same_result same_parameters parameters logic",
    "crowd lone_variant parameter_gap api_swapped api_added calls_swapped state_swapped state_added "
    "characters_swapped characters_added numbers_swapped strings_swapped texts_swapped literals_added words_added "
    "literals_swapped_in_copy operators_swapped formula_swapped arithmetic_edits size_gap size shortness "
    "few_statements foreign_share state_share same_family routine returns_nothing entry_point",
    {"margin": 5, "bias": -4},
)
"""Likeness may only raise the odds. Otherwise the judge would learn that planted code is spelled differently."""
SHORT_COPY = Design(
    "alignment verbatim words api_shared literals_shared words_shared name same_result same_parameters parameters "
    "logic size",
    "parameter_gap api_swapped api_added state_swapped characters_swapped numbers_swapped strings_swapped "
    "literals_added operators_swapped arithmetic_added few_statements foreign_share state_share accessor_calls_share "
    "same_family returns_nothing name_variant texts_swapped arithmetic_edits",
    {"alignment": 5, "bias": -4},
)
WEIGHTS = {
    "read": (1.0, 1.0),
    "unread": (0.0, 0.5),
    "rewrites": (1.5, 0.0),
    "look-alikes": (0.0, 1.0),
    "strays": (0.0, 0.5),
    "rewrites, small workspace": (0.3, 0.0),
    "look-alikes, small workspace": (0.0, 0.5),
    "strays, small workspace": (0.0, 0.3),
    "independent utilities": (0.5, 0.0),
    "look-alike utilities": (0.0, 1.0),
}
_SHORT_SETS = ("read", "look-alike utilities")
UNREAD_MAX_ALIGNMENT = 0.6
_CALIBRATED_FROM = -2.5
"""Odds. Below, too few pairs were read."""


def _fit_margins(sets: dict[str, Examples], held_out: int | None = None) -> Experts:
    """All sets decide how pairs are ordered. Real pairs alone decide how sure of real duplication the judge is."""
    unread = sets["unread"]
    sets = sets | {"unread": unread.where(unread.signals["alignment"] < UNREAD_MAX_ALIGNMENT)}
    [expert] = fit({"margin": MARGIN}, sets, WEIGHTS, held_out).values()
    read = sets["read"]
    odds = weighted(expert.weights, read.signals) + expert.bias
    used = read.reached & (read.folds != held_out) & (odds >= _CALIBRATED_FROM)
    odds, is_real = odds[used], read.targets[used] > 0

    def loss(line: np.ndarray) -> float:
        return np.sum(np.logaddexp(0, line[0] * odds + line[1]) - is_real * (line[0] * odds + line[1]))

    slope, offset = minimize(loss, [1, 0]).x.tolist()
    weights = {name: round(slope * weight, 3) for name, weight in expert.weights.items()}
    return {"margin": Expert(round(slope * expert.bias + offset, 3), 1.0, weights, expert.usual)}


def fit_helpers(sets: dict[str, Examples]) -> dict[Panel, Experts]:
    standing_out = {name: _kept(own, own.signals["margin"] >= MIN_MARGIN) for name, own in sets.items()}
    print("helpers")
    _report(standing_out, [_fit_margins(standing_out, fold) for fold in range(FOLDS)], rewrite_confidence)
    short = {name: _kept(sets[name], may_be_short_copies(sets[name].signals)) for name in _SHORT_SETS}
    print("short copies")
    _report(short, [fit({"copy": SHORT_COPY}, short, WEIGHTS, fold) for fold in range(FOLDS)], confidence)
    return {"helper": _fit_margins(standing_out), "short copy": fit({"copy": SHORT_COPY}, short, WEIGHTS)}


def _kept(examples: Examples, keep: np.ndarray) -> Examples:
    return replace(examples.where(keep), positives=examples.positives)


def _report(sets: dict[str, Examples], models: list[Experts], judge: Callable) -> None:
    for name, examples in sets.items():
        chances = np.choose(examples.folds, [judge(examples.signals, model) for model in models]) * examples.reached
        warned, found = chances >= WARNING_CONFIDENCE, chances >= HINT_CONFIDENCE
        if examples.positives:
            shares = (f"{chosen.sum() / examples.positives:.0%}" for chosen in (warned, found))
            print("  {} of {}: {} warned, {} warned or hinted".format(name, examples.positives, *shares))
            continue
        is_aligned = examples.signals["alignment"] >= COPY_ALIGNMENT
        for label, chosen in (("warnings", warned), ("hints", found & ~warned)):
            for shape, alike in (("aligned", is_aligned), ("unaligned", ~is_aligned)):
                targets = examples.targets[chosen & alike]
                verdicts = {verdict: int((targets == value).sum()) for verdict, value in VERDICTS.items()}
                print(f"  {name}, {shape} {label}:", verdicts if name == "read" else len(targets))
