"""Runs a command and measures it."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

KINDRED = Path(sys.executable).with_name("kindred")
SAMPLING_SECONDS = 0.1


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: bytes


def megabytes(pid: int) -> float:
    """Resident memory, summed over a process and all below it."""
    total = 0
    with suppress(psutil.Error):
        for process in (psutil.Process(pid), *psutil.Process(pid).children(recursive=True)):
            total += process.memory_info().rss
    return total / 2**20


def wait_until_idle(pid: int) -> None:
    """Until a server has ended the background work that follows its first warnings."""
    process = psutil.Process(pid)
    while process.cpu_percent(2) > 5:
        pass


def run(command: Sequence[object], statuses: Sequence[int] = (0, 1)) -> Run:
    peak, done = 0.0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not done.wait(SAMPLING_SECONDS):
            peak = max(peak, megabytes(process.pid))

    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        threading.Thread(target=watch).start()
        output, errors = process.communicate()
    seconds = time.perf_counter() - start
    done.set()
    if process.returncode not in statuses:
        raise RuntimeError(f"{command} ended with {process.returncode}: {errors.decode()[-2000:]}")
    return Run(seconds, peak, output)


@contextmanager
def empty_cache() -> Iterator[None]:
    with TemporaryDirectory() as folder:
        os.environ["KINDRED_CACHE_DIR"] = folder
        yield


@contextmanager
def appended(paths: Sequence[Path], text: str) -> Iterator[None]:
    originals = {path: path.read_bytes() for path in paths}
    try:
        for path, data in originals.items():
            path.write_bytes(data + text.encode())
        yield
    finally:
        for path, data in originals.items():
            path.write_bytes(data)
