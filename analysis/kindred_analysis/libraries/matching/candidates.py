"""Gathers and measures the library methods that some of a workspace's methods may re-implement."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.libraries.matching.classpath import Breadth, Classpath
from kindred_analysis.libraries.matching.own_methods import OwnMethods
from kindred_analysis.libraries.matching.signals import Pairs, signals_of
from kindred_analysis.matching.measure import Signals, Values
from kindred_analysis.syntax.declarations import Span


@dataclass(frozen=True, slots=True)
class Candidates:
    subjects: OwnMethods
    classpath: Classpath
    pairs: Pairs
    signals: Signals
    delegated: NDArray[np.bool_]
    """The pairs in which the method already calls the library's."""

    def best_first(self, scores: Values) -> list[NDArray[np.intp]]:
        """Each subject's pairs."""
        order = np.lexsort((-scores, self.pairs.subjects))
        sizes = np.bincount(self.pairs.subjects, minlength=len(self.subjects.spans))
        return np.split(order, np.cumsum(sizes)[:-1])


def gather(classpath: Classpath, methods: Sequence[Span], breadth: Breadth) -> Candidates:
    """`methods` is not empty."""
    subjects = OwnMethods.of(methods, classpath.types)
    files = {id(file): file for file, _, _ in methods}
    barred = {key: classpath.libraries_of(file) for key, file in files.items()}
    pairs = classpath.nearest(subjects.segment, "method", breadth, [barred[id(file)] for file, _, _ in methods])
    delegated = subjects.delegating(pairs.subjects.tolist(), pairs.entries)
    return Candidates(
        subjects, classpath, pairs, signals_of(subjects, pairs, classpath.types), np.array(delegated, dtype=np.bool_)
    )
