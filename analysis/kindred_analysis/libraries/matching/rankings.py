"""Library matches for a declaration or a description, scored from 0 to 1 like a workspace's own."""

from collections.abc import Callable, Iterable

import numpy as np

from kindred_analysis.libraries.descriptions import Field, count_words, side_by_side, summary_of, weigh
from kindred_analysis.libraries.index import Trait
from kindred_analysis.libraries.matching.candidates import Candidates, gather
from kindred_analysis.libraries.matching.model import chance, shipped_model
from kindred_analysis.libraries.matching.reasons import reasons, shared_words
from kindred_analysis.libraries.matching.shelf import FOR_RANKING, Shelf
from kindred_analysis.libraries.matching.signals import Pairs, Values
from kindred_analysis.members import Match
from kindred_analysis.syntax.declarations import JavaFile, Level, Unit

_EVEN_RANK, _RANK_SPREAD = 15.0, 2.5
"""Chosen so that a true match scores about as a re-implementation in the workspace does, and chance ones below."""
_TEXT_WEIGHTS = {Field.NAME: 0.15, Field.HEAD: 0.15, Field.SUMMARY: 0.35, Field.TEXT: 0.35}


def similar_in_libraries(shelf: Shelf, file: JavaFile, unit: Unit, top: int) -> list[Match]:
    if unit.level == "type":
        methods = (inner.name for inner in file.units if inner.parent >= 0 and file.units[inner.parent] is unit)
        text = " ".join([*[unit.name] * 3, summary_of(file, unit), *unit.supertypes, *methods])
        return search_libraries(shelf, text, "type", top, shelf.libraries_of(file))
    candidates = gather(shelf, [(file, unit)], FOR_RANKING)
    ranks = shipped_model().order(candidates.signals)
    scores = chance((ranks - _EVEN_RANK) / _RANK_SPREAD)
    order = suggestions(candidates, ranks)[0]
    return _matches(shelf, candidates.pairs, order[:top], scores, lambda pair: reasons(candidates, pair)[0])


def suggestions(candidates: Candidates, ranks: Values) -> list[list[int]]:
    """Each subject's pairs, best first, without what it already calls or cannot call."""
    orders = candidates.best_first(ranks)
    usable = ~candidates.delegated & ~candidates.pairs.too_new
    return [_one_overload(candidates.pairs, order[usable[order]].tolist()) for order in orders]


def search_libraries(shelf: Shelf, text: str, level: Level, top: int, barred: Iterable[int] = ()) -> list[Match]:
    words = weigh(count_words([text.encode(errors="replace")]))
    pairs = shelf.nearest(words, level, FOR_RANKING, [list(barred)])
    query = side_by_side({field: words * weight for field, weight in _TEXT_WEIGHTS.items()})
    shared: Values = np.asarray(pairs.terms.multiply(query[np.zeros(len(pairs.entries), dtype=np.intp)]).sum(axis=1))
    traits = pairs.traits.astype(np.float64)
    scores = shared * (0.8 + 0.2 * traits[:, Trait.OWNER_USE] - 0.2 * traits[:, Trait.IS_OPTIONAL])
    ranked = np.argsort(-scores, kind="stable")
    order = _one_overload(pairs, ranked[~pairs.too_new[ranked]].tolist())

    def explain(pair: int) -> tuple[str, ...]:
        return (f"matches {', '.join(shared_words(text, pairs.entries[pair].member)) or 'its documentation'}",)

    return _matches(shelf, pairs, order[:top], scores, explain)


def _one_overload(pairs: Pairs, order: list[int]) -> list[int]:
    first: dict[str, int] = {}
    for pair in order:
        first.setdefault(pairs.entries[pair].member.symbol, pair)
    return list(first.values())


def _matches(
    shelf: Shelf, pairs: Pairs, order: list[int], scores: Values, explain: Callable[[int], tuple[str, ...]]
) -> list[Match]:
    return [Match(shelf.member(pairs, pair), float(scores[pair]), explain(pair)) for pair in order]
