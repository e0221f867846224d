"""The tokens of a tree without its comments, each with the node that it is."""

from collections.abc import Callable

import numpy as np

from kindred_analysis.syntax.tokens import FIXED_OF_KIND, spell
from kindred_analysis.syntax.tree import Integers, Mask, Tree, among


class Code:
    """Methods take and give positions among these tokens. Past either end stands a token with no text."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.nodes = tree.code
        self.kinds, self.starts = tree.kinds.take(self.nodes), tree.starts.take(self.nodes)
        self.names = np.flatnonzero(among(self.kinds, "identifier", "type_identifier"))
        unnamed = np.maximum(FIXED_OF_KIND.take(self.kinds), 1)
        unnamed[self.names] = 0
        self.spellings, self.ids = spell(tree.text, self.starts, tree.ends.take(self.nodes), unnamed)
        """Right for names, keywords and operators."""

    def __len__(self) -> int:
        return len(self.nodes)

    def are(self, positions: Integers, *kinds: str) -> Mask:
        return np.asarray(among(self.kinds.take(positions, mode="clip"), *kinds) & self._exist(positions))

    def are_under(self, positions: Integers, *kinds: str) -> Mask:
        return among(self.tree.kinds.take(self.parents(positions)), *kinds)

    def are_named(self, positions: Integers, test: Callable[[bytes], object]) -> Mask:
        """Tries each distinct spelling once."""
        ids = self.ids.take(positions, mode="clip")
        table = np.zeros(len(self.spellings.texts), np.bool_)
        table[ids] = True
        used = np.flatnonzero(table)
        table[used] = [bool(test(self.spellings.texts[number])) for number in used.tolist()]
        return np.asarray(table.take(ids) & self._exist(positions))

    def parents(self, positions: Integers) -> Integers:
        return self.tree.parents.take(self.nodes.take(positions))

    def first_in(self, nodes: Integers) -> Integers:
        return np.searchsorted(self.starts, self.tree.starts[nodes])

    def after(self, nodes: Integers) -> Integers:
        return np.searchsorted(self.starts, self.tree.ends[nodes])

    def _exist(self, positions: Integers) -> Mask:
        return np.asarray((positions >= 0) & (positions < len(self)))
