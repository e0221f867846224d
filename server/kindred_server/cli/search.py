from pathlib import Path

import click

from kindred_server.cli.options import format_option, library_options, library_overrides, root_option, top_option


@click.command(short_help="Rank the code that a description is about.")
@click.argument("words", nargs=-1, required=True)
@root_option
@top_option
@format_option()
@library_options
def search(
    words: tuple[str, ...],
    root: Path | None,
    top: int,
    output_format: str,
    libraries: tuple[Path, ...],
    no_libraries: bool,
) -> None:
    """Rank the code that WORDS describe."""
    from kindred_server.cli.running import emit, open_engine, progress_bar
    from kindred_server.reports.json import rankings_json
    from kindred_server.reports.text import rankings_text
    from kindred_server.workspace.roots import find_root

    query = " ".join(words)
    with progress_bar() as progress:
        engine = open_engine(root or find_root(), progress, library_overrides(libraries, no_libraries))
        engine.prepare_libraries(progress)
        rankings = [(query, engine.search(query, "method", top))]
        engine.workspace.save()
    emit(rankings_json(rankings) if output_format == "json" else rankings_text(rankings, engine.workspace.root))
