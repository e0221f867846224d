"""Search follows edits, counts no unchanged file twice, and gives the same with a cache as without."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kindred_server.engine import search_index, search_topics
from kindred_server.engine.engine import Engine
from kindred_server.system.cache import Cache
from tests.support import MEDIAN, PAGE_KEY, SLUGIFY, java_class, write_files

QUERY = "sorted samples, and a slug for the heading of a page"
TEXTS = [
    None,
    "",
    "class {",
    "void main() { slug(); }",
    java_class("Stats", MEDIAN),
    java_class("Pages", SLUGIFY, "Stats stats; class Inner {", PAGE_KEY, "}"),
]


def answers(engine, method="default"):
    return [engine.searching.trace(engine.snapshot, [QUERY], level, 100, method) for level in ("type", "method")]


def opened(root):
    engine = Engine(root)
    engine.workspace.refresh()
    return engine


def buffered(texts):
    engine = Engine(Path(tempfile.gettempdir()), cache=Cache(enabled=False), scan=False)
    engine.workspace.set_buffers(texts)
    return engine


@given(st.lists(st.tuples(st.sampled_from(["A.java", "B.java", "C.java"]), st.sampled_from(TEXTS)), max_size=6))
def test_edits_end_where_a_fresh_start_does(edits):
    engine = buffered({})
    for name, text in edits:
        engine.workspace.set_buffers({name: text})
        answers(engine)
    assert answers(engine) == answers(buffered(dict(edits)))


@pytest.mark.parametrize("method", ["tfidf", "lsi", "lda"])
def test_the_published_methods_follow_edits_too(method):
    engine = buffered({"A.java": java_class("Stats", MEDIAN)})
    answers(engine, method)
    engine.workspace.set_buffers({"A.java": java_class("Pages", SLUGIFY, PAGE_KEY)})
    assert "pageKey" in [
        match.member.name for match in engine.searching.search(engine.snapshot, "heading", "method", 2, method)
    ]


def test_only_changed_files_are_counted_again(tmp_path, monkeypatch):
    counted, count_files = [], search_index.count_files

    def recording(files, language):
        counted.extend(file.path for file in files)
        return count_files(files, language)

    monkeypatch.setattr(search_index, "count_files", recording)
    write_files(tmp_path, {"Stats.java": java_class("Stats", MEDIAN), "Pages.java": java_class("Pages", SLUGIFY)})
    cold = answers(opened(tmp_path))
    assert answers(opened(tmp_path)) == cold
    assert counted == ["Pages.java", "Stats.java"]

    write_files(tmp_path, {"Pages.java": java_class("Pages", PAGE_KEY)})
    engine = opened(tmp_path)
    assert engine.searching.search(engine.snapshot, "heading", "method", 1)[0].member.name == "pageKey"
    engine.workspace.set_buffers({"Stats.java": java_class("Stats", SLUGIFY)})
    assert engine.searching.search(engine.snapshot, "slug", "method", 1)[0].member.symbol == "shop.Stats#slugify"
    assert counted[2:] == ["Pages.java", "Stats.java"]


def test_lda_is_tuned_once_and_read_back_alike(tmp_path, monkeypatch):
    write_files(tmp_path, {"Stats.java": java_class("Stats", MEDIAN), "Pages.java": java_class("Pages", SLUGIFY)})
    cold = answers(opened(tmp_path), "lda")
    monkeypatch.delattr(search_topics, "tune_lda")
    write_files(tmp_path, {"Pages.java": java_class("Pages", PAGE_KEY)})
    assert answers(opened(tmp_path), "lda") != cold
    monkeypatch.delattr(search_topics, "fit_topic_space")
    write_files(tmp_path, {"Pages.java": java_class("Pages", SLUGIFY)})
    assert answers(opened(tmp_path), "lda") == cold
