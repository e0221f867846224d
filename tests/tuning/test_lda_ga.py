from random import Random

import numpy as np
import pytest
from scipy.sparse import csr_array

from kindred_analysis.tuning.lda_ga import PaperFitness, TopicFitness
from kindred_analysis.tuning.silhouette import silhouettes

_random = Random(0)
THREE_SUBJECTS = [_random.choices(terms, k=12) for terms in ("abcdef", "ghijkl", "mnopqr") for _ in range(10)]
NOISE = [_random.choices("abcdefghijklmnopqr", k=12) for _ in range(30)]


@pytest.mark.parametrize("form", [np.asarray, csr_array])
def test_the_silhouette_is_the_paper_s(form):
    random = np.random.default_rng(0)
    points, clusters = random.random((600, 3)), random.choice([0, 2, 5], 600, p=[0.7, 0.2, 0.1])
    expected = []
    for point, own in zip(points, clusters, strict=True):
        a = np.linalg.norm(points[clusters == own] - point, axis=1).max()
        b = min(np.linalg.norm(points[clusters == other].mean(axis=0) - point) for other in {0, 2, 5} - {own})
        expected.append((b - a) / max(a, b))
    assert silhouettes(form(points), clusters) == pytest.approx(expected)


def test_one_cluster_gets_the_worst_score():
    assert silhouettes(np.eye(3), np.zeros(3, dtype=int)).tolist() == [-1, -1, -1]


def test_a_tiny_alpha_wins_the_paper_s_fitness_even_on_noise_but_not_ours():
    cornered = (3, 100, 0.0001, 1.0)
    assert PaperFitness(NOISE)(cornered) > 0.9
    assert TopicFitness(NOISE)(cornered) < TopicFitness(THREE_SUBJECTS)((3, 100, 0.2, 0.1)) - 0.2


def test_singletons_do_not_win():
    unrelated = [[f"term{n}"] * 8 for n in range(12)]
    alone = (200, 100, 0.001, 0.001)
    assert PaperFitness(unrelated)(alone) > 0.7
    assert TopicFitness(unrelated)(alone) == -1


def test_the_true_number_of_subjects_wins():
    fitness = TopicFitness(THREE_SUBJECTS)
    assert max((2, 3, 15), key=lambda k: fitness((k, 200, 0.2, 0.1))) == 3
