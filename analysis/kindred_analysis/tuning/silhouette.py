"""The silhouette coefficient as Panichella et al. define it, which is not Rousseeuw's."""

import numpy as np

from kindred_analysis.terms.counts import Floats, Integers

_BLOCK = 256


def silhouettes(points: Floats, clusters: Integers) -> Floats:
    """For each point (b - a) / max(a, b): a is the distance to the farthest point of its own cluster, b to the
    nearest centroid of another. With a single cluster there is no b, and every point gets -1.

    Distances are taken a block of rows at a time and only within a cluster, so no n-by-n matrix is formed.
    """
    groups = [np.flatnonzero(clusters == cluster) for cluster in np.unique(clusters)]
    result = np.full(len(points), -1.0)
    if len(groups) < 2:
        return result
    centroids = np.stack([points[group].mean(axis=0) for group in groups])
    for own, group in enumerate(groups):
        members = points[group]
        for first in range(0, len(group), _BLOCK):
            block = members[first : first + _BLOCK]
            farthest = _distances(block, members).max(axis=1)
            nearest = np.delete(_distances(block, centroids), own, axis=1).min(axis=1)
            result[group[first : first + _BLOCK]] = (nearest - farthest) / np.maximum(farthest, nearest).clip(1e-9)
    return result


def _distances(these: Floats, those: Floats) -> Floats:
    squares = np.square(these).sum(axis=1)[:, None] + np.square(those).sum(axis=1) - 2 * these @ those.T
    return np.asarray(np.sqrt(squares.clip(0)))
