"""The silhouette coefficient as Panichella et al. define it, which is not Rousseeuw's."""

from typing import Any

import numpy as np

from kindred_analysis.features.counts import Floats, Matrix
from kindred_analysis.syntax.tree import Integers

_BLOCK = 256


def silhouettes(points: "Floats | Matrix", clusters: Integers) -> Floats:
    """For each row (b - a) / max(a, b): a is the distance to the farthest point of its own cluster, b to the
    nearest centroid of another. With a single cluster there is no b, and every point gets -1.

    Distances are taken a block of rows at a time and only within a cluster, so no n-by-n matrix is formed.
    """
    rows: Any = points  # Dense and sparse arrays share all that is used here.
    groups = [np.flatnonzero(clusters == cluster) for cluster in np.unique(clusters)]
    result = np.full(len(clusters), -1.0)
    if len(groups) < 2:
        return result
    centroids = np.stack([rows[group].mean(axis=0) for group in groups], axis=1)
    squares, centroid_squares = (rows * rows).sum(axis=1), np.square(centroids).sum(axis=0)
    for own, group in enumerate(groups):
        members = rows[group].T
        for block in np.split(group, range(_BLOCK, len(group), _BLOCK)):
            to_members = squares[block, None] + squares[group] - 2 * (rows[block] @ members)
            to_centroids = squares[block, None] + centroid_squares - 2 * (rows[block] @ centroids)
            farthest = np.sqrt(to_members.max(axis=1).clip(0))
            nearest = np.sqrt(np.delete(to_centroids, own, axis=1).min(axis=1).clip(0))
            result[block] = (nearest - farthest) / np.maximum(farthest, nearest).clip(1e-9)
    return result
