"""Fits the confidence model, and prints its scores cross-validated by repository and by group."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from benchmarks.verdicts.examples import FOLDS, VERDICTS, Examples, gather
from kindred_analysis.findings import HINT_CONFIDENCE, WARNING_CONFIDENCE
from kindred_analysis.matching.judging import Expert, Experts, confidence
from kindred_analysis.syntax.declarations import Level


@dataclass(frozen=True)
class Design:
    """Signs are fixed, so that a weight fitted on these repositories cannot turn absurd on another."""

    raises: str
    lowers: str
    start: dict[str, float]
    ceiling: float = 1.0


CONTEXT = "may_override foreign_signature foreign_share state_share same_file same_family accessor_calls_share"
SWAPS = "api_swapped strings_swapped characters_swapped numbers_swapped state_swapped signature_swapped"
HINT_ONLY = WARNING_CONFIDENCE - 0.01
"""Among real pairs that little but their names joins, too many do different jobs for a warning."""
DESIGNS: dict[Level, dict[str, Design]] = {
    "method": {
        "copy": Design(
            "alignment skeleton api api_shared strings_shared state_shared skeleton_shared size logic both_loop "
            "throws_share literals_share same_result",
            f"{CONTEXT} {SWAPS} name_variant few_tokens few_statements entry_point",
            {"alignment": 10, "bias": -9},
        ),
        "behaviour": Design(
            "plain_signature generic_signature same_result api_shared_by_signature strings_shared_by_signature "
            "numbers_shared_by_signature strings_shared numbers_shared api_shared words words_shared syntax "
            "throws_share api strings characters characters_shared numbers name signature alignment",
            f"{CONTEXT} {SWAPS} size size_gap loop_gap generic literals_share entry_point returns_nothing",
            {"plain_signature": 2, "numbers_shared": 2, "strings_shared": 2, "foreign_share": -2, "bias": -4},
        ),
        "namesake": Design(
            "name words words_shared api api_shared signature syntax numbers_shared entry_point",
            f"{CONTEXT} {SWAPS} size_gap loop_gap few_statements generic throws_share",
            {"name": 3, "words": 3, "signature": 1, "entry_point": 2, "may_override": -3, "bias": -5},
            HINT_ONLY,
        ),
    },
    "type": {
        "copy": Design(
            "alignment skeleton api size logic",
            "api_swapped strings_swapped numbers_swapped same_file same_family",
            {"alignment": 12, "bias": -9},
        ),
        "namesake": Design(
            "name words api signature syntax numbers_shared",
            "foreign_signature overrides same_file same_family name_variant size_gap",
            {"name": 3, "words": 3, "bias": -4},
            HINT_ONLY,
        ),
    },
}
WEIGHTS = {
    "read": (1.0, 1.0),
    "read, unaligned": (2.0, 4.0),
    "unread": (0.0, 0.5),
    "unread utilities": (0.0, 0.3),
    "planted": (0.5, 0.0),
    "independent": (2.0, 0.7),
    "semanticclonebench": (1.7, 0.05),
    "semanticclonebench renamed": (0.3, 0.05),
    "algorithms": (0.5, 0.05),
}
"""Of a set's duplicates and of its other pairs. Different questions often ask the same, so those negatives are weak."""
PENALTY = 0.05
SHARPNESS = 4
"""The fit needs a smooth maximum over the experts."""


def fit(designs: dict[str, Design], sets: dict[str, Examples], held_out: int | None = None) -> Experts:
    names = sorted({name for design in designs.values() for name in f"{design.raises} {design.lowers}".split()})
    signals = np.vstack([np.column_stack([examples.signals[name] for name in names]) for examples in sets.values()])
    targets = np.concatenate([examples.targets for examples in sets.values()])
    weights = np.concatenate(
        [np.where(e.targets == 1, *WEIGHTS[name]) * ~e.silenced * (e.folds != held_out) for name, e in sets.items()]
    )
    signals, targets, weights = signals[weights > 0], targets[weights > 0], weights[weights > 0]
    centre = signals.mean(axis=0)
    inputs = np.column_stack([signals - centre, np.ones(len(signals))])
    penalties = np.array([PENALTY / 10 if name == "alignment" else PENALTY for name in names] + [0])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        table = flat.reshape(len(designs), -1)
        each = table @ inputs.T
        odds = logsumexp(SHARPNESS * each, axis=0) / SHARPNESS
        slopes = weights * (expit(odds) - targets) * np.exp(SHARPNESS * (each - odds))
        value = weights @ (np.logaddexp(0, odds) - targets * odds) + (penalties * table**2).sum()
        return value, (slopes @ inputs + 2 * penalties * table).ravel()

    start, bounds = [], []
    for design in designs.values():
        own = [design.start.get(name, 0) for name in names]
        start += [*own, design.start["bias"] + centre @ own]
        signs = dict.fromkeys(design.raises.split(), (0, None)) | dict.fromkeys(design.lowers.split(), (None, 0))
        bounds += [*(signs.get(name, (0, 0)) for name in names), (None, None)]
    table = minimize(loss, start, jac=True, bounds=bounds, options={"ftol": 1e-7}).x.reshape(len(designs), -1)
    return {
        label: Expert(
            bias=round(float(row[-1] - centre @ row[:-1]), 2),
            ceiling=round(design.ceiling, 2),
            weights={
                name: round(float(weight), 2) for name, weight in zip(names, row, strict=False) if abs(weight) > 0.01
            },
        )
        for (label, design), row in zip(designs.items(), table, strict=True)
    }


def report(designs: dict[str, Design], sets: dict[str, Examples]) -> None:
    models = [fit(designs, sets, fold) for fold in range(FOLDS)]
    for name, examples in sets.items():
        chances = np.choose(examples.folds, [confidence(examples.signals, experts) for experts in models])
        chances, duplicates = chances * examples.reached, examples.targets == 1
        if name.startswith("read"):
            for low, high in (
                (0.9, 1.1),
                (WARNING_CONFIDENCE, 0.9),
                (0.6, WARNING_CONFIDENCE),
                (HINT_CONFIDENCE, 0.6),
                (0, HINT_CONFIDENCE),
            ):
                band = examples.targets[(chances >= low) & (chances < high)]
                print(
                    f"  {name}, confidence from {low}:",
                    {label: int((band == v).sum()) for label, v in VERDICTS.items()},
                )
        elif examples.positives:
            for label, threshold in (("hint or warning", HINT_CONFIDENCE), ("warning", WARNING_CONFIDENCE)):
                found = chances >= threshold
                print(
                    f"  {name}, {label}: {(found & duplicates).sum() / examples.positives:.1%} of {examples.positives} "
                    f"duplicates, and {(found & ~duplicates).sum()} other pairs"
                )


def fit_warnings(data: Path, checkouts: Path) -> dict[Level, Experts]:
    gathered = gather(data, checkouts)
    for level, sets in gathered.items():
        print(f"{level}s")
        report(DESIGNS[level], sets)
    return {level: fit(DESIGNS[level], sets) for level, sets in gathered.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds semanticclonebench/ and algorithms/")
    parser.add_argument("--checkouts", type=Path, required=True, help="the repositories, as OWNER/NAME")
    arguments = parser.parse_args()
    fit_warnings(arguments.data, arguments.checkouts)


if __name__ == "__main__":
    main()
