"""Runs tree-sitter, and copies its tree into flat arrays. No other module sees its nodes."""

from typing import NamedTuple

import numpy as np
import tree_sitter_java
from numpy.typing import NDArray
from tree_sitter import Language, Node, Parser

from kindred_analysis.syntax.limits import LimitError, ParserBudget

_JAVA = Language(tree_sitter_java.language())
_ERROR_ID = 0xFFFF
_CHUNK_BYTES = 1 << 16

_CONSTANT_WORDS = ("this", "super", "true", "false", "null_literal", "void_type", "boolean_type")
# Nothing needs their parts, of which there are many.
_TAKEN_WHOLE = ("string_literal", "import_declaration", "package_declaration", "integral_type", "floating_point_type")
_WORDS = ("identifier", "type_identifier", "underscore_pattern", "line_comment", "block_comment", "nothing")
_FIXED, _SPELLED, _BRANCH = range(3)


def _kind_of(symbol: int) -> str:
    name = _JAVA.node_kind_for_id(symbol) or ""
    if not _JAVA.node_kind_is_visible(symbol):
        return "nothing"
    # Two are named like their keywords, and with a kind for each directive there would be more than a byte holds.
    is_clause = name in ("throws", "permits") or name.endswith("_module_directive")
    return "clause" if is_clause and _JAVA.node_kind_is_named(symbol) else name


_KIND_NAMES = list(map(_kind_of, range(_JAVA.node_kind_count)))
KINDS = (*sorted(set(_KIND_NAMES)), "ERROR")
"""The grammar's name for each kind of node. `nothing` is a leaf that is no token."""
NOTHING = KINDS.index("nothing")
FIXED_SPELLINGS = {
    name: name.removesuffix("_literal").removesuffix("_type").encode()
    for symbol, name in enumerate(_KIND_NAMES)
    if name in _CONSTANT_WORDS or (name != "nothing" and not _JAVA.node_kind_is_named(symbol))
}
"""For the kinds whose text is always the same."""


def _form(name: str) -> int:
    if name in FIXED_SPELLINGS:
        return _FIXED
    is_literal = name.endswith("_literal") and name != "class_literal"
    return _SPELLED if is_literal or name in (*_WORDS, *_TAKEN_WHOLE) else _BRANCH


_FORMS = bytes(map(_form, _KIND_NAMES)).ljust(_ERROR_ID + 1, bytes([_BRANCH]))
_FORMS_AMONG_ERRORS = _FORMS.replace(bytes([_FIXED]), bytes([_SPELLED]))
"""There a token may be one that the parser has made up, which has no length."""
_FIXED_LENGTHS = np.array([len(FIXED_SPELLINGS.get(name, b"")) for name in KINDS], np.int32)
_KIND_OF_ID = np.full(_ERROR_ID + 1, KINDS.index("ERROR"), np.uint8)
_KIND_OF_ID[: len(_KIND_NAMES)] = list(map(KINDS.index, _KIND_NAMES))


class Nodes(NamedTuple):
    """An item for each node. The root comes first, and the children of a node stand together, in source order."""

    kinds: NDArray[np.uint8]
    parents: NDArray[np.int32]
    """-1 for the root."""
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    """Byte offsets of leaves; -1 for the other nodes."""


def parse_strictly(text: bytes) -> Nodes | None:
    """None if the text has an error."""
    root = _root(text, ParserBudget())
    return None if root.has_error else _flattened(root)


def parse_leniently(text: bytes, budget: ParserBudget, part: tuple[int, int] | None = None) -> Nodes:
    """The root is the smallest node that covers `part`."""
    root = _root(text, budget)
    return _flattened((root.descendant_for_byte_range(*part) if part else None) or root)


def _root(text: bytes, budget: ParserBudget) -> Node:
    # The grammar knows no Unicode escape in a name. Masked, one is part of the name or literal that it stands in.
    masked = text.replace(b"\\u", b"_u") if b"\\" in text else text
    try:
        # Only a parser that reads through a function reports its progress.
        tree = Parser(_JAVA).parse(lambda at, _: masked[at : at + _CHUNK_BYTES], progress_callback=budget.is_spent)
    except ValueError as error:
        raise LimitError("too damaged to parse in reasonable time") from error
    return tree.root_node


def _flattened(root: Node) -> Nodes:
    """The one walk over a tree. It is a sixth of the cost of a check, so it asks each node as little as it can."""
    nodes, kinds, children_end, starts, ends = [root], [], [1], [], []
    form_of = _FORMS_AMONG_ERRORS if root.has_error else _FORMS
    for node in nodes:
        kinds.append(kind := node.kind_id)
        if (form := form_of[kind]) == _FIXED:
            starts.append(node.start_byte)
        elif form == _BRANCH and (children := node.children):
            nodes += children
            children_end.append(len(nodes))
        else:
            if form == _BRANCH:
                kinds[-1] = _KIND_NAMES.index("nothing")
            starts.append(node.start_byte)
            ends.append(node.end_byte)
    numbers = np.fromiter(kinds, np.intp, len(kinds))
    forms = np.frombuffer(form_of, np.uint8).take(numbers)
    result = Nodes(_KIND_OF_ID.take(numbers), *np.full((3, len(kinds)), -1, np.int32))
    limits = np.fromiter(children_end, np.int32, len(children_end))
    result.parents[1:] = np.flatnonzero(forms == _BRANCH).repeat(limits[1:] - limits[:-1])
    result.starts[forms != _BRANCH] = np.fromiter(starts, np.int32, len(starts))
    np.add(result.starts, _FIXED_LENGTHS.take(result.kinds), out=result.ends)
    result.ends[forms == _SPELLED] = np.fromiter(ends, np.int32, len(ends))
    return result
