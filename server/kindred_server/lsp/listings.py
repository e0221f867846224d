"""What every command answers with: titled lists of declarations. docs/editors.md describes the JSON."""

from typing import Any, TypeAlias

from kindred_analysis.findings import Finding
from kindred_analysis.members import Match, Member
from kindred_server.lsp.view import View
from kindred_server.reports.text import printable
from kindred_server.reports.wording import counted, headline

Item: TypeAlias = dict[str, Any]
Listing: TypeAlias = dict[str, Any]


def listing(title: str, items: list[Item], detail: str = "", **more: object) -> Listing:
    return {"title": printable(title), "detail": printable(detail), "items": items, **more}


def item(view: View, member: Member, detail: str = "", **more: object) -> Item:
    return {
        "label": printable(member.short_symbol),
        "symbol": member.symbol,
        "kind": member.kind,
        "path": printable(member.path),
        "library": member.library,
        "detail": printable(detail or member.summary or member.signature),
        "location": view.location(member),
        **more,
    }


def match_item(view: View, match: Match) -> Item:
    detail = "; ".join(filter(None, (match.member.summary.removesuffix("."), *match.evidence)))
    return item(view, match.member, detail, score=round(match.score, 4))


def finding_listing(view: View, finding: Finding) -> Listing:
    items = [item(view, member) for member in finding.members]
    warns = any(view.warns(finding, member) for member in finding.own_members)
    names = list(dict.fromkeys(member.name for member in finding.members))
    label = " ≈ ".join(names[:3]) + (f" ({len(items):,})" if len(items) > len(names[:3]) else "")
    return listing(
        headline(finding).replace("`", ""), items, "; ".join(finding.evidence),
        label=printable(label), id=finding.id, warns=warns, saving=finding.saving,
        summary=f"saves {counted(finding.saving, 'line')}",
    )  # fmt: skip
