"""Gathers and measures the library methods that some of a workspace's methods may re-implement."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.libraries.matching.shelf import Breadth, Shelf
from kindred_analysis.libraries.matching.signals import Pairs, Signals, Values, measure
from kindred_analysis.libraries.matching.subjects import Method, Subjects, delegates_to, read_subjects


@dataclass(frozen=True, slots=True)
class Candidates:
    subjects: Subjects
    shelf: Shelf
    pairs: Pairs
    signals: Signals
    delegated: NDArray[np.bool_]
    """The pairs in which the method already calls the library's."""

    def best_first(self, scores: Values) -> list[NDArray[np.intp]]:
        """Each subject's pairs."""
        order = np.lexsort((-scores, self.pairs.subjects))
        sizes = np.bincount(self.pairs.subjects, minlength=len(self.subjects.methods))
        return np.split(order, np.cumsum(sizes)[:-1])


def gather(shelf: Shelf, methods: Sequence[Method], breadth: Breadth) -> Candidates:
    """`methods` is not empty."""
    subjects = read_subjects(methods, shelf.types)
    files = {id(file): file for file, _ in methods}
    own = {key: shelf.libraries_of(file) for key, file in files.items()}
    pairs = shelf.nearest(subjects.descriptions.lookup, "method", breadth, [own[id(file)] for file, _ in methods])
    delegated = [delegates_to(subjects, *pair) for pair in zip(pairs.subjects.tolist(), pairs.entries, strict=True)]
    return Candidates(
        subjects, shelf, pairs, measure(subjects, pairs, shelf.types), np.array(delegated, dtype=np.bool_)
    )
