"""The full syntax trees of some texts, as one set of arrays, so that a pass over all their nodes runs in C."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.syntax.grammar import KINDS, NOTHING, Nodes

Integers: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]

ABSENT = -1
COMMENTS = ("line_comment", "block_comment")


def among(kinds: NDArray[np.uint8], *names: str) -> Mask:
    return is_one_of(kinds, _numbers(names))


def is_one_of(values: NDArray[np.uint8], wanted: tuple[int, ...]) -> Mask:
    """Translating bytes is several times faster than indexing a table with them."""
    return np.frombuffer(bytearray(np.ascontiguousarray(values).data).translate(_membership(wanted)), dtype=np.bool_)


@cache
def _numbers(names: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(map(KINDS.index, names))


@cache
def _membership(wanted: tuple[int, ...]) -> bytes:
    return bytes(value in wanted for value in range(256))


class Tree:
    """Offsets count bytes of `text`, in which the texts stand one after another. A root is its own parent."""

    def __init__(self, texts: Sequence[bytes], parts: Sequence[Nodes]) -> None:
        self.text = b"".join(texts)
        self.bases = np.cumsum([0, *map(len, texts)], dtype=np.int32)
        """Where each text starts, and the last one ends."""
        sizes = [len(part.kinds) for part in parts]
        self.roots = np.cumsum([0, *sizes[:-1]], dtype=np.int32)
        self.kinds, self.parents, starts, ends = map(np.concatenate, zip(*parts, strict=True))
        is_leaf = starts >= 0
        self.parents += self.roots.repeat(sizes)
        self.parents[self.roots] = self.roots
        shifts = self.bases[:-1].repeat(sizes)
        starts += shifts
        ends += shifts

        own = np.arange(len(self.kinds), dtype=np.int32)
        children = np.delete(own, self.roots)
        parents = self.parents.take(children)
        self.first_children, self.last_children = own.copy(), own.copy()
        """A leaf's are the leaf itself."""
        self.first_children[parents[::-1]], self.last_children[parents] = children[::-1], children
        self.starts, self.ends = starts.take(_followed(self.first_children)), ends.take(_followed(self.last_children))

        leaves = np.flatnonzero(is_leaf & (ends > starts) & (self.kinds != NOTHING))
        # Sorting keys that carry their position is several times faster than argsort.
        self.tokens: Integers = np.sort(starts.take(leaves).astype(np.int64) << 32 | leaves) & 0xFFFFFFFF
        """The leaves that have text, in source order."""
        self.is_code = ~among(self.kinds.take(self.tokens), *COMMENTS)
        self.code: Integers = self.tokens.compress(self.is_code)
        """Those that are no comments."""
        columns = (self.kinds, self.parents, self.first_children, self.last_children, self.starts, self.ends)
        self.scalars = tuple(column.data for column in columns)
        """The same columns, for reading one item at a time."""

    def find(self, *kinds: str) -> Integers:
        return np.flatnonzero(among(self.kinds, *kinds))

    def in_order(self, *kinds: str) -> Integers:
        """In source order, and an outer node before one inside it."""
        found = self.find(*kinds)
        return found.take(np.argsort(self.starts[found], kind="stable"))

    def around(self, nodes: Integers, *kinds: str) -> Integers:
        """For each node, the nearest one of these kinds above it, or else its root."""
        links = np.where(among(self.kinds, *kinds), np.arange(len(self.kinds), dtype=np.int32), self.parents)
        return _followed(links).take(self.parents[nodes])

    def children_of(self, nodes: Integers) -> tuple[Integers, Integers]:
        """Without comments; and for each child, the index of its parent in `nodes`."""
        counts = self.last_children[nodes] - self.first_children[nodes] + 1
        children, owners = ranges(self.first_children[nodes], counts), np.arange(len(nodes)).repeat(counts)
        is_code = ~among(self.kinds[children], *COMMENTS)
        return children[is_code], owners[is_code]

    def parts_of(self, nodes: Integers, *groups: tuple[str, ...]) -> list[Integers]:
        """For each group of kinds: each node's first child of such a kind, or `ABSENT`."""
        children, owners = (column[::-1] for column in self.children_of(nodes))
        kinds, parts = self.kinds[children], np.full((len(groups), len(nodes)), ABSENT)
        for part, group in zip(parts, groups, strict=True):
            fits = among(kinds, *group)
            part[owners[fits]] = children[fits]
        return list(parts)


def ranges(starts: Integers, lengths: Integers) -> NDArray[np.intp]:
    """The indices of several ranges, one after another."""
    ends = np.cumsum(lengths, dtype=np.intp)
    return np.repeat(starts - (ends - lengths), lengths).astype(np.intp) + np.arange(lengths.sum())


def _followed(links: Integers) -> Integers:
    """Where each chain of links ends. The stride doubles, so depth costs little."""
    ends = links.astype(np.intp)
    moving = np.flatnonzero(ends.take(ends) != ends)
    while len(moving):
        ends[moving] = further = ends.take(ends.take(moving))
        moving = moving.compress(ends.take(further) != further)
    return ends


class Node:
    """One node, for the few places that are read one at a time."""

    __slots__ = ("end", "index", "kind", "start", "tree")

    def __init__(self, tree: Tree, index: int) -> None:
        kinds, _, _, _, starts, ends = tree.scalars
        self.tree, self.index = tree, index
        self.kind: str = KINDS[kinds[index]]
        self.start: int = starts[index]
        self.end: int = ends[index]

    @property
    def text(self) -> bytes:
        return self.tree.text[self.start : self.end]

    @property
    def parent(self) -> "Node":
        return Node(self.tree, self.tree.scalars[1][self.index])

    @property
    def children(self) -> list["Node"]:
        """Without comments."""
        kinds, _, firsts, lasts, _, _ = self.tree.scalars
        inside = range(firsts[self.index], lasts[self.index] + 1) if firsts[self.index] != self.index else ()
        return [Node(self.tree, index) for index in inside if KINDS[kinds[index]] not in COMMENTS]

    def child(self, *kinds: str) -> "Node | None":
        return next((child for child in self.children if child.kind in kinds), None)

    def ancestors(self) -> Iterator["Node"]:
        node = self
        while (parent := node.parent).index != node.index:
            yield (node := parent)

    def leaves(self, *skipped: str) -> Iterator["Node"]:
        """In source order, without those under the `skipped` kinds."""
        pending = [self]
        while pending:
            if (node := pending.pop()).kind not in skipped:
                if children := node.children:
                    pending += reversed(children)
                else:
                    yield node
