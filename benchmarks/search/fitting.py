"""Fits the default's weights, and measures them on each system with weights that were fitted without it."""

from itertools import permutations

import numpy as np

from benchmarks.metrics import first_ranks
from kindred_analysis.search.scoring import SIGNALS, signals

STEPS = 20
"""Weights are multiples of one over this."""
DERIVED_SHARE = 0.1
"""Issues and javadoc against classes reuse the method sets' systems, and count for less than the class sets."""


class Fitting:
    def __init__(self, tasks, level):
        self.tasks = [task for task in tasks if task.level == level]
        self.size = len(SIGNALS[level])
        self._signals = {task.name: _signals(task) for task in self.tasks}
        self._merits = {}

    def held_out_scores(self, task):
        weights = self.fit([other for other in self.tasks if other.system != task.system])
        return self._signals[task.name] @ weights

    def fit(self, tasks):
        """From equal weights, moves one step at a time from one signal to another while that helps."""

        def merit(steps):
            return sum(self._merit(task, steps) for task in tasks)

        best = tuple(np.bincount(np.arange(STEPS) % self.size))
        unit = np.eye(self.size, dtype=int)
        while True:
            moves = [tuple(best - unit[a] + unit[b]) for a, b in permutations(range(self.size), 2) if best[a]]
            better = max([best, *moves], key=merit)
            if better == best:
                return np.array(best, dtype=np.float32) / STEPS
            best = better

    def _merit(self, task, steps):
        if (task.name, steps) not in self._merits:
            scores = self._signals[task.name] @ np.array(steps, dtype=np.float32)
            if task.pooled:
                merit = np.log(list(task.figures(scores).values())).mean()
            else:
                merit = -np.log(first_ranks(scores, task.relevant)).mean()  # Steadier than MRR or the mean rank.
            self._merits[task.name, steps] = merit * (DERIVED_SHARE if task.name.endswith("classes") else 1)
        return self._merits[task.name, steps]


def _signals(task):
    rows = [signals(task.corpus, task.level, query)[:, task.positions].T for query in task.queries()]
    return np.stack(rows, dtype=np.float32)
