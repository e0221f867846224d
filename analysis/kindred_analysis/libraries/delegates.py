"""Finds the code that does the work of a method which only passes its arguments on."""

from collections.abc import Sequence

from kindred_analysis.features.extraction import Extraction
from kindred_analysis.features.facts import Fact
from kindred_analysis.semantics.calls import calls_in
from kindred_analysis.semantics.method_trees import method_trees
from kindred_analysis.syntax.declarations import Span
from kindred_analysis.syntax.tokens import Role, count_tokens

_MAX_STATEMENTS = 3
_MAX_TOKENS = 200
_MAX_HOPS = 3


def stand_ins(methods: Sequence[Span]) -> list[Span]:
    """For each, the largest method on its chain of short delegates within its file. That may be itself."""
    chains = growing = [[method] for method in methods]
    for _ in range(_MAX_HOPS):
        growing = [chain for chain in growing if _size(chain[-1]) <= _MAX_TOKENS]
        last = Extraction([chain[-1] for chain in growing])
        is_short = (last.facts[:, Fact.STATEMENTS] <= _MAX_STATEMENTS) & (last.facts[:, Fact.LOOPS] == 0)
        passes_on = is_short & (last.body.per_piece(last.body.having([Role.OWN_CALL])) > 0)
        delegating = [chain for chain, passes in zip(growing, passes_on, strict=True) if passes]
        growing = []
        for chain, tree in zip(delegating, method_trees([chain[-1] for chain in delegating]), strict=True):
            called = (Span(tree.span.file, call.target) for call in calls_in(tree) if call.target)
            if further := [span for span in called if all(span.unit is not link.unit for link in chain)]:
                chain.append(max(further, key=_size))
                growing.append(chain)
    return [max(chain, key=_size) for chain in chains]


def _size(method: Span) -> int:
    return count_tokens(method.file, method.unit.body_start, method.unit.end)
