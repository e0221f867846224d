"""Whatever happens to the cache or a worker, the next run is right; and settings are never lost."""

import os
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor
from multiprocessing import active_children, parent_process
from multiprocessing.process import BaseProcess
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import psutil
import pytest

from kindred_server.engine.workspace import Workspace
from kindred_server.settings.schema import load_settings
from kindred_server.system import workers
from kindred_server.system.cache import Cache, code_version
from tests.support import PAGE_KEY, REPOSITORY, SLUGIFY, java_class, run_kindred, write_files

FILES = {"A.java": java_class("A", SLUGIFY), "B.java": java_class("B", PAGE_KEY)}


def checked(root):
    workspace = Workspace(root)
    workspace.refresh()
    findings = workspace.findings()
    workspace.save()
    return findings


def python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    environment = {**os.environ, "PYTHONPATH": str(REPOSITORY)}
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True, **options)


def no_disk_space():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))


def test_a_damaged_entry_is_a_miss(tmp_path):
    expected = checked(write_files(tmp_path, FILES))
    (entry,) = Cache().folder.iterdir()
    whole, chance = entry.read_bytes(), random.Random(0)
    for place in [0, 8, 16, *(chance.randrange(len(whole)) for _ in range(10))]:
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]):
            entry.unlink()
            entry.write_bytes(damaged)
            assert Cache().load(entry.stem, object) is None
            assert checked(tmp_path) == expected


def test_a_cache_that_cannot_be_written_changes_nothing(tmp_path, monkeypatch):
    write_files(tmp_path, FILES | {"taken": ""})
    assert run_kindred("check", tmp_path, preexec_fn=no_disk_space).returncode == 1
    assert list(Cache().folder.iterdir()) == []
    monkeypatch.setenv("KINDRED_CACHE_DIR", str(tmp_path / "taken/cache"))
    assert len(checked(tmp_path)) == 1


def test_pruning_takes_the_entries_used_longest_ago_and_nothing_else():
    cache = Cache()
    for age, key in enumerate(("new", "old", "older")):
        cache.save(key, key, {"numbers": np.arange(1000)})
        os.utime(cache.folder / f"{key}.entry", (0, 100 - age))
    write_files(cache.folder, {"notes.txt": "mine" * 9000})
    assert cache.load("older", str)[1]["numbers"][-1] == 999
    cache.prune(limit=17_000)
    assert sorted(path.name for path in cache.folder.iterdir()) == ["new.entry", "notes.txt", "older.entry"]


def test_pruning_takes_copies_of_library_sources_by_last_use():
    cache = Cache()
    for age, key in enumerate(("unused", "used")):
        cache.read_only_copy(key, "a/A.java", b" " * 9000)
        os.utime(cache.folder / "kindred-sources" / key, (0, 100 - age))
    write_files(cache.folder, {"my.entrypoint": "mine" * 9000, ".a.entry.0f.tmp": "left by a crash" * 900})
    os.utime(cache.folder / ".a.entry.0f.tmp", (0, 0))
    used = cache.read_only_copy("used", "a/A.java", b" " * 9000)
    cache.prune(limit=17_000)
    assert used.is_file() and [path.name for path in cache.folder.glob("*/*")] == ["used"]
    assert sorted(path.name for path in cache.folder.iterdir()) == ["kindred-sources", "my.entrypoint"]


@pytest.mark.parametrize("name", ["decoding.py", "building.py", "postings.py", "background.npz"])
def test_a_key_covers_the_code_that_reads_and_stores(name, monkeypatch):
    before, read = code_version.__wrapped__(), Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + b"#" * (path.name == name))
    assert code_version.__wrapped__() != before


WRITER = """
import itertools, sys
from pathlib import Path
from kindred_server.settings.editing import dismiss
from kindred_server.engine.workspace import Workspace
workspace = Workspace(Path(sys.argv[1]))
workspace.refresh()
for number in itertools.count():
    dismiss(workspace.root, [f"a#f{number}"])
    workspace.set_buffers({"C.java": f"class C{number} {{}}"})
    workspace.save()
    print(flush=True)
"""


