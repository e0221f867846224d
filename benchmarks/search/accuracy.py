"""Accuracy of `kindred search` and `kindred trace`.

python -m benchmarks.search.accuracy DATA --checkouts DIR [--cross-validate]
"""

import argparse
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.search.data import SETS, add_data_arguments, described, load
from benchmarks.search.descriptions import PROJECTS, load_descriptions
from benchmarks.search.fitting import Fitting
from kindred_analysis.search.published import lsi_scorer, tfidf_scorer
from kindred_analysis.search.scoring import PLAUSIBLE_SCORE, SIGNALS, default_scores


def load_tasks(data, checkouts):
    published = [load(name, data, checkouts) for name in SETS]
    tasks = [*published, *(task.by_class() for task in published if task.level == "method")]
    return tasks + [load_descriptions(project, level, checkouts) for level in SIGNALS for project in PROJECTS]


def fit_search(data, checkouts):
    tasks, weights = load_tasks(data, checkouts), {}
    for level, names in SIGNALS.items():
        fitting = Fitting(tasks, level)
        weights[level] = {name: round(float(w), 2) for name, w in zip(names, fitting.fit(fitting.tasks), strict=True)}
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_arguments(parser)
    parser.add_argument("--cross-validate", action="store_true", help="also refit the weights without each system")
    arguments = parser.parse_args()
    tasks = load_tasks(arguments.data, arguments.checkouts)
    fittings = {level: Fitting(tasks, level) for level in SIGNALS if arguments.cross_validate}
    for task in tasks:
        units = task.corpus.at(task.level)
        scorers = {"tfidf": tfidf_scorer(units), "lsi": lsi_scorer(units), "default": _default(task)}
        scores = {name: task.scores(scorer) for name, scorer in scorers.items()}
        if fittings:
            scores["held out"] = fittings[task.level].held_out_scores(task)
        print(f"{task.name}: {len(task.texts)} queries, {len(task.positions)} targets")
        for name, matrix in scores.items():
            print(f"  {name:9}{described(task.figures(matrix))}")
    report_plausibility([task for task in tasks if task.together and not task.name.endswith("-it")])


def report_plausibility(tasks):
    """A system's own documents should have plausible code in it, and those of other systems should not."""
    documents = {task.system: task.texts for task in tasks}
    print("Documents without plausible code:")
    for task in tasks:
        if task.system == "easyclinic":
            continue  # Its targets are prose, which has few of the signals that the threshold is set for.
        shares = []
        for own in (True, False):
            groups = [replace(task, texts=texts) for name, texts in documents.items() if (name == task.system) == own]
            best = np.concatenate([group.scores(_default(task)).max(axis=1) for group in groups])
            shares.append(f"{np.sum(best < PLAUSIBLE_SCORE)} of {len(best)}")
        print(f"  {task.name}: {shares[0]} of its own, {shares[1]} of other systems")


def _default(task):
    return partial(default_scores, task.corpus, task.level)


if __name__ == "__main__":
    main()
