import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from kindred_analysis.features.extraction import Extraction
from kindred_analysis.index.index import Index, spans_in
from kindred_analysis.index.postings import Postings
from kindred_analysis.index.statistics import fit_rarities, fit_space
from tests.ranking.corpus import READ_LINES, SOURCES, fitted, parsed, place, ranked
from tests.support import MEDIAN, SLUGIFY, java_class

FILES = parsed(SOURCES)
METHODS = ("default", "tfidf", "lsi")


@pytest.mark.parametrize(
    ("level", "query", "best"),
    [
        ("method", "#slugify", "Pages#pageKey"),
        ("method", "Stats#median", "Samples#middleValue"),
        ("type", "Slugs", "Pages"),
    ],
)
def test_renamed_copies_and_reimplementations_come_first(level, query, best):
    assert list(ranked(fitted(FILES, level), place(FILES, query), top=1)) == [best]


def test_an_exact_copy_scores_one_and_ties_go_by_path():
    files = parsed({name: java_class(name[0], MEDIAN) for name in ("C.java", "A.java", "D.java", "B.java")})
    assert list(ranked(fitted(files), place(files, "C#median"), top=2).items()) == [("A#median", 1), ("B#median", 1)]


def test_a_type_is_not_matched_with_what_it_contains_or_stands_in():
    nested = java_class("Outer", f"class Inner {{{MEDIAN}}}", f"class Beside {{{MEDIAN}}}")
    files = parsed({"Outer.java": nested, "Stats.java": SOURCES["Stats.java"]})
    index = fitted(files, "type")
    assert set(ranked(index, place(files, "Outer"))) == {"Stats"}
    assert set(ranked(index, place(files, "Inner"))) == {"Outer.Beside", "Stats"}


def test_words_that_the_model_never_saw_still_count():
    bodies = {"A": "quokka, wombat", "B": "gecko, iguana", "C": "wombat, quokka"}
    added = parsed(
        {f"{name}.java": java_class(name, f"void run() {{ feed({them}); }}") for name, them in bodies.items()}
    )
    scores = ranked(fitted(FILES).updated(FILES | added), place(added, "A#run"))
    assert scores["C#run"] > scores["B#run"] + 0.02


def test_words_in_other_alphabets_count():
    names = {"A": "вычислитьСумму", "B": "найтиКлиента", "C": "вычислитьСуммуЗаказа"}
    files = parsed(
        {f"{name}.java": java_class(name, f"int {method}() {{ return 1; }}") for name, method in names.items()}
    )
    assert next(iter(ranked(fitted(files), place(files, "#вычислитьСумму")))) == "C#вычислитьСуммуЗаказа"


@given(
    st.sampled_from(["type", "method"]),
    st.lists(
        st.tuples(st.sampled_from([*SOURCES, "New.java"]), st.sampled_from([None, "", MEDIAN, SLUGIFY, READ_LINES])),
        max_size=5,
    ),
)
def test_any_edits_rank_as_the_final_text_does_under_the_same_model(level, edits):
    index = start = fitted(FILES, level)
    files = FILES
    for path, body in edits:
        kept = {name: file for name, file in files.items() if name != path}
        index = index.updated(files := kept if body is None else kept | parsed({path: java_class(path[:-5], body)}))
    spans = spans_in(files.values(), level)
    afresh = Index.of(files, level, start.ranker, start.statistics, [(spans, start.ranker.count(Extraction(spans)))])
    query = spans_in(parsed({"Query.java": java_class("Query", MEDIAN)}).values(), level)[0]
    assert index.statistics is start.statistics
    assert ranked(index, query) == pytest.approx(ranked(afresh, query), abs=3e-5)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("level", ["type", "method"])
@pytest.mark.parametrize("sources", [{}, {"A.java": ""}, {"A.java": "class A { void a() {} }"}])
def test_a_workspace_with_next_to_nothing_in_it_can_be_queried(sources, level, method):
    files = parsed(sources)
    scores = ranked(fitted(files, level, method), spans_in(FILES.values(), level)[0])
    assert len(scores) == len(spans_in(files.values(), level))
    assert all(0 <= score < 0.5 for score in scores.values())


def test_a_role_without_weight_no_longer_counts():
    texts = {"A": "invoice overdue", "B": "invoice overdue", "C": "kettle boiling"}
    files = parsed(
        {f"{name}.java": java_class(name, f"void run() {{ go(); // {text}\n}}") for name, text in texts.items()}
    )
    usual, without = (ranked(fitted(files, comment=factor), place(files, "A#run")) for factor in (1, 0))
    assert usual["B#run"] > usual["C#run"]
    assert without["B#run"] == without["C#run"]


def test_tfidf_is_the_share_of_the_querys_weight_that_passes_the_threshold_in_both():
    declared = {"A": "apple, pear, fig", "B": "apple, fig", "C": "fig", "D": "kiwi", "E": "lime", "F": "plum"}
    sources = {name: "".join(f"int {word};" for word in words.split(", ")) for name, words in declared.items()}
    files = parsed(
        {f"{name}.java": java_class(name, f"void run() {{ {body} pear(); }}") for name, body in sources.items()}
    )
    index = fitted(files, method="tfidf")
    # `fig` weighs ln(6 / 3), which is below the threshold, and a call of `pear` declares nothing.
    assert ranked(index, place(files, "A#run"))["B#run"] == pytest.approx(math.log(3) / math.log(3 * 6), abs=1e-5)
    assert ranked(index, place(files, "B#run"))["A#run"] == 1
    assert ranked(index, place(files, "A#run"))["C#run"] == 0


def test_lsi_joins_words_that_occur_together_only_below_full_rank():
    declared = {"A": "car", "B": "auto", "C": "car; int auto", "D": "auto; int car", "E": "rose", "F": "rose"}
    files = parsed(
        {f"{name}.java": java_class(name, f"void run() {{ int {words}; }}") for name, words in declared.items()}
    )
    low, full = (ranked(fitted(files, method="lsi", rank=rank), place(files, "A#run")) for rank in (2, 6))
    assert (low["B#run"], low["E#run"], full["B#run"]) == pytest.approx((1, 0, 0), abs=1e-3)


def test_weights_and_latent_space_from_parts_are_those_of_the_whole_matrix():
    random = np.random.default_rng(1)
    dense = random.poisson(random.gamma(0.5, size=(60, 4)) @ random.gamma(0.3, size=(4, 90))).astype(np.float32)
    dense = dense[:, dense.any(axis=0)]
    parts = [Postings.of(csr_array(rows)) for rows in np.array_split(dense, 7)]
    shares = dense / dense.sum(axis=0)
    entropy = 1 + (shares * np.log(np.where(shares > 0, shares, 1))).sum(axis=0) / np.log(60)
    assert fit_rarities(parts, "entropy").of(np.arange(dense.shape[1])) == pytest.approx(entropy, abs=1e-5)
    exact = np.linalg.svd(dense)[2][:4]
    assert np.abs(exact @ fit_space(parts, lambda part: part, 4).basis) == pytest.approx(np.eye(4), abs=1e-2)
