"""Fits the judge of margins, and prints its scores cross-validated by application."""

import numpy as np
from scipy.optimize import minimize

from benchmarks.verdicts.examples import FOLDS, VERDICTS, Examples
from benchmarks.verdicts.logistic import Design, fit
from kindred_analysis.findings import HINT_CONFIDENCE, WARNING_CONFIDENCE
from kindred_analysis.matching.links import COPY_ALIGNMENT, Expert, Experts
from kindred_analysis.matching.margins import rewrite_confidence
from kindred_analysis.matching.measure import weighted

MARGIN = Design(
    "margin least_lead most_lead alignment words api_shared calls_shared literals literals_shared characters_shared "
    "numbers_shared texts_shared purpose_shared describes same_result same_parameters parameters logic",
    "crowd lone_variant parameter_gap api_swapped api_added calls_swapped state_swapped state_added "
    "characters_swapped characters_added numbers_swapped strings_swapped texts_swapped literals_added words_added "
    "literals_swapped_in_copy operators_swapped formula_swapped arithmetic_edits size_gap size shortness "
    "few_statements foreign_share state_share same_family may_override routine returns_nothing entry_point",
    {"margin": 5, "bias": -4},
)
"""Likeness may only raise the odds. Otherwise the judge would learn that planted code is spelled differently."""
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


def fit_helpers(sets: dict[str, Examples]) -> Experts:
    print("helper")
    _report(sets, [_fit_margins(sets, fold) for fold in range(FOLDS)])
    return _fit_margins(sets)


def _report(sets: dict[str, Examples], models: list[Experts]) -> None:
    for name, examples in sets.items():
        chances = (
            np.choose(examples.folds, [rewrite_confidence(examples.signals, model) for model in models])
            * examples.reached
        )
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
