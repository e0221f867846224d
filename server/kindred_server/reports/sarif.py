"""SARIF 2.1.0, within what GitHub code scanning accepts. A finding is one result."""

from collections import Counter
from importlib.metadata import version
from pathlib import Path
from typing import Any, get_args
from urllib.parse import quote

from kindred_analysis.findings import Finding, FindingKind, finding_id
from kindred_analysis.matching.reach import advise
from kindred_analysis.members import Member
from kindred_server.reports.check_report import CheckReport
from kindred_server.reports.json import dumps
from kindred_server.reports.text import printable
from kindred_server.reports.wording import message

MAX_RESULTS = 25_000
"""GitHub rejects a run with more."""
MAX_LOCATIONS = 100
"""Of one result, GitHub keeps no more."""
_MAX_LINKS = 5
_BASE = "%SRCROOT%"

_RULES: dict[FindingKind, tuple[str, str, str]] = {
    "copy": (
        "Code is a copy of other code",
        "A method or class has nearly the same tokens as another, whatever its names. A fix to one misses the other.",
        "Call the existing code. If it is out of reach, extract one version that both places can use.",
    ),
    "reimplementation": (
        "Code re-implements other code",
        "A method or class does the same job as another, written differently. The two will disagree on edge cases.",
        "Compare their behaviour, keep the better one, and call it from both places.",
    ),
    "library": (
        "Code re-implements a library",
        "A method does what the JDK or a dependency already does. The library's version is tested and maintained.",
        "Check that the library treats edge cases as you need, then call it instead.",
    ),
}
_KEEPING = (
    'If the duplication is meant, annotate the declaration with `@SuppressWarnings("kindred")`, '
    "or list the members under `[[dismissed]]` in `kindred.toml`."
)


def check_sarif(report: CheckReport, root: Path) -> str:
    # Code scanning reads a relative path from the top of the repository, whichever folder was checked.
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    prefix = root.relative_to(top)
    seen: Counter[str] = Counter()
    notes = [f"Skipped {path}: {reason}" for path, reason in report.skipped.items()] + report.notes
    if len(report.findings) > MAX_RESULTS:
        notes.append(f"Only the first {MAX_RESULTS:,} of {len(report.findings):,} findings are listed.")
    notifications = [{"level": "note", "message": {"text": _literal(note)}} for note in notes]
    driver = {"name": "Kindred", "version": version("kindred-ls"), "rules": list(map(_rule, get_args(FindingKind)))}
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "originalUriBaseIds": {_BASE: {"description": {"text": "The top of the repository, else the workspace."}}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, report, prefix, seen) for finding in report.findings[:MAX_RESULTS]],
    }
    return dumps({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _rule(kind: FindingKind) -> dict[str, Any]:
    title, description, remedy = _RULES[kind]
    advice = f"{description}\n\n{remedy}\n\n{_KEEPING}"
    return {
        "id": kind,
        "name": kind.title(),
        "shortDescription": {"text": title},
        "fullDescription": {"text": description},
        "help": {"text": advice.replace("`", ""), "markdown": advice},
        "defaultConfiguration": {"level": "warning"},
        "properties": {"tags": ["maintainability", "duplicate-code"], "problem.severity": "warning"},
    }


def _result(finding: Finding, report: CheckReport, prefix: Path, seen: Counter[str]) -> dict[str, Any]:
    new = report.new
    subject, *others = report.culprits(finding)[:MAX_LOCATIONS]
    related = [
        _location(other, prefix) | {"id": number, "message": {"text": _literal(_name(other, new))}}
        for number, other in enumerate(others, 1)
    ]
    text = _literal(f"{message(finding, subject, advise(finding, subject))} Evidence: {'; '.join(finding.evidence)}.")
    links = [f"[{_literal(_name(other, new))}]({number})" for number, other in enumerate(others[:_MAX_LINKS], 1)]
    # One member's identity, so that an alert outlives moved lines and changes to the rest of its group.
    identity = finding_id([subject]) + ("-library" if finding.kind == "library" else "")
    seen[identity] += 1
    return {
        "ruleId": finding.kind,
        "ruleIndex": get_args(FindingKind).index(finding.kind),
        "level": "warning" if finding.is_warning else "note",
        "message": {"text": f"{text} See {', '.join(links)}." if links else text},
        "locations": [_location(subject, prefix)],
        "relatedLocations": related,
        "partialFingerprints": {"primaryLocationLineHash": f"{identity}:{seen[identity]}", "findingId/v1": finding.id},
        "properties": {"confidence": finding.confidence, "saving": finding.saving},
    } | ({} if new is None else {"baselineState": "new"})


def _name(member: Member, new: frozenset[Member] | None) -> str:
    return member.short_symbol + (" (new)" if member in (new or ()) else "")


def _location(member: Member, prefix: Path) -> dict[str, Any]:
    """The name alone: a pull request shows an alert only if all of its lines are in the diff."""
    columns = {"startColumn": member.column + 1, "endColumn": member.column + 1 + len(member.name)}
    uri = quote((prefix / member.path).as_posix(), errors="surrogateescape")
    return {
        "physicalLocation": {
            "artifactLocation": {"uri": uri, "uriBaseId": _BASE},
            "region": {"startLine": member.line, "endLine": member.line, **columns},
        },
        "logicalLocations": [{"fullyQualifiedName": member.symbol}],
    }


def _literal(text: str) -> str:
    """In a SARIF message `{0}` is a placeholder and `[a](b)` a link."""
    return printable(text).replace("{", "{{").replace("}", "}}").replace("](", "] (")
