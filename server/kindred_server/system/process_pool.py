"""A pool in which each thread hands its tasks to a process of its own.

`ProcessPoolExecutor` waits for ever for a worker that starts while another dies, and its shared queues need
semaphores, which Python reports as leaked when the parent exits at once.
"""

import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from multiprocessing import get_context, resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

R = TypeVar("R")


class ProcessPool(ThreadPoolExecutor):
    """A task whose process has died, or cannot start, fails with `BrokenExecutor`."""

    def __init__(self, size: int, prepare: Callable[[], None]) -> None:
        super().__init__(size)
        self._prepare = prepare
        self._workers: dict[int, _Worker] = {}

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        return super().submit(self._run, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait, cancel_futures=cancel_futures)
        while self._workers:
            self._workers.popitem()[1].end()

    def _run(self, task: Callable[[], R]) -> R:
        thread = threading.get_ident()
        result: R
        try:
            if thread not in self._workers:
                self._workers[thread] = _Worker(self._prepare)
            result, error = self._workers[thread].ask(task)
        except (EOFError, OSError) as failure:
            raise BrokenExecutor("A worker process has ended.") from failure
        if error:
            raise error
        return result


class _Worker:
    def __init__(self, prepare: Callable[[], None]) -> None:
        context = get_context("spawn")
        tasks, self._tasks = context.Pipe(duplex=False)
        self._answers, answers = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(prepare, tasks, answers), daemon=True)
        with tasks, answers:  # Once only the worker holds these ends, its death closes the pipes.
            start_process(self._process)

    def ask(self, task: Callable[[], object]) -> Any:
        self._tasks.send(task)
        return self._answers.recv()

    def end(self) -> None:
        self._process.kill()
        self._process.join()


def _serve(prepare: Callable[[], None], tasks: Connection, answers: Connection) -> None:
    prepare()
    with suppress(EOFError, OSError):
        while True:
            answers.send(_outcome(tasks.recv()))


def _outcome(task: Callable[[], R]) -> tuple[R | None, Exception | None]:
    try:
        return task(), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # Pickling drops the traceback.
        return None, error


def start_process(process: BaseProcess) -> None:
    """It inherits this thread's blocked signals, so Ctrl-C cannot reach it even during its imports."""
    with ExitStack() as restoring:
        if sys.platform != "win32":
            with suppress(OSError):
                resource_tracker.ensure_running()  # Else the first process starts it, which lifts the block.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            restoring.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        process.start()
