from collections.abc import Mapping
from dataclasses import dataclass, field

from kindred_analysis.findings import Finding
from kindred_analysis.members import Member
from kindred_analysis.syntax.declarations import ACCESS_ORDER


@dataclass(frozen=True, slots=True)
class CheckReport:
    """What `kindred check` found, before any format."""

    files: int
    skipped: Mapping[str, str]
    findings: list[Finding]
    hidden: int = 0
    """Findings below the chosen confidence."""
    notes: list[str] = field(default_factory=list)
    new: frozenset[Member] | None = None
    """The members that a change added; None when nothing was compared."""
    chosen: frozenset[str] = frozenset()
    """The files that were asked about, if any were."""

    def culprits(self, finding: Finding) -> list[Member]:
        """The workspace's members, the one to report on first: new, asked about, hard to reuse. No line counts."""

        def rank(member: Member) -> tuple[object, ...]:
            wanted = (member not in (self.new or ()), member.path not in self.chosen)
            return *wanted, ACCESS_ORDER.index(member.access), member.path, member.symbol, member.signature

        return sorted(finding.own_members, key=rank)
