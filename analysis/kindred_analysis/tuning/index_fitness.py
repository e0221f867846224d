"""Judges index parameters without labels.

Three witnesses each see one side of the code: its name, its words, its form. Each names the units that are mutually
near by that side alone, and the parameters are as good as the ranks that the whole ranker gives those units. One
witness alone misleads: form takes an author's habits for kinship, and would have names ignored where they matter most.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.features.extraction import Extraction
from kindred_analysis.index.fusion import Fusion
from kindred_analysis.index.parameters import LevelParameters
from kindred_analysis.index.rankers import default_ranker, shipped_weights
from kindred_analysis.syntax.declarations import Level, Span

_WITNESSES = (("title",), ("words", "latent", "summary", "tokens", "api", "signature"), ("structure", "literals"))
_NEIGHBOURS = 10
_TIE = 1e-4


class Agreement:
    """`spans` are a sample, of more than `_NEIGHBOURS` units: each is compared with every other."""

    def __init__(self, spans: Sequence[Span], level: Level) -> None:
        self._extraction = Extraction(spans)
        self._weights = shipped_weights()[level]
        self.files = np.unique([file.path for file, _, _ in spans], return_inverse=True)[1]
        """A number for each unit's file."""
        self.votes = np.sum([self._votes(witness) for witness in _WITNESSES], axis=0)
        """For each two units, the shipped weight of the witnesses that call them near."""

    def credits(self, parameters: LevelParameters, among: NDArray[np.bool_]) -> NDArray[np.float64]:
        """A value for each of the chosen units, from their votes for one another. The mean is at most 1."""
        scores = self._scores(default_ranker(self._weights, parameters))[among]
        votes = (self.votes * among)[among]
        rows, columns = np.nonzero(votes)
        ranks = (scores[rows] >= scores[rows, columns, None]).sum(axis=1)
        credits = np.bincount(rows, votes[rows, columns] * _NEIGHBOURS / (ranks + _NEIGHBOURS - 1), len(votes))
        return np.asarray(credits * len(votes) / max(votes.sum(), _TIE))

    def _votes(self, witness: tuple[str, ...]) -> NDArray[np.float32]:
        unseen = {name: 0.0 for other in _WITNESSES if other != witness for name in other}
        scores = self._scores(default_ranker(self._weights | unseen, LevelParameters()))
        # Of twenty classes called `Main`, none is nearer than the others.
        near = scores > np.sort(scores, axis=1)[:, [-_NEIGHBOURS - 1]].clip(0) + _TIE
        return np.asarray((near & near.T) * np.float32(sum(self._weights.get(name, 0) for name in witness)))

    def _scores(self, ranker: Fusion) -> NDArray[np.float32]:
        counts = ranker.count(self._extraction)
        segment = ranker.segment(counts, ranker.fit([counts]))
        # The units of one file share their author's words, whatever they do.
        return np.where(self.files[:, None] == self.files, np.float32(-1), segment.scores(segment))
