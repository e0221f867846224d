"""The default ranker: a weighted mean of cosines, one for each channel and one in the latent space of words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.index.channels import Channel, Reading
from kindred_analysis.index.model import LOCAL_WEIGHTS, Model, Rarities, fit_rarities, fit_space
from kindred_analysis.index.parameters import ROLES, LevelParameters
from kindred_analysis.index.postings import Postings
from kindred_analysis.index.ranker import Ranker, Vectors
from kindred_analysis.terms import background
from kindred_analysis.terms.counts import COLUMN_BITS, COLUMNS

_WORDS_END = (Channel.PIECES + 1) * COLUMNS
"""Words and their pieces come first in a row."""
_BACKGROUND_UNITS = 20
"""The shipped rarities count as much as this many units of the workspace."""
_MIN_LATENT_LENGTH = 0.3
"""A unit made of new words has little length in the latent space, and that little is noise."""
X = {
    "power": [1.25, 1.25, 2, 1, 1, 1, 1],
    "cap": [1, 1, 1, 0.4, 1, 0.4, 0.45],
    "gate": [0] * 7,
    "local": [0, 0, "log", "log", "log", "log", "log"],
    "lat": 1,
}


@dataclass(frozen=True)
class Fusion(Ranker):
    weights: Mapping[str, float]
    """For each role and channel by its name, and for `latent` and `feedback`."""
    parameters: LevelParameters

    @property
    def feedback(self) -> float:
        return self.weights["feedback"]

    def count(self, reading: Reading) -> Postings:
        roles = {role: self.weights[role] * getattr(self.parameters, role) for role in ROLES}
        return Postings.of(reading.count({**self.weights, **roles}))

    def fit(self, counts: Sequence[Postings]) -> Model:
        rarities = fit_rarities(counts, self.parameters.global_weighting, _WORDS_END)
        space = fit_space(
            counts, lambda part: self._directions(part.below(X["lat"] * COLUMNS), rarities)[0], self.parameters.rank
        )
        return Model(rarities, space)

    def vectors(self, counts: Postings, model: Model) -> Vectors:
        directions, strengths = self._directions(counts, model.rarities)
        latent = model.space.project(directions)
        lengths = np.linalg.norm(latent, axis=1)
        latent /= np.maximum(lengths, _MIN_LATENT_LENGTH)[:, None]
        shares = strengths * np.sqrt([self.weights[channel.name.lower()] for channel in Channel])
        latent *= strengths[:, [Channel.WORDS]] * np.sqrt(self.weights["latent"])
        # Channels that a unit lacks, such as a comment, leave their share to the others.
        total = np.sqrt(np.square(shares).sum(axis=1) + np.square(latent).sum(axis=1) + 1e-12)[:, None]
        scales = (shares / total).astype(np.float32).ravel()
        terms = directions.valued(directions.matrix.data * scales[_cells(counts)])
        structure = counts.matrix[np.searchsorted(counts.terms, Channel.STRUCTURE * COLUMNS) :]
        return Vectors(terms, (latent / total).astype(np.float32), structure.sum(axis=0) + 1)

    def _directions(self, counts: Postings, rarities: Rarities) -> tuple[Postings, NDArray[np.float64]]:
        """TF-IDF with each unit's channels at length one, and how telling each of these channels is."""
        channels = counts.terms >> COLUMN_BITS
        own = rarities.units / (rarities.units + _BACKGROUND_UNITS)
        usual = background.rarity(counts.terms % COLUMNS) / background.UNSEEN_RARITY
        rarity = own * rarities.of(counts.terms) + (1 - own) * usual
        cap = np.array(X["cap"])[channels]
        rarity = (np.minimum(rarity / cap, 1) ** np.array(X["power"])[channels]).astype(np.float32)
        local = counts.matrix.data.copy()
        ends = counts.matrix.indptr[np.searchsorted(channels, range(8))]
        for c in Channel:
            local[ends[c] : ends[c + 1]] = LOCAL_WEIGHTS[X["local"][c] or self.parameters.local_weighting](
                local[ends[c] : ends[c + 1]]
            )
        values = local * counts.per_entry(rarity)
        cells = _cells(counts)
        lengths, plain = (
            np.sqrt(np.bincount(cells, np.square(v), counts.units * len(Channel))) for v in (values, local)
        )
        strengths = (lengths / np.maximum(plain, 1e-9)).reshape(-1, len(Channel))
        strengths = (strengths > 0) * strengths ** np.array(X["gate"])
        return counts.valued(values / np.maximum(lengths, 1e-9)[cells]), strengths


def _cells(counts: Postings) -> NDArray[np.intp]:
    """For each entry, its place in a table of units by channels."""
    return counts.matrix.indices.astype(np.intp) * len(Channel) + counts.per_entry(counts.terms >> COLUMN_BITS)
