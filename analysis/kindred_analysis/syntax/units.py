"""Reads the declarations of each text in a tree. Their parts are found for all at once, and then put together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import numpy as np

from kindred_analysis.syntax import headers
from kindred_analysis.syntax.declarations import ACCESS_ORDER, Access, Field, Holder, Kind, Unit
from kindred_analysis.syntax.grammar import KINDS
from kindred_analysis.syntax.headers import (
    FIELDS,
    METHODS,
    TYPE_BODIES,
    TYPES,
    WRITTEN_TYPES,
    name_of,
    read_each,
    written_type,
)
from kindred_analysis.syntax.lexicon import code_only, unescaped
from kindred_analysis.syntax.limits import MAX_TYPE_NESTING
from kindred_analysis.syntax.tree import ABSENT, COMMENTS, Integers, Node, Tree, among

_HEADINGS = ("package_declaration", "import_declaration")
_SUPERTYPE_LISTS = ("superclass", "super_interfaces", "extends_interfaces")
_HOLDERS = (*FIELDS, "local_variable_declaration", "enum_constant")
_MAX_CONSTANT_TOKENS = 80
_MAX_EXPRESSION_DEPTH = 100
_MAX_DOC_GAP = 200


@dataclass(slots=True)
class Declarations:
    package: str = ""
    imports: list[str] = field(default_factory=list)
    static_imports: list[str] = field(default_factory=list)
    units: list[Unit] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    is_too_deep: bool = False


class _Scope(NamedTuple):
    """A type, a method or a class without a name, which the reader is inside."""

    end: int
    unit: int
    owner: str
    supertypes: tuple[str, ...] = ()
    kind: Kind | None = "class"
    """None for a class without a name."""
    access: Access = "public"
    holders: tuple[Holder, ...] = ()


class _Parts(NamedTuple):
    """Of a declaration, or of a field's declarator. Offsets are those of its own text."""

    node: int
    kind: str
    name: str
    modifiers: tuple[str, ...]
    type_parameters: tuple[str, ...]
    parameters: tuple[str, ...]
    type: str
    dimensions: str
    start: int
    name_start: int
    body_start: int
    """That of a field's value. `end` if there is neither."""
    end: int
    body_tokens: int
    """Without comments."""
    lines: tuple[int, int, int]
    """Of its name, its start and its end."""


def read_declarations(tree: Tree, paths: Sequence[str]) -> Iterator[Declarations]:
    nodes = tree.in_order(*TYPES, *METHODS, *_HEADINGS, "variable_declarator", "enum_constant", "class_body")
    is_declarator, holders = among(tree.kinds[nodes], "variable_declarator"), tree.parents[nodes]
    is_wanted = ~is_declarator | among(tree.kinds[holders], *FIELDS)
    nodes, holders = nodes[is_wanted], np.where(is_declarator, holders, nodes)[is_wanted]
    counts = np.diff(np.searchsorted(tree.starts[nodes], tree.bases))
    parts = _parts_of(tree, nodes, holders, tree.bases[:-1].repeat(counts))
    found = tree.find(*COMMENTS)
    comments = dict(zip(tree.ends[found].tolist(), tree.starts[found].tolist(), strict=True))
    for path, base, count in zip(paths, tree.bases.tolist(), counts.tolist(), strict=False):
        yield _Reader(tree, base, comments, path).read(list(islice(parts, count)))


