"""The graph of types or methods whose verdicts depend on the pair alone."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.findings import HINT_CONFIDENCE
from kindred_analysis.index.segment import SKETCH_DIMENSIONS
from kindred_analysis.matching.candidates import candidates
from kindred_analysis.matching.graph import JUDGED_AT_ONCE, LinkGraph, Report, Verdicts
from kindred_analysis.matching.judging import judge
from kindred_analysis.matching.links import GraphName
from kindred_analysis.matching.modules import IndependentModules
from kindred_analysis.matching.rule_names import Disabled
from kindred_analysis.matching.shortlists import Shortlists
from kindred_analysis.matching.table import UnitTable
from kindred_analysis.matching.units import EligibleUnits
from kindred_analysis.syntax.declarations import Files
from kindred_analysis.syntax.tree import Integers

_OFFERED_AT_ONCE = 100_000


class PairGraph(LinkGraph):
    _STORED_SKETCHES = np.int8

    def __init__(
        self, graph_name: GraphName, modules: IndependentModules | None = None, disabled: Disabled = frozenset()
    ) -> None:
        super().__init__(modules, disabled)
        self._name = graph_name

    def _empty(self) -> tuple[UnitTable, Shortlists]:
        return UnitTable(np.float32, SKETCH_DIMENSIONS), Shortlists.empty()

    def _shortlisted(self, before: Shortlists, fresh: Integers, report: Report) -> Shortlists:
        units, settled = self.table.units, self._live_rows()
        settled[fresh] = False
        after = before.extended(len(units.items))
        after.clear(np.flatnonzero(~settled))
        waiting: list[list[NDArray[Any]]] = []
        for done, *pairs in candidates(units.sketches, fresh, settled):
            waiting.append(pairs)
            if done == len(fresh) or sum(len(pairs[0]) for pairs in waiting) > _OFFERED_AT_ONCE:
                self._offer(after, *map(np.concatenate, zip(*waiting, strict=True)))
                waiting.clear()
            report(done, 2 * len(fresh))
        return after

    def _offer(self, lists: Shortlists, left: Integers, right: Integers, products: NDArray[np.float32]) -> None:
        items, sketches = self.table.items, self.table.units.sketches
        is_met = np.zeros(len(items), np.bool_)
        is_met[left] = is_met[right] = True
        met = np.flatnonzero(is_met)
        lengths, zones = np.zeros(len(items)), np.zeros(len(items), np.intp)
        priorities, sibling_keys = np.zeros((2, len(items)), np.uint64)
        lengths[met] = np.sqrt(np.einsum("ij,ij->i", sketches[met], sketches[met]))
        known = [items[row] for row in met.tolist()]
        priorities[met], sibling_keys[met] = [item.priority for item in known], [item.sibling_key for item in known]
        zones[met] = self._modules.zones_of(item.path for item in known)
        may_share = self._modules.may_share(zones.take(left), zones.take(right))
        are_siblings = sibling_keys.take(left) == sibling_keys.take(right)
        for siblings in (False, True):
            wanted = np.flatnonzero(may_share & (are_siblings == siblings))
            ones, others = left.take(wanted), right.take(wanted)
            cosines = products.take(wanted) / (lengths.take(ones) * lengths.take(others))
            lists.offer(ones, others, cosines, priorities, siblings=siblings)

    def _outdated(self, before: Shortlists, after: Shortlists) -> Iterable[tuple[int, int]]:
        return zip(*(side.tolist() for side in before.pairs_not_in(after)), strict=True)

    def _judged(self, before: Shortlists, after: Shortlists, files: Files, report: Report) -> Verdicts:
        units, (left, right) = self.table.units, after.pairs_not_in(before)
        for start in range(0, len(left), JUDGED_AT_ONCE):
            batch = slice(start, start + JUDGED_AT_ONCE)
            yield from judge(self._name, units, units, left[batch], right[batch], files, HINT_CONFIDENCE)
            report(len(left) + start, 2 * len(left))

    def _judged_drafts(self, drafts: EligibleUnits, files: Files) -> Verdicts:
        units, known = self.table.units, len(self.table.items)
        sketches, settled = np.vstack([units.sketches, drafts.sketches]), self._live_rows(len(drafts.items))
        settled[known:] = False
        for _, left, right, _ in candidates(sketches, np.arange(known, len(sketches)), settled):
            yield from judge(
                self._name,
                drafts,
                units,
                left[settled[right]] - known,
                right[settled[right]],
                files,
                HINT_CONFIDENCE,
            )
