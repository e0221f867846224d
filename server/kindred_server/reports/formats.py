"""Picks the writer of a `check` report. Each is imported when it is asked for."""

from kindred_server.reports.check_report import CheckReport
from kindred_server.workspace.engine import Engine
from kindred_server.workspace.progress import Progress


def render(output_format: str, report: CheckReport, engine: Engine, progress: Progress) -> str:
    if output_format == "json":
        from kindred_server.reports.json import check_json

        return check_json(report)
    from kindred_server.reports.text import check_text

    return check_text(report, engine.workspace.root)
