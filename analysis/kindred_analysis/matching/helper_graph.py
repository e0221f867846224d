"""The graph of helpers, whose verdicts also depend on their neighbours. An edit judges anew only where those change."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.findings import HINT_CONFIDENCE
from kindred_analysis.matching.graph import JUDGED_AT_ONCE, LinkGraph, Report, Verdicts
from kindred_analysis.matching.margins import PARTNERS, Standing, judge_helpers, standing_of
from kindred_analysis.matching.neighbours import LEADING_TERMS, NEIGHBOURS, Neighbourhood, traits_of
from kindred_analysis.matching.shortlists import Shortlists
from kindred_analysis.matching.table import UnitTable
from kindred_analysis.matching.units import EligibleUnits
from kindred_analysis.syntax.declarations import Files
from kindred_analysis.syntax.tree import Integers


class HelperGraph(LinkGraph):
    _STORED_SKETCHES = np.int32

    def _reset(self) -> None:
        super()._reset()
        self._traits = traits_of([], self._modules)

    def _empty(self) -> tuple[UnitTable, Shortlists]:
        return UnitTable(np.int32, LEADING_TERMS), Shortlists.empty(NEIGHBOURS)

    def _shortlisted(self, before: Shortlists, fresh: Integers, report: Report) -> Shortlists:
        neighbourhood = Neighbourhood(self.table.units.sketches, self.traits(), self._live_rows(), self._modules)
        return neighbourhood.updated(before, fresh, lambda done, total: report(done, 2 * total))

    def _outdated(self, before: Shortlists, after: Shortlists) -> Iterable[tuple[int, int]]:
        return [(row, other) for row in after.rows_unlike(before).tolist() for other in self.links.get(row, ())]

    def _judged(self, before: Shortlists, after: Shortlists, files: Files, report: Report) -> Verdicts:
        units, standing = self.table.units, standing_around(after, self.traits()["file"], after.rows_unlike(before))
        for start in range(0, total := len(standing.left), JUDGED_AT_ONCE):
            batch = standing.where(np.arange(start, min(start + JUDGED_AT_ONCE, total)))
            yield from judge_helpers(units, units, batch, files, HINT_CONFIDENCE)
            report(total + start, 2 * total)

    def _judged_drafts(self, drafts: EligibleUnits, files: Files) -> Verdicts:
        units, known = self.table.units, len(self.table.items)
        terms = np.vstack([units.sketches, drafts.sketches])
        traits = np.concatenate([self.traits(), traits_of(drafts.items, self._modules)])
        neighbourhood = Neighbourhood(terms, traits, self._live_rows(len(drafts.items)), self._modules)
        rows = np.arange(known, len(terms))
        lists = neighbourhood.updated(self._shortlists, rows, lambda done, total: None)
        found = standing_around(lists, traits["file"], rows)
        standing = Standing(found.left - known, found.right, found.signals)
        return judge_helpers(drafts, units, standing, files, HINT_CONFIDENCE)

    def traits(self) -> NDArray[np.void]:
        if new := self.table.items[len(self._traits) :]:
            self._traits = np.concatenate([self._traits, traits_of(new, self._modules)])
        return self._traits


def standing_around(lists: Shortlists, homes: Integers, rows: Integers) -> Standing:
    """Of the pairs to judge that have one of `rows`."""
    return standing_of(lists, homes, *lists.pairs_with(rows, PARTNERS))
