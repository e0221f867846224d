from pathlib import Path

import click

from kindred_server.cli.options import format_option, library_options, library_overrides, no_cache_option, root_option


@click.command(short_help="List code that re-implements other code.")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@root_option
@format_option()
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the report to this file.")
@click.option("--min-confidence", type=click.FloatRange(0, 1), help="0.8 lists warnings, 0.4 hints too.")
@library_options
@no_cache_option
def check(
    paths: tuple[Path, ...],
    root: Path | None,
    output_format: str,
    output: Path | None,
    min_confidence: float | None,
    libraries: tuple[Path, ...],
    no_libraries: bool,
    no_cache: bool,
) -> None:
    """List code that re-implements other code. With PATHs, only findings that have a member there.

    Exits with 0 when nothing is found, 1 when something is, 2 on an error.
    """
    from kindred_server.cli.running import emit, open_engine, progress_bar
    from kindred_server.reports.check_report import CheckReport
    from kindred_server.reports.json import check_json
    from kindred_server.reports.text import check_text
    from kindred_server.workspace.roots import find_root

    with progress_bar() as progress:
        overrides = library_overrides(libraries, no_libraries)
        engine = open_engine(root or find_root(paths), progress, overrides, no_cache=no_cache)
        engine.prepare_libraries(progress)
        found = engine.findings(progress)
        engine.workspace.save()
    workspace = engine.workspace
    threshold = workspace.settings.min_confidence if min_confidence is None else min_confidence
    shown = [finding for finding in found if finding.confidence >= threshold]
    report = CheckReport(len(workspace.files), workspace.skipped, shown, len(found) - len(shown), engine.notes())
    emit(check_json(report) if output_format == "json" else check_text(report, workspace.root), output)
    click.get_current_context().exit(1 if shown else 0)
