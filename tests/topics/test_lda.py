import numpy as np
import pytest

from kindred_analysis.topics.lda import fit_lda
from kindred_analysis.topics.parameters import LdaParameters

DOCUMENTS = [list("abcabc"), list("xyzzyx"), [], list("aabbcc"), list("xxyyzz")]
TWO = LdaParameters(2, 40, 0.1, 0.01)


def test_documents_with_the_same_terms_share_a_topic_and_new_ones_join_them():
    lda, mixes = fit_lda(DOCUMENTS, TWO)
    first, second, _, third, fourth = mixes.argmax(axis=1)
    assert first == third != second == fourth
    assert lda.infer(["a", "c", "unheard"]).argmax() == first
    assert sorted(lda.top_terms(second, 3)) == ["x", "y", "z"]


def test_a_document_with_no_known_term_is_spread_evenly():
    lda, mixes = fit_lda(DOCUMENTS, TWO)
    assert mixes[2].tolist() == lda.infer(["unheard"]).tolist() == [0.5, 0.5]
    assert fit_lda([[]], TWO)[0].infer(["a"]).tolist() == [0.5, 0.5]


def test_the_sampler_keeps_the_alpha_that_it_is_given():
    _, mixes = fit_lda(DOCUMENTS, LdaParameters(2, 200, 100, 0.01))
    assert mixes.max() <= (6 + 100) / (6 + 200) + 1e-6


@pytest.mark.parametrize("iterations", [1, 2, 7, 45])
def test_a_seed_gives_one_model_whose_shares_sum_to_one(iterations):
    (lda, mixes), (_, again) = (fit_lda(DOCUMENTS, LdaParameters(4, iterations), seed=3) for _ in range(2))
    assert np.array_equal(mixes, again)
    assert np.allclose(mixes.sum(axis=1), 1) and np.allclose(lda.likelihoods.sum(axis=0), 1)
