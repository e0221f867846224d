"""Fits the confidence model, and prints its scores cross-validated by repository and by group."""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.verdicts.examples import FOLDS, VERDICTS, Examples, gather
from benchmarks.verdicts.fit_helpers import fit_helpers
from benchmarks.verdicts.helpers import gather_helpers
from benchmarks.verdicts.logistic import Design, fit
from kindred_analysis.findings import HINT_CONFIDENCE, WARNING_CONFIDENCE
from kindred_analysis.matching.links import HINT_CEILING, Experts, GraphName, confidence

CONTEXT = "may_override foreign_signature foreign_share state_share same_file same_family accessor_calls_share"
SWAPS = "api_swapped strings_swapped characters_swapped numbers_swapped texts_swapped state_swapped signature_swapped"
DESIGNS: dict[GraphName, dict[str, Design]] = {
    "method": {
        "copy": Design(
            "alignment verbatim same_steps skeleton api api_shared strings_shared texts_shared "
            "state_shared skeleton_shared size logic both_loop throws_share literals_share same_result",
            f"{CONTEXT} {SWAPS} operators_swapped arithmetic_swapped name_variant few_tokens "
            "few_statements entry_point values_swapped_in_little",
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
            HINT_CEILING,  # Among real pairs that little but their names joins, too many do different jobs.
        ),
    },
    "short": {
        "copy": Design(
            "size logic api_shared strings_shared numbers_shared characters_shared texts_shared skeleton_shared name "
            "signature same_result",
            f"{CONTEXT} state_swapped signature_swapped few_statements returns_nothing name_variant",
            {"bias": 0},
        )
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
            HINT_CEILING,
        ),
    },
}
WEIGHTS = {
    "read": (1.0, 1.0),
    "read, unaligned": (2.0, 4.0),
    "unread": (0.0, 0.5),
    "unread utilities": (0.0, 0.3),
    "planted": (0.5, 0.0),
    "pasted": (0.5, 0.0),
    "one value changed": (0.5, 0.0),
    "independent": (2.0, 0.7),
    "look-alike utilities": (0.0, 1.0),
    "semanticclonebench": (1.7, 0.05),
    "semanticclonebench renamed": (0.3, 0.05),
    "algorithms": (0.5, 0.05),
}
"""Of a set's duplicates and of its other pairs. Different questions often ask the same, so those negatives are weak."""


def report(designs: dict[str, Design], sets: dict[str, Examples]) -> None:
    models = [fit(designs, sets, WEIGHTS, fold) for fold in range(FOLDS)]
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
        elif not name.startswith("unread"):
            for label, threshold in (("hint or warning", HINT_CONFIDENCE), ("warning", WARNING_CONFIDENCE)):
                found = chances >= threshold
                counts = (found & duplicates).sum(), examples.positives, (found & ~duplicates).sum()
                print("  {}, {}: {} of {} duplicates, and {} other pairs".format(name, label, *counts))


def fit_warnings(data: Path, checkouts: Path) -> dict[GraphName, Experts]:
    gathered = gather(data, checkouts)
    for level, sets in gathered.items():
        print(level)
        report(DESIGNS[level], sets)
    experts = {level: fit(DESIGNS[level], sets, WEIGHTS) for level, sets in gathered.items()}
    return experts | {"helper": fit_helpers(gather_helpers(checkouts))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds semanticclonebench/ and algorithms/")
    parser.add_argument("--checkouts", type=Path, required=True, help="the repositories, as OWNER/NAME")
    arguments = parser.parse_args()
    fit_warnings(arguments.data, arguments.checkouts)


if __name__ == "__main__":
    main()
