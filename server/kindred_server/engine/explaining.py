"""Why a declaration, or a pair, is or is not a finding; and what stands closest to new code."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kindred_analysis.features.extraction import Extraction
from kindred_analysis.findings import Finding
from kindred_analysis.matching.comparisons import Comparisons, Judgement
from kindred_analysis.matching.evidence import explain
from kindred_analysis.matching.quiet_units import declaration_rules, enabled_body_rules
from kindred_analysis.matching.rule_names import Rule
from kindred_analysis.members import Match, Member, member_of
from kindred_analysis.syntax.declarations import Span
from kindred_server.engine.dismissals import sift
from kindred_server.engine.snapshot import Snapshot
from kindred_server.errors import KindredError

CANDIDATES = 5
STANDS_OUT = 0.25
"""The confidence from which existing code is worth a look by whoever is writing its like."""


@dataclass(frozen=True, slots=True)
class Declaration:
    member: Member
    is_in_workspace: bool
    is_compared: bool
    rules: tuple[Rule, ...]
    findings: tuple[Finding, ...]
    """Its own, and those of the declarations around it."""


@dataclass(frozen=True, slots=True)
class Candidate:
    member: Member
    judgement: Judgement
    evidence: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    declarations: tuple[Declaration, ...]
    """The one or two that were asked about."""
    candidates: tuple[Candidate, ...]
    """The second of a pair, or those nearest to the one."""
    dismissed: frozenset[str]
    """The ids of those of their findings that `kindred.toml` dismisses."""
    min_confidence: float


@dataclass(frozen=True, slots=True)
class Explainer:
    """For one snapshot. Any thread may keep it."""

    snapshot: Snapshot
    comparisons: Comparisons
    findings: Sequence[Finding]
    """Dismissed ones too."""

    def explain(self, one: Span, other: Span | None = None) -> Explanation:
        if one == other:
            raise KindredError(f"Both places are in `{one.unit.name}`. Name two declarations, or only one.")
        declarations = tuple(self._declaration(span) for span in (one, other) if span)
        if not all(declaration.is_in_workspace for declaration in declarations):
            judgements = []
        else:
            judgements = [self.comparisons.between(one, other)] if other else self.comparisons.nearest(one)[:CANDIDATES]
        evidence = explain([(one, judgement.other) for judgement in judgements])
        candidates = tuple(
            Candidate(member_of(judgement.other.file, judgement.other.unit), judgement, shared.sentences)
            for judgement, shared in zip(judgements, evidence, strict=True)
        )
        found, settings = [finding for own in declarations for finding in own.findings], self.snapshot.settings
        dismissed = frozenset(f.id for f in found).difference(f.id for f in sift(found, settings.dismissed).kept)
        return Explanation(declarations, candidates, dismissed, settings.min_confidence)

    def closest_existing(self, added: Iterable[Span], reported_from: float) -> list[tuple[Member, Match]]:
        """For each new method that is in no reported finding, the older code that stands out as like it."""
        new = {member_of(span.file, span.unit): span for span in added}
        shown = {id(finding) for finding in sift(self.findings, self.snapshot.settings.dismissed).kept}
        paths = {member.path for member in new}
        near = [finding for finding in self.findings if any(own.path in paths for own in finding.own_members)]
        dealt_with = [f for f in near if f.confidence >= reported_from or id(f) not in shown]
        pairs = []
        for member, span in new.items():
            if not any(_covers(finding, member) for finding in dealt_with):
                older = (j for j in self.comparisons.nearest(span) if member_of(j.other.file, j.other.unit) not in new)
                if (best := next((j for j in older if j.counts), None)) and best.confidence >= STANDS_OUT:
                    pairs.append((member, best))
        evidence = explain([(new[member], best.other) for member, best in pairs])
        found = (
            (member, Match(member_of(best.other.file, best.other.unit), best.confidence, shared.sentences))
            for (member, best), shared in zip(pairs, evidence, strict=True)
        )
        return sorted(found, key=lambda pair: (-pair[1].score, pair[0].path, pair[0].line))

    def _declaration(self, span: Span) -> Declaration:
        file, unit, _ = span
        member, disabled = member_of(file, unit), self.snapshot.settings.disabled
        if self.snapshot.files.get(file.path) is not file:
            return Declaration(member, False, False, (), ())
        is_compared = self.comparisons.holds(span)
        if declared := declaration_rules(file, disabled)[file.units.index(unit)]:
            rules: tuple[Rule, ...] = (declared,)
        else:
            rules = enabled_body_rules(Extraction([span]), disabled)[0] if unit.level == "method" else ()
        findings = tuple(finding for finding in self.findings if _covers(finding, member))
        return Declaration(member, True, is_compared, rules or (() if is_compared else ("too-small",)), findings)


def _covers(finding: Finding, member: Member) -> bool:
    return any(
        own == member
        or (own.path == member.path and own.start_line <= member.start_line and member.end_line < own.end_line)
        for own in finding.own_members
    )
