"""Fits the default ranker's weights with the genetic algorithm, and cross-validates the fit by group."""

import argparse
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from benchmarks.ranking_scores import Trials, accuracy
from benchmarks.reuse_data import SETS, ReuseSet, load
from kindred_analysis.index.parameters import LevelParameters
from kindred_analysis.index.rankers import default_ranker
from kindred_analysis.tuning.genetic import Gene, GeneticSettings, evolve

TARGETS = {"algorithms": 0.80, "gcj": 0.72, "semanticclonebench": 0.81, "sesame": 0.92}
FOLDS = 3
START = {
    # For types, then for methods. A zero stays zero, and the others may move by a factor of `REACH`.
    "name": (16, 3),
    "member": (2, 2),
    "variable": (1, 1),
    "call": (0.5, 0.5),
    "type": (0.5, 0.5),
    "use": (0.1, 0.1),
    "string": (1, 0.5),
    "comment": (0.5, 0.5),
    "words": (0.3, 0.5),
    "latent": (0.5, 0.3),
    "title": (0.8, 0.1),
    "summary": (0.05, 0.5),
    "tokens": (0, 0.4),
    "literals": (0.15, 0.1),
    "structure": (0.9, 0.25),
    "discount": (0.3, 1),
    "feedback": (0.5, 0),
}
REACH = 2.5
SEARCH = GeneticSettings(population=14, crossover=0.8, mutation=0.6, generations=16)


def folds(data: ReuseSet) -> np.ndarray:
    """A fold for each query or rated pair. A group stays whole, and so do pairs that share a method."""
    if data.groups:
        return np.unique(data.groups, return_inverse=True)[1] % FOLDS
    one, other, _ = np.array(data.pairs).T
    links = coo_array((np.ones(len(one)), (one, other)), shape=(len(data.sources),) * 2)
    return connected_components(links, directed=False)[1][one] % FOLDS


def fit_level(sets: list[Trials], start: dict[str, float], settings: GeneticSettings) -> dict[str, float]:
    """Prints each set's figures, and returns the weights that were fitted on all folds."""
    free = {name: value for name, value in start.items() if value}
    genes = [Gene(round(value / REACH, 3), round(value * REACH, 3), logarithmic=True) for value in free.values()]
    fold_of = [folds(trials.data) for trials in sets]

    @cache
    def outcomes(genome):
        ranker = default_ranker(start | dict(zip(free, genome, strict=True)), LevelParameters())
        return [trials.outcomes(ranker) for trials in sets]

    def scores(genome, chosen_folds):
        chosen = [np.isin(numbers, chosen_folds) for numbers in fold_of]
        return np.array([accuracy(t.data, *row) for t, *row in zip(sets, outcomes(genome), chosen, strict=True)])

    def fit(seen):
        # The folds differ in difficulty, so each set's bar moves with what the start reaches on those seen.
        first = tuple(free.values())
        bars = [TARGETS[trials.data.name] + 0.01 for trials in sets] + scores(first, seen) - scores(first, everything)

        def fitness(genome):
            reached = scores(genome, seen)
            return float(np.mean(reached + 3 * np.minimum(reached - bars, 0)))

        return evolve(genes, fitness, settings, start=[first]).best

    everything = list(range(FOLDS))
    held_out = [scores(fit([other for other in everything if other != fold]), [fold]) for fold in everything]
    sizes = np.array([np.bincount(numbers) for numbers in fold_of]).T
    validated = np.average(held_out, axis=0, weights=sizes)
    best = fit(everything)
    columns = scores(tuple(free.values()), everything), validated, scores(best, everything)
    for trials, *row in zip(sets, *columns, strict=True):
        print(
            "{}: start {:.3f}, cross-validated {:.3f}, fitted on all {:.3f}".format(trials.data.name, *row), flush=True
        )
    return start | dict(zip(free, best, strict=True))


def fit_ranking(data: Path, checkouts: Path) -> dict[str, dict[str, float]]:
    sets = [Trials(load(name, data, checkouts)) for name in SETS]
    return {
        level: fit_level(
            [trials for trials in sets if trials.data.level == level],
            {name: values[side] for name, values in START.items()},
            SEARCH,
        )
        for side, level in enumerate(("type", "method"))
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of labelled sets")
    parser.add_argument("--checkouts", type=Path, required=True, help="the repositories of `algorithms`, as OWNER/NAME")
    fit_ranking(**vars(parser.parse_args()))
