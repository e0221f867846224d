"""GitLab's Code Quality report: an array with one entry for each finding."""

from pathlib import Path
from typing import Any

from kindred_analysis.findings import Finding
from kindred_server.reports.check_report import CheckReport
from kindred_server.reports.json import dumps
from kindred_server.reports.text import printable
from kindred_server.reports.wording import alert_message


def check_gitlab(report: CheckReport, prefix: Path) -> str:
    """`prefix` leads from the top of the repository to the root."""
    return dumps([_entry(*alert, report, prefix) for alert in report.alerts()])


def _entry(finding: Finding, identity: str, report: CheckReport, prefix: Path) -> dict[str, Any]:
    subject = report.culprits(finding)[0]
    return {
        "description": printable(alert_message(finding, subject)),
        "check_name": f"kindred/{finding.kind}",
        "fingerprint": identity,
        "severity": "minor" if finding.is_warning else "info",
        "location": {"path": (prefix / subject.path).as_posix(), "lines": {"begin": subject.line}},
    }
