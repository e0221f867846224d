"""Tunes the index on each labelled set without its labels, then scores the result with them."""

import argparse
from pathlib import Path
from random import Random

import numpy as np
from scipy.stats import spearmanr

from benchmarks.ranking import heading, row
from benchmarks.ranking_scores import Trials, accuracy
from benchmarks.reuse_data import SETS, ReuseSet, load
from kindred_analysis.index.parameters import LevelParameters
from kindred_analysis.index.rankers import ranker_for
from kindred_analysis.tuning.index_fitness import Agreement
from kindred_analysis.tuning.index_search import GENES, level_parameters, sample, tune_index

CONFIGURATIONS = 30


def study(data: ReuseSet, seeds: int) -> list[float]:
    """Prints the set's row, and returns the gain of each seed."""
    trials, files = Trials(data), [file for file, _ in data.units()]

    def labelled(parameters: LevelParameters) -> float:
        return accuracy(data, trials.outcomes(ranker_for("default", data.level, parameters)))

    random = Random(100)
    drawn = [level_parameters(tuple(gene.draw(random) for gene in GENES)) for _ in range(CONFIGURATIONS)]
    agreement = Agreement(sample(files, data.level, 0), data.level)
    everyone = np.ones(len(agreement.files), dtype=bool)
    tracking = spearmanr([agreement.credits(one, everyone).mean() for one in drawn], list(map(labelled, drawn)))[0]
    before = labelled(LevelParameters())
    tuned = [tune_index(files, levels=[data.level], seed=seed).parameters.at(data.level) for seed in range(seeds)]
    after = list(map(labelled, tuned))
    cells = ["kept" if one == LevelParameters() else f"{score:.3f}" for one, score in zip(tuned, after, strict=True)]
    row(data.name, before, ", ".join(cells), f"{tracking:.2f}")
    return [score - before for score in after]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of labelled sets")
    parser.add_argument("--checkouts", type=Path, required=True, help="the repositories of `algorithms`, as OWNER/NAME")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    heading("Set", "Defaults", "Tuned, by seed", "Rank correlation of fitness and score")
    gains = [study(load(name, options.data, options.checkouts), options.seeds) for name in SETS]
    print(f"\nMean gain {np.mean(gains):+.3f}, worst {np.min(gains):+.3f}")


if __name__ == "__main__":
    main()