def _parts_of(tree: Tree, nodes: Integers, holders: Integers, bases: Integers) -> Iterator[_Parts]:
    """`holders` are the nodes themselves, but for a field's declarator its declaration."""
    bodies = ("block", "constructor_body", *TYPE_BODIES)
    names, generics, parameters, dimensions, body, equals = tree.parts_of(
        nodes, ("identifier",), ("type_parameters",), ("formal_parameters",), ("dimensions",), bodies, ("=",)
    )
    modifiers, types = tree.parts_of(holders, ("modifiers",), WRITTEN_TYPES)
    body = np.where(equals == ABSENT, body, tree.last_children[nodes])
    starts, ends = tree.starts[nodes], tree.ends[nodes]
    name_starts, name_ends = (np.where(names == ABSENT, starts, column[names]) for column in (tree.starts, tree.ends))
    line_ends = np.flatnonzero(np.frombuffer(tree.text, np.uint8) == ord("\n"))
    lines = np.searchsorted(line_ends, [name_starts, starts, ends - 1]) - np.searchsorted(line_ends, bases) + 1
    body_starts = np.where(body == ABSENT, ends, tree.starts[body])
    offsets = np.stack([starts, name_starts, body_starts, ends]) - bases
    code_starts = tree.starts.take(tree.code)
    spelled = (tree.text[start:end] for start, end in zip(name_starts.tolist(), name_ends.tolist(), strict=True))
    columns: list[Any] = [
        nodes.tolist(),
        map(KINDS.__getitem__, tree.kinds[nodes].tolist()),
        [unescaped(name).decode(errors="replace") for name in spelled],
        read_each(tree, modifiers, headers.modifiers, ()),
        read_each(tree, generics, headers.type_parameters, ()),
        headers.parameter_types(tree, parameters),
        *(read_each(tree, part, written_type, "") for part in (types, dimensions)),
        *offsets.tolist(),
        (code_starts.searchsorted(ends) - code_starts.searchsorted(body_starts)).tolist(),
        zip(*lines.tolist(), strict=True),
    ]
    return map(_Parts._make, zip(*columns, strict=True))


