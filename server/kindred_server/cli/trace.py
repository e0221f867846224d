from pathlib import Path
from typing import TYPE_CHECKING

import click

from kindred_server.cli.options import format_option, output_option
from kindred_server.cli.search import search_options

if TYPE_CHECKING:
    from kindred_analysis.syntax.declarations import Level


@click.command(short_help="Link requirements, use cases and bug reports to code.")
@click.argument("paths", metavar="DOCUMENT...", nargs=-1, required=True, type=click.Path(exists=True))
@search_options("class")
@format_option("csv")
@output_option
def trace(
    paths: tuple[str, ...],
    root: Path | None,
    level: "Level",
    method: str,
    language: str,
    top: int,
    no_cache: bool,
    output_format: str,
    output: Path | None,
) -> None:
    """Rank the code for each DOCUMENT, and list the documents that no code plausibly belongs to.

    A document is a text or Markdown file whose first line is its title. A folder means its files.
    """
    from kindred_server.cli.running import emit, open_engine, progress_bar, warn_of_skipped
    from kindred_server.project.documents import read_documents
    from kindred_server.project.roots import find_root
    from kindred_server.reports.text import printable
    from kindred_server.reports.traces import traces_csv, traces_json, traces_text

    documents, skipped = read_documents(paths, output)
    with progress_bar() as progress:
        engine = open_engine(root or find_root(), progress, no_cache=no_cache)
        engine.workspace.save()
        found = engine.searching.trace(
            engine.snapshot, list(documents.values()), level, top, method, language, progress
        )
    warn_of_skipped(engine)
    for name, reason in skipped.items():
        click.echo(printable(f"Skipped {name}: {reason}"), err=True)
    traces = dict(zip(documents, found, strict=True))
    if output_format == "text":
        emit(traces_text(traces, engine.workspace.root), output)
    else:
        emit(traces_json(traces) if output_format == "json" else traces_csv(traces), output)
