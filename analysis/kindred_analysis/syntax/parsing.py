"""Reads declarations with tree-sitter."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import PurePosixPath

import tree_sitter_java
from tree_sitter import Language, Node, Parser, Query, QueryCursor
from xxhash import xxh3_64_intdigest

from kindred_analysis.syntax.declarations import ACCESS_ORDER, Access, JavaFile, Kind, Unit
from kindred_analysis.syntax.lexicon import LITERAL
from kindred_analysis.syntax.outline import Outline, outline
from kindred_analysis.syntax.repair import without_unfinished

_JAVA = Language(tree_sitter_java.language())
_TYPES: dict[str, Kind] = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
    "annotation_type_declaration": "annotation",
}
_METHODS: dict[str, Kind] = {
    "method_declaration": "method",
    "annotation_type_element_declaration": "method",
    "constructor_declaration": "constructor",
    "compact_constructor_declaration": "constructor",
}
_FIELDS = ("field_declaration", "constant_declaration")
_CONTAINERS = ("enum_body_declarations", "ERROR")
_HEADING = re.compile(rb"\b(package|import)\s+(?:static\s+|module\s+)?([\w.$*\x80-\xff]+)\s*;")
_FILLED_BLOCK = re.compile(rb"\{[^}]")
_LITERAL = re.compile(LITERAL)
_ARGUMENTS = re.compile(r"\([^()]*\)")
_TYPE_ARGUMENTS = re.compile(r"<[^<>]*>")
_ANNOTATION = re.compile(r"@\s*[\w.$]+")
_WORD = re.compile(r"(@?)(?:[\w$]+\.)*([\w$-]+)")
_PARAMETER = re.compile(r"(?:final\s+)?(.*?)\s*[\w$]+((?:\s*\[\s*\])*)", re.DOTALL)
_MAX_CONSTANT_BYTES = 300


def parse(path: str, source: str) -> JavaFile:
    """Any text gives a result; only types nested past the limit raise `TooDeepError`."""
    text = normalize(source)
    headers = outline(text)
    root = Parser(_JAVA).parse(headers.text).root_node
    if root.has_error:
        headers.text = without_unfinished(headers.text)
        root = Parser(_JAVA).parse(headers.text).root_node
    heading = _HEADING.findall(headers.text.partition(b"{")[0])
    package = next((name.decode() for keyword, name in heading if keyword == b"package"), "")
    reader = _Reader(text, headers, f"{package}." if package else "", PurePosixPath(path).stem)
    reader.read(root)
    imports = tuple(name.decode() for keyword, name in heading if keyword == b"import")
    return JavaFile(path, text, xxh3_64_intdigest(text), package, imports, tuple(reader.units), reader.constants)


def normalize(source: str) -> bytes:
    """The text as `JavaFile` holds it."""
    text = source.removeprefix("\ufeff").encode(errors="replace")
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


@dataclass(slots=True)
class _Reader:
    text: bytes
    headers: Outline
    prefix: str
    implicit_class: str
    units: list[Unit] = field(default_factory=list)
    constants: dict[bytes, tuple[int, int]] = field(default_factory=dict)
    counted_to: int = 0
    line: int = 1

    def read(self, root: Node) -> None:
        pending = [(node, -1) for node in reversed(root.named_children)]
        while pending:
            node, parent = pending.pop()
            node_type = node.type
            inside: list[Node] = []
            if node_type in _CONTAINERS:
                inside = node.named_children
            elif node_type in _TYPES:
                if self._add(node, _TYPES[node_type], parent) and (body := node.child_by_field_name("body")):
                    inside, parent = body.named_children, len(self.units) - 1
            else:
                if node_type in _METHODS and self._add(node, _METHODS[node_type], parent):
                    parent = len(self.units) - 1
                elif node_type in _FIELDS:
                    self._add_constants(node)
                inside = self._local_types(node)
            pending.extend((child, parent) for child in reversed(inside))

    def _local_types(self, node: Node) -> list[Node]:
        # The outline has emptied every block that declares no type.
        if not _FILLED_BLOCK.search(self.headers.text, node.start_byte, node.end_byte):
            return []
        found = QueryCursor(_type_query()).captures(node).get("type", [])
        outermost: list[Node] = []
        for candidate in sorted(found, key=lambda child: child.start_byte):
            if not outermost or candidate.start_byte >= outermost[-1].end_byte:
                outermost.append(candidate)
        return outermost

    def _add(self, node: Node, kind: Kind, parent: int) -> bool:
        name_node = node.child_by_field_name("name")
        if name_node is None or name_node.is_missing:
            return False
        name = self._slice(name_node).decode()
        owner = self.units[parent] if parent >= 0 else None
        first, field_of = node.child(0), node.child_by_field_name
        modifiers = _modifiers(self._slice(first)) if first and first.type == "modifiers" else ()
        generics, inputs = field_of("type_parameters"), field_of("parameters")
        result, body = field_of("type"), field_of("body")
        supertypes: tuple[str, ...] = ()
        for child in node.named_children if kind in ("class", "interface", "enum", "record") else ():
            if child.type in ("superclass", "super_interfaces", "extends_interfaces"):
                supertypes += _supertypes(self._slice(child))
        to_source = self.headers.source_offset
        start, name_start = to_source(node.start_byte), to_source(name_node.start_byte)
        end = min(to_source(node.end_byte - 1) + 1, len(self.text))
        self.line += self.text.count(b"\n", self.counted_to, start)
        self.counted_to = start
        self.units.append(
            Unit(
                kind=kind,
                name=name,
                symbol=self._symbol(name, kind, owner),
                parent=parent,
                access=_access(modifiers, owner.kind, owner.access) if owner else _access(modifiers),
                modifiers=modifiers,
                type_parameters=tuple(part.split()[0] for part in _split(self._slice(generics))) if generics else (),
                parameters=_parameter_types(self._slice(inputs)) if inputs else (),
                returns=_compact(self._slice(result)) if result else "",
                supertypes=supertypes,
                doc_start=self._doc_start(start),
                start=start,
                name_start=name_start,
                body_start=min(to_source(body.start_byte), end) if body else end,
                end=end,
                line=self.line + self.text.count(b"\n", start, name_start),
                start_line=self.line,
                end_line=self.line + self.text.count(b"\n", start, end - 1),
            )
        )
        return True

    def _add_constants(self, node: Node) -> None:
        code = self._slice(node)
        if node.type == "constant_declaration" or (b"static" in code and b"final" in code):
            for declarator in node.children_by_field_name("declarator"):
                name, value = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
                if name and value:
                    start = self.headers.source_offset(value.start_byte)
                    end = self.headers.source_offset(value.end_byte - 1) + 1
                    if end - start <= _MAX_CONSTANT_BYTES:
                        self.constants[self._slice(name)] = (start, end)

    def _symbol(self, name: str, kind: Kind, owner: Unit | None) -> str:
        is_method = kind in ("method", "constructor")
        if owner is None:
            return f"{self.prefix}{self.implicit_class}#{name}" if is_method else self.prefix + name
        owner_type = owner.symbol.partition("#")[0]
        return f"{owner_type}#{name}" if is_method else f"{owner_type}.{name}"

    def _doc_start(self, start: int) -> int:
        """Takes the block comment, or the run of line comments, that stands alone above a declaration."""
        while True:
            gap_start = max(start - 200, 0)
            end = gap_start + len(self.text[gap_start:start].rstrip())
            comment = self.headers.comments.get(end)
            if comment is None or self.text[self.text.rfind(b"\n", 0, comment) + 1 : comment].strip():
                return start
            if self.text.startswith(b"/*", comment):
                return comment
            start = comment

    def _slice(self, node: Node) -> bytes:
        return self.headers.text[node.start_byte : node.end_byte]


@cache
def _type_query() -> Query:
    return Query(_JAVA, "[" + " ".join(f"({name})" for name in _TYPES) + "] @type")


@lru_cache(maxsize=4096)
def _access(modifiers: tuple[str, ...], owner: Kind = "class", limit: Access = "public") -> Access:
    if owner in _METHODS.values():
        return "private"
    implied: Access = "public" if owner in ("interface", "annotation") else "package"
    own = next((access for access in ACCESS_ORDER if access in modifiers), implied)
    return min(own, limit, key=ACCESS_ORDER.index)


def _without(pattern: re.Pattern[str], text: str) -> str:
    """Removes brackets with what they hold, innermost first. Real code nests far less than this."""
    for _ in range(20):
        text, removed = pattern.subn(" ", text)
        if not removed:
            break
    return text


def _without_arguments(code: bytes) -> str:
    return _without(_ARGUMENTS, _LITERAL.sub(b"", code).decode(errors="replace"))


@lru_cache(maxsize=4096)
def _modifiers(code: bytes) -> tuple[str, ...]:
    return tuple(at + word for at, word in _WORD.findall(_without_arguments(code)))


def _split(code: bytes) -> list[str]:
    """Cuts a list in brackets at the commas outside type arguments, and drops annotations."""
    parts: list[str] = []
    depth = 0
    inside = (
        _ANNOTATION.sub(" ", _without_arguments(code[1:-1])) if b"@" in code else code[1:-1].decode(errors="replace")
    )
    for piece in inside.split(","):
        if depth > 0:
            parts[-1] += "," + piece
        else:
            parts.append(piece)
        depth += piece.count("<") - piece.count(">")
    return [part.strip() for part in parts if part.strip()]


@lru_cache(maxsize=16384)
def _parameter_types(code: bytes) -> tuple[str, ...]:
    return tuple(filter(None, map(_parameter_type, _split(code))))


@lru_cache(maxsize=16384)
def _parameter_type(parameter: str) -> str:
    match = _PARAMETER.fullmatch(parameter)
    return _compact((match[1] + match[2]).encode()) if match else ""


def _supertypes(code: bytes) -> tuple[str, ...]:
    names = _without(_TYPE_ARGUMENTS, _ANNOTATION.sub(" ", _without_arguments(code)))
    return tuple(word for _, word in _WORD.findall(names)[1:])


@lru_cache(maxsize=4096)
def _compact(code: bytes) -> str:
    """One spelling for a type: a space stays only between two words, as in `? extends T`."""
    return re.sub(r" ?([<>,.\[\]]) ?", r"\1", " ".join(code.decode(errors="replace").split()))
