"""The JSON that docs/command-line.md promises."""

import json
from collections.abc import Iterable
from typing import Any

import msgspec

from kindred_analysis.findings import Finding
from kindred_analysis.members import Match, Member
from kindred_server.reports.check_report import CheckReport


def dumps(value: object) -> str:
    return msgspec.json.format(json.dumps(value), indent=2) + "\n"


def member_json(member: Member) -> dict[str, Any]:
    keys = ("path", "name", "symbol", "signature", "line", "end_line", "library")
    return {key: getattr(member, key) for key in keys} | ({"summary": member.summary} if member.library else {})


def match_json(match: Match) -> dict[str, Any]:
    return member_json(match.member) | {"score": round(match.score, 4), "evidence": match.evidence}


def finding_json(finding: Finding, new: frozenset[Member] | None = None) -> dict[str, Any]:
    return {
        "id": finding.id,
        "kind": finding.kind,
        "confidence": finding.confidence,
        "saving": finding.saving,
        "members": [member_json(m) | ({} if new is None else {"new": m in new}) for m in finding.members],
        "evidence": finding.evidence,
    }


def check_json(report: CheckReport) -> str:
    skipped = [{"path": path, "reason": reason} for path, reason in report.skipped.items()]
    findings = [finding_json(finding, report.new) for finding in report.findings]
    left_out = {f"{noun.replace(' ', '_')}s": number for noun, number in report.left_out.items()}
    head = {"files": report.files, "skipped": skipped, "left_out": left_out, "notes": report.all_notes}
    closest = [{"method": member_json(member), "existing": match_json(match)} for member, match in report.closest]
    return dumps(head | {"findings": findings} | ({} if report.new is None else {"closest": closest}))


def rankings_json(rankings: Iterable[tuple[str, list[Match]]]) -> str:
    results = [{"query": query, "matches": list(map(match_json, matches))} for query, matches in rankings]
    return dumps({"results": results})
