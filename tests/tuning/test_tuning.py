import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import tomllib
from contextlib import suppress

import psutil
import pytest

from kindred_analysis.index.parameters import IndexParameters, LevelParameters
from kindred_analysis.topics.parameters import LdaParameters
from kindred_server.engine import background_tuning
from kindred_server.engine.background_tuning import recall, tune_in_background
from kindred_server.engine.engine import Engine
from kindred_server.engine.tuning import Tuned, parallel_mapper, tune, write_parameters
from kindred_server.errors import KindredError
from kindred_server.settings.schema import load_settings
from kindred_server.system.progress import no_progress
from tests.support import KINDRED, run_kindred, write_files
from tests.topics.domains import domain_files

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and nice values")


def opened(root, files=None):
    engine = Engine(write_files(root, files or {}))
    engine.workspace.refresh()
    return engine


def many_files():
    return {path: text for copy in range(5) for path, text in domain_files(folder=f"module{copy}").items()}


def is_recalled(engine):
    return recall(engine, engine.snapshot)


def test_the_command_shows_generations_keeps_the_file_and_repeats_for_a_seed(tmp_path):
    write_files(tmp_path, domain_files() | {"kindred.toml": "# Ours.\ninclude-tests = true\n[topics]\nk = 2 # Few.\n"})
    result = run_kindred("tune", "--seed", 4, cwd=tmp_path)
    assert result.returncode == 0 and "topics, generation 2: best fitness" in result.stderr
    text, settings = (tmp_path / "kindred.toml").read_text(), load_settings(tmp_path)
    assert "# Ours." in text and "# Few." in text
    assert settings.include_tests and settings.topics.k > 2 and settings.index == IndexParameters()

    *_, serial = tune(opened(tmp_path).snapshot.files, 600, seed=4)
    assert serial.topics == settings.topics


@posix_only
def test_ctrl_c_writes_the_best_so_far(tmp_path):
    write_files(tmp_path, many_files())
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*KINDRED, "tune"], cwd=tmp_path, text=True, start_new_session=True, **pipes) as process:
        assert "generation 1" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate(timeout=100)
    assert process.returncode == 0 and "Interrupted" in output and "Traceback" not in errors
    assert load_settings(tmp_path).topics is not None


def test_a_spent_budget_still_gives_a_result_and_never_a_worse_one(tmp_path):
    files, generations = opened(tmp_path, domain_files()).snapshot.files, []
    (hurried,) = tune(files, 0, on_generation=lambda part, generation: generations.append(generation))
    assert hurried.topics and hurried.index is None and [one.evaluations for one in generations] == [1]
    *_, best = tune(files, 600)
    assert next(tune(files, 0, current=best)).topics == best.topics


def test_a_search_that_is_cut_short_keeps_the_index_in_use(tmp_path):
    current, answers = Tuned(index=IndexParameters(methods=LevelParameters(rank=77))), iter([False])
    files = opened(tmp_path, {"A.java": "class A {}"}).snapshot.files
    *_, tuned = tune(files, 600, current=current, stop=lambda: next(answers, True))
    assert tuned.index == current.index


@pytest.mark.parametrize("text", ["topics = {k = 5}\nindex.types.rank = 7\n", "[index.types]\nrank = 7\n[libraries]\n"])
def test_parameters_are_written_however_the_file_spells_its_tables(tmp_path, text):
    tuned = Tuned(LdaParameters(k=9), IndexParameters(methods=LevelParameters(rank=77)))
    assert write_parameters(write_files(tmp_path, {"kindred.toml": text}), tuned)
    assert (load_settings(tmp_path).topics, load_settings(tmp_path).index) == (tuned.topics, tuned.index)


def test_a_result_that_cannot_be_written_is_in_the_message(tmp_path):
    with pytest.raises(KindredError, match='"k": 9'):
        write_parameters(write_files(tmp_path, {"kindred.toml": "[broken"}), Tuned(LdaParameters(k=9)))


