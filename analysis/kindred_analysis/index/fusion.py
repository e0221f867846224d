"""The default ranker: a weighted mean of cosines, one for each channel and one in the latent space of words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.features import background
from kindred_analysis.features.counts import COLUMN_BITS, COLUMNS
from kindred_analysis.index.channels import Channel, Reading
from kindred_analysis.index.model import LOCAL_WEIGHTS, Model, Rarities, fit_rarities, fit_space
from kindred_analysis.index.parameters import ROLES, LevelParameters
from kindred_analysis.index.postings import Postings
from kindred_analysis.index.ranker import Ranker, Vectors

_BACKGROUND_UNITS = 20
"""The shipped rarities count as much as this many units of the workspace."""
_MIN_LATENT_LENGTH = 0.3
"""A unit made of new words has little length in the latent space, and that little is noise."""
_AMPLE_TERMS = 200
"""From here on, a unit's size does not matter."""
_RARITY_CURVES = {
    # The rarity that gets the full weight, and the power by which the weight falls below it. A rare name says
    # what code is for; a rare construct or constant mostly says who wrote it.
    Channel.WORDS: (1.0, 1.25),
    Channel.TITLE: (1.0, 2.0),
    Channel.SUMMARY: (0.4, 1.0),
    Channel.TOKENS: (1.0, 1.0),
    Channel.LITERALS: (0.4, 1.0),
    Channel.STRUCTURE: (0.45, 1.0),
}
_CEILINGS, _POWERS = np.array([_RARITY_CURVES[channel] for channel in Channel]).T


@dataclass(frozen=True)
class Fusion(Ranker):
    weights: Mapping[str, float]
    """For each role and channel by its name, and for `latent`, `discount` and `feedback`."""
    parameters: LevelParameters

    @property
    def feedback(self) -> float:
        return self.weights["feedback"]

    def count(self, reading: Reading) -> Postings:
        return Postings.of(reading.count(self._adjusted()))

    def fit(self, counts: Sequence[Postings]) -> Model:
        rarities = fit_rarities(counts, self.parameters.global_weighting)
        space = fit_space(counts, lambda part: self._directions(part.below(COLUMNS), rarities)[0], self.parameters.rank)
        return Model(rarities, space)

    def vectors(self, counts: Postings, model: Model) -> Vectors:
        directions, rarities = self._directions(counts, model.rarities)
        weights = self._adjusted()
        # An empty channel leaves its share to the others, and a commonplace one (the name `run`) part of it.
        kept = np.where(rarities > 0, rarities ** weights["discount"], 0)
        shares = kept * [weights[channel.name.lower()] for channel in Channel]
        latent = model.space.project(directions)
        latent /= np.maximum(np.linalg.norm(latent, axis=1, keepdims=True), _MIN_LATENT_LENGTH)
        latent *= np.sqrt(kept[:, [Channel.WORDS]] * weights["latent"])
        total = (shares.sum(axis=1) + np.square(latent).sum(axis=1) + 1e-12)[:, None]
        terms = directions.valued(directions.matrix.data * np.sqrt(shares / total).ravel()[_cells(counts)])
        sizes = np.bincount(counts.matrix.indices, minlength=counts.units).clip(1, _AMPLE_TERMS)
        return Vectors(terms, (latent / np.sqrt(total)).astype(np.float32), sizes.astype(np.float32))

    def _adjusted(self) -> dict[str, float]:
        factors = {role: getattr(self.parameters, role) for role in ROLES} | {"title": self.parameters.name}
        return {name: weight * factors.get(name, 1.0) for name, weight in self.weights.items()}

    def _directions(self, counts: Postings, rarities: Rarities) -> tuple[Postings, NDArray[np.float64]]:
        """TF-IDF with each unit's channels at length one; and for each unit and channel, its terms' mean rarity."""
        channels = counts.terms >> COLUMN_BITS
        own = rarities.units / (rarities.units + _BACKGROUND_UNITS)
        usual = background.rarity(counts.terms % COLUMNS) / background.UNSEEN_RARITY
        rarity = own * rarities.of(counts.terms) + (1 - own) * usual
        rarity = (rarity / _CEILINGS[channels]).clip(0, 1) ** _POWERS[channels]
        words, others = np.split(counts.matrix.data, [counts.matrix.indptr[np.searchsorted(counts.terms, COLUMNS)]])
        local = np.concatenate([LOCAL_WEIGHTS[self.parameters.local_weighting](words), LOCAL_WEIGHTS["log"](others)])
        values, cells = local * counts.per_entry(rarity), _cells(counts)
        lengths, plain = (
            np.sqrt(np.bincount(cells, np.square(entries), counts.units * len(Channel))) for entries in (values, local)
        )
        directions = counts.valued(values / np.maximum(lengths, 1e-9)[cells])
        return directions, (lengths / np.maximum(plain, 1e-9)).reshape(-1, len(Channel))


def _cells(counts: Postings) -> NDArray[np.intp]:
    """For each entry, its place in a table of units by channels."""
    channels = counts.per_entry(counts.terms >> COLUMN_BITS)
    return np.asarray(counts.matrix.indices.astype(np.intp) * len(Channel) + channels)