def test_a_kill_during_writes_loses_no_settings_and_no_finding(tmp_path):
    write_files(tmp_path, FILES | {"kindred.toml": '# ours\nexclude = ["old/"]\n'})
    expected, chance = checked(tmp_path), random.Random(0)
    for run in range(1, 5):
        with python(WRITER, tmp_path) as writer:
            assert writer.stdout.readline()
            time.sleep(chance.random() / 20)
            writer.kill()
        assert len(load_settings(tmp_path).dismissed) >= run
        assert (tmp_path / "kindred.toml").read_text().startswith('# ours\nexclude = ["old/"]\n')
        assert checked(tmp_path) == expected


def test_a_full_disk_leaves_the_settings_whole(tmp_path):
    write_files(tmp_path, {"kindred.toml": "# ours\n"})
    with python(WRITER, tmp_path, preexec_fn=no_disk_space, stderr=subprocess.PIPE) as writer:
        assert "It is unchanged" in writer.communicate()[1]
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"kindred.toml": "# ours\n"}


def die_in_a_worker(task):
    if parent_process():
        os.kill(os.getpid(), signal.SIGKILL)
    return task


def test_the_work_of_a_killed_worker_is_redone(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 3)
    assert sorted(workers.map_tasks(die_in_a_worker, range(20))) == list(range(20))


def test_the_work_of_a_worker_that_cannot_start_is_done_here(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 3)
    monkeypatch.setattr(BaseProcess, "start", Mock(side_effect=BlockingIOError))
    assert sorted(workers.map_tasks(abs, range(20))) == list(range(20))


def test_a_pool_with_a_dead_worker_leaves_no_process():
    with workers.worker_pool(2) as pool:
        dying, _ = pool.submit(die_in_a_worker, 0), pool.submit(abs, -1)
        assert isinstance(dying.exception(), BrokenExecutor)
    assert not active_children()


def test_a_tasks_error_is_its_own_and_the_worker_goes_on(tmp_path):
    with workers.worker_pool(1) as pool:
        worker = pool.submit(os.getpid).result()
        with pytest.raises(FileNotFoundError, match="in read_text"):
            pool.submit(Path.read_text, tmp_path / "missing").result()
        assert pool.submit(os.getpid).result() == worker != os.getpid()


INTERRUPTED = """
import os, signal
from kindred_server.system.workers import worker_pool
if __name__ == "__main__":
    with worker_pool(1) as pool:
        print(pool.submit(abs, -1).result())
else:  # A worker imports the main module while it starts.
    os.kill(os.getpid(), signal.SIGINT)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signal masks")
def test_a_worker_is_deaf_to_ctrl_c_from_its_start(tmp_path):
    program = write_files(tmp_path, {"program.py": INTERRUPTED}) / "program.py"
    result = subprocess.run([sys.executable, program], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("1\n", "")


def test_workers_give_the_findings_of_one_process(tmp_path, monkeypatch):
    write_files(tmp_path, {f"C{n}.java": java_class(f"C{n}", (SLUGIFY, PAGE_KEY)[n % 2]) for n in range(12)})
    alone = Workspace(tmp_path, cache=Cache(enabled=False))
    alone.refresh()
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(workers, "BATCH_BYTES", 1)
    assert checked(tmp_path) == alone.findings() != []


def announce_and_wait(folder):
    if parent_process():
        Path(folder, "started").touch()
    time.sleep(60)


def test_workers_end_with_their_parent_and_in_silence(tmp_path):
    code = (
        "import sys; from kindred_server.system import workers; workers.cores = lambda: 2;"
        "from tests.engine.test_faults import announce_and_wait as work;"
        "list(workers.map_tasks(work, sys.argv[1:] * 8))"
    )
    with (tmp_path / "errors").open("w") as errors, python(code, tmp_path, stderr=errors) as parent:
        while not (tmp_path / "started").exists():
            assert parent.poll() is None
            time.sleep(0.05)
        children = psutil.Process(parent.pid).children()
        parent.kill()
    deadline = time.monotonic() + 30
    while any(map(is_alive, children)):
        if time.monotonic() > deadline:
            pytest.fail("a worker outlived its parent")
        time.sleep(0.05)
    assert (tmp_path / "errors").read_text() == ""


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
