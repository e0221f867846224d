from pathlib import Path
from typing import TYPE_CHECKING

import click

from kindred_server.cli.options import no_cache_option, refuse_nan, root_option

if TYPE_CHECKING:
    from kindred_analysis.tuning.genetic import Generation


@click.command(short_help="Tune topics and ranking, and write kindred.toml.")
@root_option
@click.option(
    "--budget",
    type=click.FloatRange(min=0, min_open=True),
    callback=refuse_nan,
    default=120,
    show_default=True,
    metavar="SECONDS",
    help="Take the best so far after this long.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, metavar="N", help="Seeds the search.")
@no_cache_option
def tune(root: Path | None, budget: float, seed: int, no_cache: bool) -> None:
    """Search for the parameters that suit this workspace's topics and index, and write them to kindred.toml.

    Ctrl-C ends the search, and writes the best so far.
    """
    import signal
    import threading

    from kindred_server.cli.running import emit, open_engine, progress_bar, warn_of_skipped
    from kindred_server.engine import tuning
    from kindred_server.project.roots import find_root
    from kindred_server.reports.text import printable
    from kindred_server.settings.schema import SETTINGS_FILE

    with progress_bar() as progress:
        engine = open_engine(root or find_root(), progress, no_cache=no_cache)
        engine.workspace.save()
    warn_of_skipped(engine)
    snapshot, interrupted = engine.snapshot, threading.Event()
    current = tuning.Tuned(snapshot.settings.topics, snapshot.settings.index)
    usual_handler = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        with tuning.parallel_mapper() as mapper:
            *_, tuned = tuning.tune(
                snapshot.files,
                budget,
                seed=seed,
                current=current,
                mapper=mapper,
                stop=interrupted.is_set,
                on_generation=_show,
            )
            written = tuning.write_parameters(snapshot.root, tuned)
    finally:
        signal.signal(signal.SIGINT, usual_handler)
    if interrupted.is_set():
        emit("Interrupted: this is the best so far.")
    outcome = printable(f"Wrote {snapshot.root / SETTINGS_FILE}.") if written else "Nothing was written."
    emit("\n".join([*tuned.notes, outcome]))


def _show(part: str, generation: "Generation") -> None:
    scores = f"best fitness {generation.fitness:.4f}, mean {generation.mean:.4f}"
    click.echo(f"{part}, generation {generation.number}: {scores}, evaluations {generation.evaluations}", err=True)