def test_a_workspace_that_is_too_small_is_told_so(tmp_path):
    result = run_kindred("tune", cwd=write_files(tmp_path, {"A.java": "class A {}"}))
    assert result.returncode == 0 and "Topics need 12 classes" in result.stdout
    assert "topics" not in tomllib.loads((tmp_path / "kindred.toml").read_text())


def test_a_dead_worker_loses_no_evaluation():
    with parallel_mapper() as mapper:
        assert list(mapper(sum, [(1, 2)])) == [3]
        for worker in multiprocessing.active_children():
            worker.kill()
        assert list(mapper(sum, [(1, 2), (3, 4)])) == [3, 7]


@posix_only
def test_background_tuning_is_polite_writes_nothing_and_is_remembered_until_the_workspace_doubles(tmp_path):
    engine, nice_values = opened(tmp_path, domain_files()), set()

    def watch(label, done, total):
        with suppress(psutil.NoSuchProcess, ProcessLookupError):
            for child in multiprocessing.active_children():
                threads = psutil.Process(child.pid).threads() if sys.platform == "linux" else []
                tasks = [child.pid, *(thread.id for thread in threads)]
                nice_values.add(min(os.getpriority(os.PRIO_PROCESS, task) for task in tasks))

    assert not is_recalled(engine)
    assert tune_in_background(engine, engine.snapshot, watch, threading.Event()).startswith("Topics: k = ")
    assert 19 in nice_values and not multiprocessing.active_children()
    assert not (tmp_path / "kindred.toml").exists()

    restarted = opened(tmp_path)
    assert is_recalled(restarted)
    assert restarted.topics.remembered == engine.topics.remembered is not None
    assert restarted.ranking.remembered == IndexParameters()
    assert not is_recalled(opened(tmp_path, domain_files(folder="more")))


def test_nothing_is_due_when_the_settings_name_all_parameters(tmp_path):
    assert is_recalled(opened(tmp_path, {"kindred.toml": "[index]\n[topics]\nk = 4\n"}))


def test_cancelling_changes_nothing_and_leaves_no_process(tmp_path):
    engine, stop = opened(tmp_path, domain_files()), threading.Event()
    assert "cancelled" in tune_in_background(engine, engine.snapshot, lambda *_: stop.set(), stop)
    assert not multiprocessing.active_children() and not is_recalled(engine) and engine.topics.remembered is None


def test_the_time_limit_holds_even_if_the_process_is_starved(tmp_path, monkeypatch):
    monkeypatch.setattr(background_tuning, "MAX_SECONDS", 0)
    engine = opened(tmp_path, domain_files())
    assert "nothing has changed" in tune_in_background(engine, engine.snapshot, no_progress, threading.Event())
    assert not multiprocessing.active_children() and not is_recalled(engine)


def test_a_process_that_dies_is_reported(tmp_path):
    def kill(label, done, total):
        for child in multiprocessing.active_children():
            child.kill()

    with pytest.raises(KindredError, match="ended early"):
        engine = opened(tmp_path, domain_files())
        tune_in_background(engine, engine.snapshot, kill, threading.Event())


_EDITOR = """
import multiprocessing, pathlib, threading, time
from kindred_server.engine.engine import Engine
from kindred_server.engine.background_tuning import tune_in_background

def hang(label, done, total):
    print(multiprocessing.active_children()[0].pid, flush=True)
    time.sleep(600)

engine = Engine(pathlib.Path())
engine.workspace.refresh()
tune_in_background(engine, engine.snapshot, hang, threading.Event())
"""


def test_the_process_ends_with_an_editor_that_is_killed(tmp_path):
    write_files(tmp_path, many_files())
    with subprocess.Popen([sys.executable, "-c", _EDITOR], cwd=tmp_path, stdout=-1, stderr=-1) as editor:
        worker = psutil.Process(int(editor.stdout.readline()))
        editor.kill()
        with suppress(psutil.NoSuchProcess):
            while worker.status() != psutil.STATUS_ZOMBIE:
                assert sum(worker.cpu_times()[:2]) < 5, "it went on tuning"
                time.sleep(0.05)
        assert b"Traceback" not in editor.communicate(timeout=100)[1]
