"""What the commands do alike: open the workspace, show progress, print."""

import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from kindred_server.cli.interrupts import unwind_on_interrupt
from kindred_server.engine.engine import Engine
from kindred_server.engine.remarks import encoding_notes
from kindred_server.errors import KindredError
from kindred_server.reports.text import printable
from kindred_server.system.atomic import write_atomically
from kindred_server.system.cache import Cache
from kindred_server.system.progress import Progress

_QUIET_SECONDS = 0.5
_DEVICE_FOLDERS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shows on a terminal's stderr, once work has gone on long enough for someone to wonder."""
    unwind_on_interrupt()
    due = time.monotonic() + _QUIET_SECONDS
    with ExitStack() as stack:
        bars: list[Any] = []

        def report(label: str, done: int, total: int) -> None:
            if not bars and sys.stderr.isatty() and time.monotonic() > due:
                from rich.console import Console
                from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

                columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
                bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
                bars.extend((stack.enter_context(bar), bar.add_task("")))
            if bars:
                bars[0].update(bars[1], description=printable(label), completed=done, total=total)

        yield report


def open_engine(
    root: Path,
    progress: Progress,
    overrides: Mapping[str, Any] | None = None,
    *,
    no_cache: bool = False,
    with_absent: bool = False,
) -> Engine:
    """The caller saves the workspace once it has computed what it needs."""
    engine = Engine(root, overrides, Cache(enabled=not no_cache))
    snapshot = engine.workspace.refresh(progress, with_absent=with_absent)
    if not snapshot.files:
        reasons = "".join(f" Skipped {path}: {reason}." for path, reason in list(snapshot.skipped.items())[:5])
        raise KindredError(
            f"No Java source in {snapshot.root}.{reasons} Name the project's folder with --root, "
            "and see that .gitignore and `exclude` in kindred.toml leave its sources in."
        )
    return engine


def warn_of_skipped(engine: Engine) -> None:
    for path, reason in engine.snapshot.skipped.items():
        click.echo(printable(f"Skipped {path}: {reason}"), err=True)
    for note in encoding_notes(engine.snapshot.remarks):
        click.echo(printable(note), err=True)


def emit(text: str, output: Path | None = None) -> None:
    if output is None:
        click.echo(text.removesuffix("\n"), color=False if os.environ.get("NO_COLOR") else None)
        return
    data = (click.unstyle(text).removesuffix("\n") + "\n").encode(errors="backslashreplace")
    try:
        # A device or a pipe cannot be replaced, and /dev/stdout may stand for a file that the shell holds open.
        if output.absolute().parent in _DEVICE_FOLDERS or (output.exists() and not output.is_file()):
            with output.open("ab") as stream:
                stream.write(data)
        else:
            write_atomically(Path(os.path.realpath(output)), [data])
    except OSError as error:
        raise KindredError(f"Cannot write {output}: {error.strerror}. Name another file with --output.") from error
