"""The ranker of warnings, libraries and `similar`: a weighted mean of cosines, one for each channel and, for
`similar`, one in the latent space of words.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.features import background
from kindred_analysis.features.channels import FIRST_SET, Channel
from kindred_analysis.features.counts import COLUMN_BITS, COLUMNS, Floats, Matrix
from kindred_analysis.features.extraction import Extraction
from kindred_analysis.index.parameters import LevelParameters
from kindred_analysis.index.postings import Postings
from kindred_analysis.index.ranker import Ranker
from kindred_analysis.index.receivers import Readings, without_receivers
from kindred_analysis.index.segment import Segment, Sizes
from kindred_analysis.index.statistics import (
    LOCAL_WEIGHTS,
    NO_STATISTICS,
    Rarities,
    Statistics,
    fit_rarities,
    fit_space,
)
from kindred_analysis.syntax.tree import Integers

_BACKGROUND_UNITS = 20
"""The shipped rarities count as much as this many units of the workspace."""
_MIN_LATENT_LENGTH = 0.3
"""A unit made of new words has little length in the latent space, and that little is noise."""
_AMPLE_TERMS = 200
"""From here on, a unit's size does not matter."""


@dataclass(frozen=True)
class Fusion(Ranker):
    shares: Mapping[Channel, float]
    word_weights: Mapping[str, float] = field(default_factory=dict)
    """See `Extraction.counts`."""
    latent: float = 0.0
    """The share of the latent space."""
    discount: float = 1.0
    """The power by which a channel of commonplace terms, such as the name `run`, leaves its share to the others."""
    curves: Mapping[Channel, tuple[float, float]] = field(default_factory=dict)
    """The rarity that gets a term its full weight, and the power by which the weight falls below it."""
    size_powers: tuple[float, float] | None = None
    """See `Sizes`."""
    reads_receivers: bool = False
    summary_relief: float = 0.0
    """How much of a summary's share, 0 to 1, goes to the other signals if the other unit has no summary."""
    parameters: LevelParameters = field(default_factory=LevelParameters)

    def count(self, extraction: Extraction) -> Postings:
        channels = [channel for channel, share in self.shares.items() if share]
        channels += [Channel.WITH_RECEIVER] if self.reads_receivers else []
        return Postings.of(extraction.counts(channels, self.word_weights))

    def fit(self, counts: Sequence[Postings]) -> Statistics:
        rarities = fit_rarities(counts, self.parameters.global_weighting)
        space = fit_space(counts, lambda part: self._directions(part.below(COLUMNS), rarities)[0], self.parameters.rank)
        return Statistics(rarities, space)

    def segment(self, counts: Postings, statistics: Statistics) -> Segment:
        directions, rarities = self._directions(counts, statistics.rarities)
        kept = np.where(rarities > 0, rarities**self.discount, 0)
        shares = kept * [self.shares.get(channel, 0.0) for channel in Channel]
        total, latent = shares.sum(axis=1, keepdims=True) + 1e-12, None
        if self.latent:
            latent = statistics.space.project(directions)
            latent /= np.maximum(np.linalg.norm(latent, axis=1, keepdims=True), _MIN_LATENT_LENGTH)
            latent *= np.sqrt(kept[:, [Channel.WORDS]] * self.latent)
            total += np.square(latent).sum(axis=1, keepdims=True)
            latent /= np.sqrt(total)
        shares /= total
        if self.reads_receivers:
            shares[:, Channel.WITH_RECEIVER] = shares[:, Channel.SIGNATURE]
        terms = directions.valued(directions.matrix.data * np.sqrt(shares).ravel()[_cells(counts)])
        readings = sizes = relief = None
        if self.reads_receivers:
            readings, terms = Readings.of(terms), without_receivers(terms)
        if self.size_powers:
            held = np.bincount(terms.matrix.indices, minlength=terms.units).clip(1, _AMPLE_TERMS)
            sizes = Sizes(held.astype(np.float32), *self.size_powers)
        if self.summary_relief:
            rest = np.maximum(1 - self.summary_relief * shares[:, Channel.SUMMARY], 1e-6)
            relief = (rest**-0.5).astype(np.float32)
        return Segment(terms, latent, sizes, readings, relief)

    def fixed_segment(self, counts: Matrix) -> Segment:
        """By the shipped rarities alone, so that no other file changes it. Channels without a share are left out."""
        has_share = np.array([bool(self.shares.get(channel)) for channel in Channel])
        shared = counts.copy()
        shared.data *= has_share[counts.indices >> COLUMN_BITS]
        shared.eliminate_zeros()
        return self.segment(Postings.of(shared), NO_STATISTICS)

    def _directions(self, counts: Postings, rarities: Rarities) -> tuple[Postings, NDArray[np.float64]]:
        """TF-IDF with each unit's channels at length one; and for each unit and channel, its terms' mean rarity."""
        ceilings, powers = np.array([self.curves.get(channel, (1, 1)) for channel in Channel]).T
        channels = counts.terms >> COLUMN_BITS
        own = rarities.units / (rarities.units + _BACKGROUND_UNITS)
        usual = background.rarity(counts.terms % COLUMNS) / background.UNSEEN_RARITY
        rarity = own * rarities.of(counts.terms) + (1 - own) * usual
        rarity = (rarity / ceilings[channels]).clip(0, 1) ** powers[channels]
        local = local_weights(counts.matrix.data, counts.per_entry(channels))
        words = counts.matrix.indptr[np.searchsorted(counts.terms, COLUMNS)]
        local[:words] = LOCAL_WEIGHTS[self.parameters.local_weighting](counts.matrix.data[:words])
        values, cells = local * counts.per_entry(rarity), _cells(counts)
        lengths, plain = (
            np.sqrt(np.bincount(cells, np.square(entries), counts.units * len(Channel))) for entries in (values, local)
        )
        directions = counts.valued(values / np.maximum(lengths, 1e-9)[cells])
        return directions, (lengths / np.maximum(plain, 1e-9)).reshape(-1, len(Channel))


def local_weights(counts: Floats, channels: Integers) -> Floats:
    """The TF of TF-IDF: 1 for one occurrence."""
    return np.where(channels >= FIRST_SET, np.float32(1), np.log2(1 + counts))


def _cells(counts: Postings) -> NDArray[np.intp]:
    """For each entry, its position in a table of units by channels."""
    channels = counts.per_entry(counts.terms >> COLUMN_BITS)
    return np.asarray(counts.matrix.indices.astype(np.intp) * len(Channel) + channels)
