"""Repeats the traceability and feature location studies of Panichella et al. (ICSE 2013), scaled down.

python -m benchmarks.search.replication DATA --checkouts DIR [--paper]
"""

import argparse
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks.metrics import first_ranks, precisions
from benchmarks.search.data import add_data_arguments, described, load
from kindred_analysis.search.published import fit_topic_space, without_common_terms
from kindred_analysis.topics.parameters import LdaParameters
from kindred_analysis.tuning.genetic import PAPER, GeneticSettings
from kindred_analysis.tuning.lda_ga import lda_genes, lda_parameters
from kindred_server.engine.search_topics import ITERATIONS, TUNING, TUNING_WORDS, tune_lda

TOPICS = {
    "easyclinic-it": range(10, 101, 10),
    "etour-it": range(10, 201, 10),
    "jedit-4.3": range(50, 501, 50),
    "argouml-0.22": range(50, 501, 50),
}
"""The paper's grids."""
PUBLISHED = {
    "easyclinic-it": "grid AP 0.11 to 0.52; LDA-GA 0.52",
    "etour-it": "grid AP 0.07 to 0.43; LDA-GA 0.41",
    "jedit-4.3": "best grid point, mean rank 145",
    "argouml-0.22": "grid mean rank 472 to 1416; LDA-GA 473; locality heuristic 707",
}
AD_HOC_TOPICS = 250
NEIGHBOURS = 10


@dataclass(frozen=True)
class Scale:
    topic_counts: int
    """How many of the paper's are tried."""
    priors: tuple[float, ...]
    iterations: int
    tuned_iterations: tuple[int, int]
    genetic: GeneticSettings
    tuning_words: int
    runs: int


SMALL_CORPUS = Scale(4, (0.01, 0.1, 1.0), 150, ITERATIONS, TUNING, TUNING_WORDS, 3)
LARGE_CORPUS = Scale(3, (0.01, 0.1), 50, ITERATIONS, TUNING, TUNING_WORDS // 2, 3)
FULL = Scale(20, tuple(step / 10 for step in range(1, 11)), 500, (50, 500), PAPER, 10**9, 30)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_arguments(parser)
    parser.add_argument("--sets", nargs="+", choices=list(TOPICS), default=list(TOPICS))
    parser.add_argument("--paper", action="store_true", help="the paper's grids and 30 full runs: weeks of CPU time")
    parser.add_argument("--runs", type=int, help="seeded runs of LDA-GA")
    arguments = parser.parse_args()
    for name in arguments.sets:
        task = load(name, arguments.data, arguments.checkouts)
        scale = FULL if arguments.paper else SMALL_CORPUS if task.pooled else LARGE_CORPUS
        study(task, scale, arguments.runs or scale.runs)


def study(task, scale, runs):
    counts = without_common_terms(task.corpus.at(task.level).word_counts[task.positions])
    queries, topics = task.queries(), TOPICS[task.name]
    tried = sorted({topics[round(place)] for place in np.linspace(0, len(topics) - 1, scale.topic_counts)})

    @lru_cache(maxsize=len(tried))
    def fitted(parameters, seed):
        return fit_topic_space(counts, parameters, seed)

    @cache
    def outcome(parameters, seed):
        """The figures, and the sample that the paper tests, turned so that higher is better."""
        space = fitted(parameters, seed)
        scores = np.stack([space.scores(query) for query in queries])
        sample = precisions(scores, task.relevant) if task.pooled else -first_ranks(scores, task.relevant)
        return task.figures(scores), sample

    def show(label, parameters, seed=0):
        figures, sample = outcome(parameters, seed)
        settings = f"k {parameters.k}, alpha {parameters.alpha:.3g}, beta {parameters.beta:.3g}"
        print(f"  {label}: {described(figures)} ({settings}, {parameters.iterations} iterations)", flush=True)
        return sample

    print(f"{task.name} (published: {PUBLISHED[task.name]})")
    grid = [LdaParameters(k, scale.iterations, a, b) for k, a, b in product(tried, scale.priors, scale.priors)]
    grid.sort(key=lambda parameters: outcome(parameters, 0)[1].mean())
    show(f"worst of {len(grid)} grid points", grid[0])
    show("median grid point", grid[len(grid) // 2])
    samples = {"grid": show("best grid point", grid[-1])}

    genes = lda_genes(topics[0], topics[-1], scale.tuned_iterations)
    results = {seed: tune_lda(counts, genes, scale.genetic, scale.tuning_words, seed) for seed in range(runs)}
    for place, seed in enumerate(sorted(results, key=lambda seed: results[seed].fitness)):
        label = f"LDA-GA, seed {seed}, silhouette {results[seed].fitness:.2f}{', the median' * (place == runs // 2)}"
        sample = show(label, lda_parameters(results[seed].best), seed)
        if place == runs // 2:
            samples["LDA-GA"] = sample

    if task.pooled:
        samples["heuristic"] = show("ad hoc", conventional(AD_HOC_TOPICS, scale))
    else:
        classes = task.corpus.owners[task.positions]
        choices = [conventional(k, scale) for k in tried]
        best = max(choices, key=lambda parameters: locality(fitted(parameters, 0).points, classes))
        samples["heuristic"] = show("source locality", best)
    print("  Wilcoxon rank sum, Holm-adjusted:", "; ".join(wilcoxon_tests(samples)))


def conventional(k, scale):
    """The paper does not give its heuristics' priors. These are the usual ones for natural language."""
    return LdaParameters(k, scale.iterations, 50 / k, 0.1)


def locality(points, classes):
    """After Grant and Cordy: the share of methods' nearest neighbours in topic space that are in their own class."""
    rows = np.arange(0, len(points), max(len(points) // 1000, 1))
    likeness = points[rows] @ points.T
    likeness[np.arange(len(rows)), rows] = -1
    nearest = np.argpartition(-likeness, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]
    return np.mean(classes[nearest] == classes[rows, None])


def wilcoxon_tests(samples):
    pairs = [("grid", "LDA-GA"), ("LDA-GA", "heuristic"), ("grid", "heuristic")]
    raw = np.array([mannwhitneyu(samples[a], samples[b], alternative="greater").pvalue for a, b in pairs])
    order, adjusted = np.argsort(raw), np.empty(len(pairs))
    adjusted[order] = np.maximum.accumulate(raw[order] * np.arange(len(pairs), 0, -1)).clip(max=1)
    return [f"{a} beats {b}, p = {p:.2g}" for (a, b), p in zip(pairs, adjusted, strict=True)]


if __name__ == "__main__":
    main()
