"""Decides which library method, if any, a method re-implements. The method and the shelf alone decide."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from kindred_analysis.findings import HINT_CONFIDENCE, Finding, finding_id
from kindred_analysis.libraries.matching.candidates import FOR_WARNINGS, Candidates, gather
from kindred_analysis.libraries.matching.model import Model, chance, shipped_model
from kindred_analysis.libraries.matching.reasons import reasons
from kindred_analysis.libraries.matching.shelf import Shelf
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
        chances = np.round(chance(model.odds(candidates.signals)), 3).tolist()
        for row, pair in zip(rows, proposals(candidates, model), strict=True):
            if pair is not None and chances[pair] >= HINT_CONFIDENCE:
                verdicts[row] = Verdict(shelf.member(candidates.pairs, pair), chances[pair], *reasons(candidates, pair))
    return verdicts


def proposals(candidates: Candidates, model: Model) -> list[int | None]:
    """For each subject, the one pair that a finding could be about."""
    signals = candidates.signals
    # Code that calls its best match wraps it; the runner-up would only be another name for the same thing.
    quiet = candidates.delegated | (signals["remote"] > 0) | (signals["optional"] > signals["static"])
    orders = candidates.best_first(model.order(signals))
    return [int(pairs[0]) if len(pairs) and not quiet[pairs[0]] else None for pairs in orders]
