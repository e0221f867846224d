"""Picks the writer of a `check` report. Each is imported when it is asked for."""

from kindred_server.engine.engine import Engine
from kindred_server.reports.check_report import CheckReport
from kindred_server.system.git import path_in_repository
from kindred_server.system.progress import Progress


def render(output_format: str, report: CheckReport, engine: Engine, progress: Progress) -> str:
    if output_format == "json":
        from kindred_server.reports.json import check_json

        return check_json(report)
    if output_format == "sarif":
        from kindred_server.reports.sarif import check_sarif

        return check_sarif(report, path_in_repository(engine.workspace.root))
    if output_format == "gitlab":
        from kindred_server.reports.gitlab import check_gitlab

        return check_gitlab(report, path_in_repository(engine.workspace.root))
    if output_format == "html":
        from kindred_server.reports.html.page import check_html

        return check_html(report, engine, progress)
    from kindred_server.reports.text import check_text

    return check_text(report, engine.workspace.root)
