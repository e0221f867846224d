"""One kind of text, such as names, across all units of a level, and the ways to score a query against it."""

from functools import cached_property

import numpy as np

from kindred_analysis.features.counts import Floats, Matrix
from kindred_analysis.index.postings import Postings, common
from kindred_analysis.index.statistics import fit_rarities
from kindred_analysis.syntax.tree import Integers, ranges

RARITY_POWER = 0.5
"""Full IDF, squared in a cosine, lets one rare word outweigh the subject of a whole text."""
SATURATION = 1.2
"""BM25's k1."""
LENGTH_SHARE = 0.6
"""BM25's b."""
_LEAST_RARITY = 0.01
"""In a tiny workspace every unit may have the word, and must still be found by it."""


class TermIndex:
    def __init__(self, counts: Matrix) -> None:
        self.postings = Postings.of(counts)
        self.size = counts.shape[0]
        self._rarities = fit_rarities([self.postings], "idf")
        self._norms: dict[float, Floats] = {}

    def __contains__(self, term: int) -> bool:
        return bool(len(common(np.array([term], dtype=np.int32), self.postings.terms)[0]))

    def rarities(self, terms: Integers, power: float = RARITY_POWER) -> Floats:
        return np.asarray(np.maximum(self._rarities.of(terms), _LEAST_RARITY) ** power)

    def weighted(self, postings: Postings, power: float = RARITY_POWER) -> Postings:
        return postings.valued(postings.matrix.data * postings.per_entry(self.rarities(postings.terms, power)))

    def norms(self, power: float = RARITY_POWER) -> Floats:
        if power not in self._norms:
            matrix = self.weighted(self.postings, power).matrix
            self._norms[power] = np.sqrt(np.bincount(matrix.indices, np.square(matrix.data), self.size) + 1e-18)
        return self._norms[power]

    @cached_property
    def lengths(self) -> Floats:
        """1 is the average."""
        lengths: Floats = self.postings.matrix.sum(axis=0)
        return np.asarray(lengths * self.size / max(lengths.sum(), 1))

    def entries(self, terms: Integers) -> tuple[Integers, Integers, Floats]:
        """For each occurrence of one of `terms`: its unit, its index in `terms`, and its count."""
        found, places = common(terms, self.postings.terms)
        matrix = self.postings.matrix
        sizes = matrix.indptr[places + 1] - matrix.indptr[places]
        chosen = ranges(matrix.indptr[places], sizes)
        return matrix.indices[chosen], np.repeat(found, sizes), matrix.data[chosen]

    def cosines(self, terms: Integers, weights: Floats, power: float = RARITY_POWER) -> Floats:
        """Whether a unit is about the same things as the query, in the same proportions."""
        units, which, counts = self.entries(terms)
        rarities = self.rarities(terms, power)
        wanted = weights * rarities
        products = np.bincount(units, counts * (wanted * rarities)[which], self.size)
        return np.asarray(products / (self.norms(power) * max(float(np.linalg.norm(wanted)), 1e-9)))

    def coverage(self, terms: Integers, weights: Floats) -> Floats:
        """How much of the query a unit has, whatever else it has: BM25 as a share of its upper limit."""
        units, which, counts = self.entries(terms)
        wanted = np.sqrt(weights) * self.rarities(terms)
        shares = wanted / max(wanted.sum(), 1e-9)
        half_counts = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * self.lengths[units])
        return np.bincount(units, shares[which] * counts / (counts + half_counts), self.size).astype(np.float64)

    def likeness(self, these: Integers, those: Integers) -> Floats:
        """The cosine of each pair of units."""
        rows = self.weighted(self.postings).matrix.T.tocsr()
        return np.asarray(rows[these].multiply(rows[those]).sum(axis=1) / (self.norms()[these] * self.norms()[those]))
