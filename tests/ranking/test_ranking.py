import threading

import pytest

from kindred_analysis.features.extraction import Extraction
from kindred_analysis.index.parameters import IndexParameters, LevelParameters
from kindred_server.engine import ranking_index
from kindred_server.engine.engine import Engine
from kindred_server.system.cache import Cache
from tests.ranking.corpus import SOURCES, place
from tests.support import MEDIAN, java_class, write_files


def opened(root, **options):
    engine = Engine(root, **options)
    engine.workspace.refresh()
    return engine


def matches(engine, symbol="Stats#median"):
    return engine.ranking.similar(engine.snapshot, *place(engine.snapshot.files, symbol)[:2], 50)


@pytest.fixture
def root(tmp_path):
    return write_files(tmp_path, SOURCES)


def test_an_edit_is_seen_at_once_and_only_drift_refits(root):
    engine = opened(root)
    assert not engine.ranking.is_ready(engine.snapshot)
    engine.ranking.prepare(engine.snapshot)
    model = engine.ranking.index(engine.snapshot, "method").statistics
    engine.workspace.set_buffers({"Samples.java": java_class("Samples"), "New.java": java_class("New", MEDIAN)})
    engine.ranking.prepare(engine.snapshot)
    found = [match.member.path for match in matches(engine)]
    assert engine.ranking.is_ready(engine.snapshot) and found[0] == "New.java" and "Samples.java" not in found
    engine.workspace.set_buffers({f"More{n}.java": java_class(f"More{n}", MEDIAN) for n in range(6)})
    assert engine.ranking.index(engine.snapshot, "method").statistics is model
    engine.ranking.prepare(engine.snapshot)
    assert engine.ranking.index(engine.snapshot, "method").statistics is not model


def test_a_query_goes_on_while_a_refit_runs(root):
    engine = opened(root)
    engine.ranking.prepare(engine.snapshot)
    engine.workspace.set_buffers({f"More{n}.java": java_class(f"More{n}", MEDIAN) for n in range(6)})
    answers = []

    def ask_meanwhile(*_):
        asking = threading.Thread(target=lambda: answers.append(matches(engine)[0].member.path), daemon=True)
        asking.start()
        asking.join(30)
        assert answers[-1:] == ["More0.java"]

    engine.ranking.prepare(engine.snapshot, ask_meanwhile)
    assert answers


def test_the_cache_changes_no_score_and_spares_the_files_that_did_not_change(root, monkeypatch):
    monkeypatch.setattr(ranking_index, "BATCH_BYTES", 100)
    monkeypatch.setattr(ranking_index, "map_tasks", map)
    cold = matches(opened(root))
    counted = []
    monkeypatch.setattr(ranking_index, "Extraction", lambda spans: counted.append(spans) or Extraction(spans))
    assert (matches(opened(root)), counted) == (cold, [])
    write_files(root, {"Slugs.java": SOURCES["Slugs.java"].replace("title", "samples")})
    warm = matches(opened(root))
    assert len(counted) == 1 and len(counted[0]) < 4
    assert warm == matches(opened(root, cache=Cache(enabled=False))) != cold


def test_settings_win_over_remembered_parameters(root):
    engine = opened(root)
    usual = matches(engine)
    engine.ranking.remembered = IndexParameters(methods=LevelParameters(name=10))
    assert matches(engine) != usual
    write_files(root, {"kindred.toml": "[index.methods]\nname = 1\n"})
    engine.workspace.refresh()
    assert matches(engine) == usual
