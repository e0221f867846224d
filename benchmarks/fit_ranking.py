"""Fits the default ranker's weights with the genetic algorithm, and cross-validates the fit by group."""

import argparse
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from benchmarks.ranking_rewrites import load_applications
from benchmarks.ranking_scores import Trials, accuracy
from benchmarks.reuse_data import SETS, ReuseSet, load
from kindred_analysis.index.fusion import Fusion
from kindred_analysis.index.parameters import LevelParameters
from kindred_analysis.index.rankers import default_ranker
from kindred_analysis.tuning.genetic import Gene, GeneticSettings, evolve

TARGETS = {"algorithms": 0.80, "gcj": 0.72, "semanticclonebench": 0.81, "sesame": 0.92, "rewrites": 0.88}
FOLDS = 3
# A zero stays zero, and the others may move by a factor of `REACH`.
START = {
    "type": {
        "name": 16,
        "member": 2,
        "variable": 1,
        "call": 0.5,
        "type": 0.5,
        "use": 0.1,
        "string": 1,
        "comment": 0.5,
        "words": 0.3,
        "latent": 0.5,
        "title": 0.8,
        "summary": 0.05,
        "tokens": 0,
        "literals": 0.15,
        "structure": 0.9,
        "discount": 0.3,
        "feedback": 0.5,
    },
    "method": {
        "name": 2.8,
        "member": 1.5,
        "variable": 1,
        "call": 0.45,
        "type": 0.5,
        "use": 0.1,
        "string": 0.6,
        "comment": 0.6,
        "words": 0.35,
        "latent": 0.6,
        "title": 0.25,
        "summary": 0.5,
        "tokens": 0.22,
        "literals": 0.12,
        "structure": 0.27,
        "api": 0.27,
        "signature": 0.38,
        "discount": 1.4,
        "feedback": 0,
        "apart": 0.2,
        "smaller": 0.15,
        "relief": 1,
        "tests": 0.2,
        "callees": 0.5,
    },
}
CEILINGS = {"relief": 1}
REACH = 2.5
SEARCH = {
    "type": GeneticSettings(population=14, crossover=0.8, mutation=0.6, generations=16),
    # A trial on methods costs five times as much.
    "method": GeneticSettings(population=14, crossover=0.8, mutation=0.6, generations=11),
}


def folds(data: ReuseSet) -> np.ndarray:
    """A fold for each query or rated pair. A group stays whole, and so do pairs that share a method."""
    if data.groups:
        return np.unique(data.groups, return_inverse=True)[1] % FOLDS
    one, other, _ = np.array(data.pairs).T
    links = coo_array((np.ones(len(one)), (one, other)), shape=(len(data.sources),) * 2)
    return connected_components(links, directed=False)[1][one] % FOLDS


class LabelledSet:
    def __init__(self, data: ReuseSet) -> None:
        self.name, self._folds = data.name, folds(data)
        self.sizes = np.bincount(self._folds)
        self._data, self._trials, self._outcomes = data, Trials(data), {}

    def estimate(self, ranker: Fusion, chosen_folds: list[int]) -> float:
        if (key := repr(ranker)) not in self._outcomes:
            self._outcomes[key] = self._trials.outcomes(ranker)
        return accuracy(self._data, self._outcomes[key], np.isin(self._folds, chosen_folds))

    measure = estimate


class RewriteSet:
    """An application stays in one fold. The search estimates, and the printed figures rank whole applications."""

    name = "rewrites"

    def __init__(self, checkouts: Path) -> None:
        applications = load_applications(checkouts, default_ranker(START["method"], LevelParameters()))
        self._folds = [applications[fold::FOLDS] for fold in range(FOLDS)]
        self.sizes = np.array([sum(one.rewrites for one in fold) for fold in self._folds])

    def estimate(self, ranker: Fusion, chosen_folds: list[int]) -> float:
        return np.concatenate([one.estimated(ranker) for fold in chosen_folds for one in self._folds[fold]]).mean()

    def measure(self, ranker: Fusion, chosen_folds: list[int]) -> float:
        return np.concatenate([one.measured(ranker) for fold in chosen_folds for one in self._folds[fold]]).mean()


def fit_level(
    sets: list[LabelledSet | RewriteSet], start: dict[str, float], settings: GeneticSettings
) -> dict[str, float]:
    """Prints each set's figures, and returns the weights that were fitted on all folds."""
    free = {name: value for name, value in start.items() if value}
    genes = [
        Gene(round(value / REACH, 3), CEILINGS.get(name, round(value * REACH, 3)), logarithmic=True)
        for name, value in free.items()
    ]
    first, everything = tuple(free.values()), list(range(FOLDS))

    def ranker(genome):
        return default_ranker(start | dict(zip(free, genome, strict=True)), LevelParameters())

    def estimates(genome, chosen_folds):
        return np.array([one.estimate(ranker(genome), chosen_folds) for one in sets])

    def measures(genome, chosen_folds):
        return [one.measure(ranker(genome), chosen_folds) for one in sets]

    def fit(seen):
        # The folds differ in difficulty, so each set's bar moves with what the start reaches on those seen.
        bars = [TARGETS[one.name] + 0.01 for one in sets] + estimates(first, seen) - estimates(first, everything)

        def fitness(genome):
            reached = estimates(genome, seen)
            return float(np.mean(reached + 3 * np.minimum(reached - bars, 0)))

        return evolve(genes, fitness, settings, start=[first]).best

    held_out = [measures(fit([other for other in everything if other != fold]), [fold]) for fold in everything]
    validated = np.average(held_out, axis=0, weights=np.array([one.sizes for one in sets]).T)
    best = fit(everything)
    for one, *row in zip(sets, estimates(first, everything), validated, measures(best, everything), strict=True):
        print("{}: start {:.3f}, cross-validated {:.3f}, fitted on all {:.3f}".format(one.name, *row), flush=True)
    return start | dict(zip(free, best, strict=True))


def fit_ranking(data: Path, checkouts: Path) -> dict[str, dict[str, float]]:
    sets = {level: [] for level in START}
    for labelled in (load(name, data, checkouts) for name in SETS):
        sets[labelled.level].append(LabelledSet(labelled))
    sets["method"].append(RewriteSet(checkouts))
    return {level: fit_level(sets[level], start, SEARCH[level]) for level, start in START.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of labelled sets")
    parser.add_argument("--checkouts", type=Path, required=True, help="the labelled commits, as OWNER/NAME")
    fit_ranking(**vars(parser.parse_args()))
