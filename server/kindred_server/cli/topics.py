from pathlib import Path

import click

from kindred_server.cli.options import format_option, no_cache_option, root_option


@click.command(short_help="List the topics and their classes.")
@root_option
@format_option()
@click.option("--all", "everything", is_flag=True, help="List every class of a topic, as JSON always does.")
@no_cache_option
def topics(root: Path | None, output_format: str, everything: bool, no_cache: bool) -> None:
    """List the workspace's topics, the largest first, with their labels and classes."""
    from kindred_server.cli.running import emit, open_engine, progress_bar, warn_of_skipped
    from kindred_server.project.roots import find_root
    from kindred_server.reports.topic_map import topics_json, topics_text

    with progress_bar() as progress:
        engine = open_engine(root or find_root(), progress, no_cache=no_cache)
        engine.workspace.save()
        engine.topics.prepare(engine.snapshot, progress)
    warn_of_skipped(engine)
    found, loners = engine.topics.topics(engine.snapshot), engine.topics.without_topic(engine.snapshot)
    if output_format == "json":
        emit(topics_json(found, loners))
    else:
        emit(topics_text(found, loners, engine.workspace.root, everything=everything))
