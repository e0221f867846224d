"""What the graphs held at one moment, for asking why a pair is or is not a finding. Any thread may keep it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from kindred_analysis.matching.graph import GraphState
from kindred_analysis.matching.judging import judge, signals_of
from kindred_analysis.matching.links import Link, Panel, Subject, confidence, shipped_experts
from kindred_analysis.matching.margins import PARTNERS, helper_signals, judge_helpers, standing_of
from kindred_analysis.matching.measure import Signals
from kindred_analysis.matching.modules import IndependentModules
from kindred_analysis.matching.rule_names import Disabled
from kindred_analysis.matching.shortlists import NOBODY
from kindred_analysis.syntax.declarations import Files, Span
from kindred_analysis.syntax.tree import Integers

Obstacle: TypeAlias = Literal["quiet", "levels", "independent-modules", "sizes", "no-candidate"]
"""Why two units were not judged."""


class Pull(NamedTuple):
    """How one signal sets a pair apart from an ordinary candidate."""

    value: float
    is_high: bool
    odds: float


@dataclass(frozen=True, slots=True)
class Judgement:
    other: Span
    link: Link | None
    obstacle: Obstacle | None = None
    pulls: Mapping[str, Pull] = field(default_factory=dict)

    @property
    def counts(self) -> bool:
        return self.link is not None and self.link.rule is None and self.obstacle is None

    @property
    def confidence(self) -> float:
        return self.link.confidence if self.link else 0.0


@dataclass(frozen=True, slots=True)
class Comparisons:
    states: Mapping[Subject, GraphState]
    homes: Integers
    """Of the helpers."""
    files: Files
    modules: IndependentModules
    disabled: Disabled

    def nearest(self, span: Span) -> list[Judgement]:
        """Every candidate that was judged, the surest first."""
        found: dict[tuple[str, int], list[Judgement]] = {}
        for subject, row in self._rows_of(span).items():
            lists, places = self.states[subject].lists, PARTNERS if subject == "helper" else None
            others = np.union1d(lists.picks[row, :places], np.nonzero(lists.picks[:, :places] == row)[0])
            for judgement in self._judged(subject, row, others[others != NOBODY].tolist()):
                found.setdefault((judgement.other.file.path, judgement.other.unit.start), []).append(judgement)
        return sorted((max(found[place], key=_strength) for place in sorted(found)), key=lambda one: -one.confidence)

    def between(self, one: Span, other: Span) -> Judgement:
        ours, theirs = self._rows_of(one), self._rows_of(other)
        if one.unit.level != other.unit.level:
            return Judgement(other, None, "levels")
        zones = np.array(self.modules.zones_of([one.file.path, other.file.path]))
        if not self.modules.may_share(zones[:1], zones[1:]).all():
            return Judgement(other, None, "independent-modules")
        if not ours or not theirs:
            return Judgement(other, None, "quiet")
        judged = [found for found in self.nearest(one) if found.other == other]
        if judged:
            return judged[0]
        subjects = [subject for subject in ours if subject in theirs and subject != "helper"]
        asked = [found for subject in subjects for found in self._judged(subject, ours[subject], [theirs[subject]])]
        if subjects and not asked:
            return Judgement(other, None, "sizes")
        return replace(asked[0] if asked else Judgement(other, None), obstacle="no-candidate")

    def holds(self, span: Span) -> bool:
        """Whether it is compared with anything."""
        return bool(self._rows_of(span))

    def _rows_of(self, span: Span) -> dict[Subject, int]:
        return {
            subject: row
            for subject, state in self.states.items()
            for row in state.rows_of.get(span.file.path, ())
            if state.units.items[row].span(self.files).unit == span.unit
        }

    def _judged(self, subject: Subject, row: int, others: list[int]) -> Iterator[Judgement]:
        units, lists, _ = self.states[subject]
        left, right = np.full(len(others), row), np.array(others, np.intp)
        if subject == "helper":
            standing = standing_of(lists, self.homes, left, right)
            verdicts = list(judge_helpers(units, units, standing, self.files, 0))
            signals = helper_signals(units, units, standing, self.files) if verdicts else {}
        else:
            verdicts = list(judge(units, units, left, right, self.files, 0))
            right = np.array([other for _, other, _ in verdicts], np.intp)
            signals = signals_of(units, units, left[: len(right)], right, self.files) if verdicts else {}
        for position, (_, other, link) in enumerate(verdicts):
            panel: Panel = "short copy" if subject == "helper" and not link.is_among_neighbours else subject
            ruled = link.ruled(units.items[row], units.items[other], self.files, self.disabled)
            own = {name: values[[position]] for name, values in signals.items()}
            yield Judgement(units.items[other].span(self.files), ruled, None, _pulls(own, panel))


def _strength(judgement: Judgement) -> tuple[bool, tuple[bool, ...], float]:
    return judgement.counts, judgement.link.band if judgement.link else (), judgement.confidence


def _pulls(signals: Signals, panel: Panel) -> dict[str, Pull]:
    """By the expert that decided."""
    expert = max(shipped_experts()[panel].values(), key=lambda one: confidence(signals, {"": one})[0])
    values = {name: float(signals[name][0]) for name in expert.weights}
    return {
        name: Pull(value, value > expert.usual[name], expert.weights[name] * (value - expert.usual[name]))
        for name, value in values.items()
    }
