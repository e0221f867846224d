"""Tunes a workspace once, in a process that keeps out of the editor's way, and remembers the result."""

import os
import sys
import threading
import time
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path

from msgspec import Struct

from kindred_analysis.syntax.declarations import JavaFile
from kindred_analysis.topics.corpus import MIN_CLASSES
from kindred_server.engine.engine import Engine
from kindred_server.engine.snapshot import Snapshot
from kindred_server.engine.tuning import Tuned, sample_files, tune
from kindred_server.errors import KindredError
from kindred_server.system.cache import digest
from kindred_server.system.process_pool import start_process
from kindred_server.system.progress import Progress
from kindred_server.system.workers import batches, become_worker

MAX_SECONDS = 115
_BUDGET_SECONDS = 100
"""The rest is for starting the process, and for the evaluation that is under way when time is up."""
_POLL_SECONDS = 0.2


class _Remembered(Struct):
    tuned: Tuned
    files: int


def recall(engine: Engine, snapshot: Snapshot) -> bool:
    """Installs the remembered parameters. False if tuning is due: it never ran, or the workspace has since doubled."""
    if snapshot.settings.index and snapshot.settings.topics:
        return True
    if (entry := engine.workspace.cache.load(_key(engine), _Remembered)) is None:
        return False
    remembered, _ = entry
    _install(engine, remembered.tuned)
    return len(snapshot.files) < max(2 * remembered.files, MIN_CLASSES)


def tune_in_background(engine: Engine, snapshot: Snapshot, progress: Progress, stop: threading.Event) -> str:
    """Blocks until the other process is gone, and says what came of it. Cancelled, it changes nothing."""
    files = snapshot.files
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    worker = context.Process(target=_work, args=(theirs,), daemon=True)
    started, tuned = time.monotonic(), Tuned()
    with ours:
        with theirs:
            start_process(worker)
        try:
            # In pieces, so that pickling never keeps the editor waiting.
            for batch in [*batches(sample_files(files).values(), lambda file: len(file.text)), None]:
                if not stop.is_set():
                    ours.send(batch)
            while not stop.is_set() and (elapsed := time.monotonic() - started) < MAX_SECONDS:
                progress("Trying parameters", min(int(elapsed), _BUDGET_SECONDS), _BUDGET_SECONDS)
                if ours.poll(_POLL_SECONDS):
                    if (message := ours.recv()) is None:
                        break
                    tuned = message
        except (EOFError, ConnectionError) as error:
            raise KindredError("The tuning process ended early. Run `kindred tune` to see why.") from error
        finally:
            worker.kill()
            worker.join()
    if stop.is_set():
        return "Tuning was cancelled, and nothing has changed."
    if not tuned.notes:
        return "Tuning got nowhere in the time allowed, and nothing has changed."
    engine.workspace.cache.save(_key(engine), _Remembered(tuned, len(files)))
    _install(engine, tuned)
    return " ".join(tuned.notes)


def _work(editor: Connection) -> None:
    """Receives files up to a None, then sends each result so far, and a None."""
    become_worker()
    _lower_priority()
    with suppress(EOFError, ConnectionError):
        files: list[JavaFile] = [file for batch in iter(editor.recv, None) for file in batch]
        for tuned in tune({file.path: file for file in files}, _BUDGET_SECONDS):
            editor.send(tuned)
        editor.send(None)


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process, idle = ctypes.c_void_p(-1), 0x40
        ctypes.windll.kernel32.SetPriorityClass(this_process, idle)
    else:
        # On Linux each thread has a priority of its own, and numpy has started some already.
        for task in [int(path.name) for path in Path("/proc/self/task").glob("*")] or [0]:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, task, 19)


def _install(engine: Engine, tuned: Tuned) -> None:
    engine.topics.remembered, engine.ranking.remembered = tuned.topics, tuned.index


def _key(engine: Engine) -> str:
    return digest("tuned", os.fsencode(engine.workspace.root))
