"""Decides which library method, if any, a method re-implements. The method and the shelf alone decide."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from kindred_analysis.findings import HINT_CONFIDENCE, Finding, finding_id
from kindred_analysis.libraries.matching.candidates import gather
from kindred_analysis.libraries.matching.model import chance, shipped_model
from kindred_analysis.libraries.matching.proposals import propose
from kindred_analysis.libraries.matching.reasons import reasons
from kindred_analysis.libraries.matching.shelf import FOR_WARNINGS, Shelf
from kindred_analysis.libraries.matching.subjects import Method, self_contained
from kindred_analysis.members import Member, member_of


class Verdict(Struct, frozen=True, array_like=True, gc=False):
    """It does not say where the method is, so it outlives edits around it."""

    target: Member
    confidence: float
    evidence: tuple[str, ...]
    terms: tuple[str, ...]

    def finding(self, method: Method) -> Finding:
        members = (member_of(*method), self.target)
        return Finding(finding_id(members), "library", self.confidence, members, self.evidence, self.terms)


def judge(shelf: Shelf, methods: Sequence[Method]) -> list[Verdict | None]:
    """A verdict for each method that earns at least a hint."""
    verdicts: list[Verdict | None] = [None] * len(methods)
    if rows := self_contained(methods):
        model, candidates = shipped_model(), gather(shelf, [methods[row] for row in rows], FOR_WARNINGS)
        proposals = propose(candidates, model)
        chances = np.round(chance(model.odds(proposals.signals)), 3).tolist() if proposals.pairs else []
        for subject, pair, confidence in zip(proposals.subjects, proposals.pairs, chances, strict=True):
            if confidence >= HINT_CONFIDENCE:
                target = shelf.member(candidates.pairs, pair)
                verdicts[rows[subject]] = Verdict(target, confidence, *reasons(candidates, pair))
    return verdicts
