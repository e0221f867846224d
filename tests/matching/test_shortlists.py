import numpy as np
import pytest

from kindred_analysis.matching import shortlists
from kindred_analysis.matching.shortlists import ANCHORS, CLOSE, NEAREST, Shortlists

UNITS = 40


@pytest.mark.parametrize("seed", range(10))
def test_offers_in_any_order_leave_the_nearest_and_the_anchors(seed, monkeypatch):
    monkeypatch.setattr(shortlists, "_MOST_SORTED", 50)
    random = np.random.default_rng(seed)
    cosines = random.choice([0.3, 0.5, 0.7, 0.9], (UNITS, UNITS))  # Few values, so that most ranks rest on a tie.
    priorities = random.integers(0, 2**64, UNITS, np.uint64)
    cosines = np.triu(cosines) + np.triu(cosines, 1).T
    offers = np.argwhere(np.triu(random.random((UNITS, UNITS)) < 0.6, 1))
    lists = Shortlists.empty(rows=UNITS)
    for part in np.array_split(random.permutation(np.vstack([offers, offers[::3]])), 7):
        rows, others = part.T
        lists.offer(rows, others, cosines[rows, others], priorities, siblings=False)

    for row in range(UNITS):
        offered = sorted(
            [*offers[offers[:, 0] == row, 1], *offers[offers[:, 1] == row, 0]], key=priorities.__getitem__, reverse=True
        )
        nearest = sorted(offered, key=cosines[row].__getitem__, reverse=True)[:NEAREST]
        anchors = [other for other in offered if cosines[row, other] >= CLOSE][:ANCHORS]
        assert [pick for pick in lists.picks[row] if pick >= 0] == nearest + anchors
