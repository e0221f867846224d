"""gensim is the reference for LSI. It has no wheel for every Python that Kindred supports."""

import numpy as np
import pytest
from scipy.linalg import subspace_angles

from benchmarks.fingerprints import probe
from kindred_analysis.features.channels import Channel
from kindred_analysis.features.counts import unit_rows
from kindred_analysis.features.extraction import Extraction
from kindred_analysis.index.index import spans_in
from kindred_analysis.index.postings import Postings
from kindred_analysis.index.statistics import fit_space

gensim = pytest.importorskip("gensim")

RANK = 20


def test_our_latent_space_is_gensims():
    counts = Extraction(spans_in(probe(), "method")).counts([Channel.WORDS], {"name": 2, "variable": 1, "call": 1})
    words = Postings.of(unit_rows(counts))
    ours = fit_space([words], lambda part: part, RANK)
    corpus = gensim.matutils.Sparse2Corpus(words.matrix.astype(np.float64).tocsc())
    names = dict(enumerate(map(str, words.terms)))
    theirs = gensim.models.LsiModel(corpus, RANK, names, onepass=False, power_iters=10, random_seed=0).projection.u
    assert (ours.terms == words.terms).all() and ours.basis.shape == theirs.shape
    # Both are approximations, and differ in the weakest directions, whose singular values are nearly equal.
    cosines = np.cos(subspace_angles(ours.basis, theirs))
    assert np.square(cosines).mean() > 0.98 and cosines.min() > 0.9
    assert np.linalg.norm(words.matrix.T @ ours.basis) == pytest.approx(
        np.linalg.norm(words.matrix.T @ theirs), rel=0.005
    )