class _Reader:
    def __init__(self, tree: Tree, base: int, comments: dict[int, int], path: str) -> None:
        self._tree, self._base, self._comments, self._path = tree, base, comments, path
        self._found = Declarations()
        self._anonymous = Counter[str]()

    def read(self, declarations: list[_Parts]) -> Declarations:
        scopes: list[_Scope] = []
        for parts in declarations:
            while scopes and scopes[-1].end <= parts.start:
                scopes.pop()
            if len(scopes) > MAX_TYPE_NESTING:
                return Declarations(is_too_deep=True)
            outer, inner = scopes[-1] if scopes else None, None
            if kind := METHODS.get(parts.kind) or TYPES.get(parts.kind):
                inner = self._add_unit(parts, kind, outer) if parts.name else None
            elif parts.kind in _HEADINGS:
                self._add_heading(self._tree.text[self._base + parts.start : self._base + parts.end])
            elif outer and parts.kind == "class_body":
                inner = self._anonymous_class(Node(self._tree, parts.node), parts.end, outer)
            elif outer and parts.name:
                self._found.fields.append(_field(parts, outer))
            if inner:
                scopes.append(inner)
        return self._found

    def _add_heading(self, code: bytes) -> None:
        plain = unescaped(code_only(code) if b"/" in code else code)
        keyword, *words = plain.decode(errors="replace").rstrip(";").split() or [""]
        name = "".join(words[1:] if words[:1] in (["static"], ["module"]) else words)
        if keyword == "package":
            self._found.package = self._found.package or name
        elif keyword == "import":
            self._found.imports.append(name)
            self._found.static_imports += [name] if words[:1] == ["static"] else []

    def _add_unit(self, parts: _Parts, kind: Kind, outer: _Scope | None) -> _Scope:
        name, modifiers = parts.name, parts.modifiers
        if parts.kind in METHODS:
            owner = outer.owner if outer else self._in_package(PurePosixPath(self._path).stem)
            symbol, supertypes = f"{owner}#{name}", outer.supertypes if outer else ()
        else:
            symbol = owner = f"{outer.owner}.{name}" if outer else self._in_package(name)
            supertypes = self._read_type_header(Node(self._tree, parts.node), owner)
        access = _access(modifiers, outer.kind, outer.access) if outer else _access(modifiers)
        unit = Unit(
            kind,
            name,
            symbol,
            outer.unit if outer else -1,
            outer is not None and outer.kind is None,
            outer.holders if outer else (),
            access,
            modifiers,
            parts.type_parameters,
            parts.parameters,
            parts.type + parts.dimensions,
            supertypes,
            self._doc_start(parts.start),
            parts.start,
            parts.name_start,
            parts.body_start,
            parts.end,
            *parts.lines,
        )
        self._found.units.append(unit)
        return _Scope(parts.end, len(self._found.units) - 1, owner, supertypes, kind, access)

    def _anonymous_class(self, body: Node, end: int, outer: _Scope) -> _Scope | None:
        if body.parent.kind == "enum_constant":
            labels, extended = [], outer.owner.rpartition(".")[2]
        elif body.parent.kind == "object_creation_expression" and (created := body.parent.child(*WRITTEN_TYPES)):
            labels = [extended := headers.simple_name(written_type(created))]
        else:
            return None
        holders = outer.holders
        for node in islice(body.ancestors(), _MAX_EXPRESSION_DEPTH):
            is_field = node.kind == "variable_declarator" and node.parent.kind in FIELDS
            if (is_field or node.kind == "enum_constant" or node.kind in METHODS) and (
                name := node.child("identifier")
            ):
                labels.insert(0, name_of(name))
            if node.kind in _HOLDERS:
                holders += (self._holder(node),)
            if node.kind in METHODS or node.kind in TYPE_BODIES:
                break
        self._anonymous[owner := "$".join([outer.owner, *labels])] += 1
        number = f"${self._anonymous[owner]}" if self._anonymous[owner] > 1 else ""
        return _Scope(end, outer.unit, owner + number, (extended,), None, "private", holders)

    def _holder(self, node: Node) -> Holder:
        start, written = node.start - self._base, node.child("modifiers")
        modifiers, end = (headers.modifiers(written), written.end - self._base) if written else ((), start)
        return Holder(modifiers, self._doc_start(start), start, end)

    def _read_type_header(self, node: Node, owner: str) -> tuple[str, ...]:
        """Adds a record's components to the fields, and gives the supertypes."""
        supertypes: tuple[str, ...] = ()
        for part in node.children:
            if part.kind in _SUPERTYPE_LISTS:
                supertypes += headers.supertypes(part)
            elif part.kind == "formal_parameters":
                for name in filter(None, map(headers.declared_name, part.children)):
                    self._found.fields.append(Field(name_of(name), headers.declared_type(name), owner, False, None))
        return supertypes

    def _in_package(self, name: str) -> str:
        return f"{self._found.package}.{name}" if self._found.package else name

    def _doc_start(self, start: int) -> int:
        """Takes the block comment, or the run of line comments, that stands alone above a declaration."""
        text, base = self._tree.text, self._base
        start += base
        while True:
            gap_start = max(start - _MAX_DOC_GAP, base)
            comment = self._comments.get(gap_start + len(text[gap_start:start].rstrip()), -1)
            if comment < base or text[max(comment - _MAX_DOC_GAP, base) : comment].rpartition(b"\n")[2].strip():
                return start - base
            if text.startswith(b"/*", comment):
                return comment - base
            start = comment


def _field(parts: _Parts, outer: _Scope) -> Field:
    if parts.kind == "enum_constant":
        return Field(parts.name, outer.owner, outer.owner, True, None)
    is_implied = outer.kind in ("interface", "annotation")
    is_static = is_implied or "static" in parts.modifiers
    is_constant = is_implied or (is_static and "final" in parts.modifiers)
    value = (parts.body_start, parts.end) if is_constant and 0 < parts.body_tokens <= _MAX_CONSTANT_TOKENS else None
    return Field(parts.name, parts.type + parts.dimensions, outer.owner, is_static, value)


@lru_cache(maxsize=4096)
def _access(modifiers: tuple[str, ...], outer: Kind | None = "class", limit: Access = "public") -> Access:
    if outer in METHODS.values():
        return "private"
    implied: Access = "public" if outer in ("interface", "annotation") else "package"
    own = next((access for access in ACCESS_ORDER if access in modifiers), implied)
    return min(own, limit, key=ACCESS_ORDER.index)
