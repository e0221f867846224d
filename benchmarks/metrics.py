"""Ranking metrics. Equal scores share their worst rank, so that the order of the input decides nothing."""

from collections.abc import Sequence

import numpy as np


def average_precision(scores: Sequence[float], relevant: Sequence[bool]) -> float:
    """The mean, over the relevant items, of the precision among all that score at least as high."""
    scores, relevant = np.asarray(scores), np.asarray(relevant, dtype=bool)
    hits = np.sort(scores[relevant])
    ranks = len(scores) - np.searchsorted(np.sort(scores), hits)
    return float(np.mean((len(hits) - np.searchsorted(hits, hits)) / ranks)) if len(hits) else 0.0


def query_precisions(scores: np.ndarray, groups: Sequence[object]) -> np.ndarray:
    """Row i ranks every other unit for unit i. Columns past `groups` are unrelated units."""
    labels = np.full(scores.shape[1], -1)
    labels[: len(groups)] = np.unique(groups, return_inverse=True)[1]
    return np.array(
        [average_precision(np.delete(scores[i], i), np.delete(labels == labels[i], i)) for i in range(len(groups))]
    )


def first_ranks(scores, relevant):
    """The effectiveness measure. Equal scores share their worst rank."""
    return (scores >= np.where(relevant, scores, -np.inf).max(axis=1, keepdims=True)).sum(axis=1)


def precisions(scores, relevant):
    """In the one list of all pairs, the precision as each correct link is reached."""
    hits = np.sort(scores[relevant])[::-1]
    return np.arange(1, len(hits) + 1) / (scores.size - np.searchsorted(np.sort(scores, axis=None), hits))


def best_f1(scores, relevant):
    precision = precisions(scores, relevant)
    recall = np.arange(1, len(precision) + 1) / len(precision)
    return float(np.max(2 * precision * recall / (precision + recall)))
