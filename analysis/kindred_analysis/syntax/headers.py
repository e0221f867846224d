"""Reads the parts of a declaration's header: names, modifiers and types."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from kindred_analysis.syntax.declarations import Kind
from kindred_analysis.syntax.lexicon import unescaped
from kindred_analysis.syntax.tree import ABSENT, Integers, Node, Tree, among

T = TypeVar("T")

TYPES: dict[str, Kind] = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
    "annotation_type_declaration": "annotation",
}
METHODS: dict[str, Kind] = {
    "method_declaration": "method",
    "annotation_type_element_declaration": "method",
    "constructor_declaration": "constructor",
    "compact_constructor_declaration": "constructor",
}
FIELDS = ("field_declaration", "constant_declaration")
TYPE_BODIES = ("class_body", "interface_body", "enum_body", "annotation_type_body")
ANNOTATIONS = ("annotation", "marker_annotation")
WRITTEN_TYPES = (
    *("type_identifier", "scoped_type_identifier", "generic_type", "array_type", "annotated_type"),
    *("integral_type", "floating_point_type", "boolean_type", "void_type"),
)

_MAX_REMEMBERED = 20_000
_remembered: dict[object, dict[bytes, Any]] = {}


def read_each(
    tree: Tree, nodes: Integers, read: Callable[[Node], T], absent: T, ends: Integers | None = None
) -> list[T]:
    """What `read` makes of each node. Headers repeat so much that it is asked only about text that is new.

    `ends` cut off what makes no difference to it.
    """
    known = _remembered.setdefault(read, {})
    if len(known) > _MAX_REMEMBERED:
        known = _remembered[read] = {}
    present = np.flatnonzero(nodes != ABSENT)
    bounds = tree.starts[nodes[present]], tree.ends[nodes[present]] if ends is None else ends[present]
    values, text = [absent] * len(nodes), tree.text
    for at, node, start, end in zip(*(column.tolist() for column in (present, nodes[present], *bounds)), strict=True):
        if (value := known.get(key := text[start:end])) is None:
            value = known[key] = read(Node(tree, node))
        values[at] = value
    return values


def parameter_types(tree: Tree, lists: Integers) -> list[tuple[str, ...]]:
    """Of each list of parameters. A receiver is none."""
    present = np.flatnonzero(lists != ABSENT)
    parameters, owners = tree.children_of(lists[present])
    is_parameter = among(tree.kinds[parameters], "formal_parameter", "spread_parameter")
    parameters, owners = parameters[is_parameter], present[owners[is_parameter]]
    last = tree.last_children[parameters]
    # A name of four letters may be `this`.
    has_plain_name = among(tree.kinds[last], "identifier") & (tree.ends[last] - tree.starts[last] != len("this"))
    ends = np.where(has_plain_name, tree.starts[last], tree.ends[last])
    types = read_each(tree, parameters, _parameter_type, "", ends)
    edges = np.searchsorted(owners, np.arange(len(lists) + 1)).tolist()
    return [tuple(filter(None, types[start:end])) if start < end else () for start, end in pairwise(edges)]


def name_of(node: Node) -> str:
    return unescaped(node.text).decode(errors="replace")


def simple_name(written: str) -> str:
    """`List` for `java.util.List<T>`."""
    return written.partition("<")[0].rpartition(".")[2]


def written_type(node: Node) -> str:
    """One spelling for a type: no annotations, and a space only in `? extends T` and `? super T`."""
    words = map(name_of, node.leaves(*ANNOTATIONS))
    return "".join(f" {word} " if word in ("extends", "super") else word for word in words)


def declared_name(parameter: Node) -> Node | None:
    """None for a receiver parameter, and for punctuation."""
    name = (parameter.child("variable_declarator") or parameter).child("identifier", "underscore_pattern")
    return name if name and parameter.kind != "receiver_parameter" and name.text != b"this" else None


def declared_type(name: Node) -> str:
    """Of the variable that `name` declares. Empty where none is written, as for `x` in `x -> x + 1`."""
    holder = name.parent
    declaration = holder.parent if holder.kind == "variable_declarator" else holder
    parts = (declaration.child("catch_type") or declaration).children
    types = [part for part in parts if part.kind in WRITTEN_TYPES]
    if len(types) != 1:
        return ""
    dimensions = written_type(brackets) if (brackets := holder.child("dimensions")) else ""
    return written_type(types[0]) + dimensions + "..." * bool(declaration.child("..."))


def modifiers(node: Node) -> tuple[str, ...]:
    return tuple(
        "@" + simple_name(written_type(part.children[1])) if part.kind in ANNOTATIONS else name_of(part)
        for part in node.children
        if part.kind != "ERROR"
    )


def _parameter_type(parameter: Node) -> str:
    name = declared_name(parameter)
    return declared_type(name) if name else ""


def type_parameters(node: Node) -> tuple[str, ...]:
    return tuple(name_of(name) for part in node.children if (name := part.child("type_identifier")))


def supertypes(node: Node) -> tuple[str, ...]:
    parts = (node.child("type_list") or node).children
    return tuple(simple_name(written_type(part)) for part in parts if part.kind in WRITTEN_TYPES)
