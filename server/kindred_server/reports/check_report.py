from dataclasses import dataclass, field

from kindred_analysis.findings import Finding
from kindred_analysis.members import Member


@dataclass(frozen=True, slots=True)
class CheckReport:
    """What `kindred check` found, before any format."""

    files: int
    skipped: dict[str, str]
    findings: list[Finding]
    hidden: int = 0
    """Findings below the chosen confidence."""
    notes: list[str] = field(default_factory=list)
    new: frozenset[Member] | None = None
    """The members that a change added; None when nothing was compared."""
