"""Any text to a tree. Text with errors is parsed piece by piece, so that an error costs only its own block."""

import numpy as np

from kindred_analysis.syntax.gaps import without_gaps
from kindred_analysis.syntax.grammar import KINDS, NOTHING, Nodes, parse_leniently, parse_strictly
from kindred_analysis.syntax.headers import METHODS, TYPES
from kindred_analysis.syntax.lexicon import code_only
from kindred_analysis.syntax.limits import ParserBudget, check_limits
from kindred_analysis.syntax.tree import among

_SURROUNDINGS = {
    "block": (b"class A { void a() ", b"}"),
    "constructor_body": (b"class A { A() ", b"}"),
    "class_body": (b"class A ", b""),
    "switch_block": (b"class A { int a = switch (a) ", b"; }"),
    "array_initializer": (b"class A { int[] a = ", b"; }"),
    "element_value_array_initializer": (b"@A(", b") class A {}"),
}
"""What each kind of block needs around it to be parsed alone."""


def normalize(source: str) -> bytes:
    """The text as `JavaFile` holds it."""
    text = source.removeprefix("\ufeff").encode(errors="replace")
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def parse_text(text: bytes) -> Nodes:
    """Raises `LimitError`, as the next two do."""
    return parse_sound(text) or recover(text)


def parse_sound(text: bytes) -> Nodes | None:
    """None if the text has an error."""
    check_limits(text)
    if nodes := parse_strictly(text):
        return nodes
    masked = without_gaps(text)
    return parse_strictly(masked) if masked != text else None


def recover(text: bytes) -> Nodes:
    """Parses the headers without the insides of their blocks, then each block alone, and joins the trees."""
    # Its patterns take a tenth of a second to compile, and most runs meet no error.
    from kindred_analysis.syntax.outline import outline
    from kindred_analysis.syntax.repair import without_unfinished

    text = without_gaps(text)
    headers, budget = outline(text), ParserBudget()
    if (frame := parse_strictly(headers.text)) is None:
        # The repair goes by indentation, which may mislead it.
        attempts = [parse_leniently(attempt, budget) for attempt in (without_unfinished(headers.text), headers.text)]
        frame = max(attempts, key=lambda nodes: among(nodes.kinds, *METHODS, *TYPES).sum())
    leaves = np.flatnonzero(frame.starts >= 0)
    has_text = frame.ends[leaves] > frame.starts[leaves]
    starts = headers.source_offsets(frame.starts[leaves])
    frame.ends[leaves] = np.where(has_text, headers.source_offsets(frame.ends[leaves] - 1) + 1, starts)
    frame.starts[leaves] = starts
    for column in (frame.starts, frame.ends):
        column.clip(max=len(text), out=column)

    # Under a node that nothing leads to, so that no comment counts in the range of a declaration.
    aside = len(frame.kinds)
    comments = [(KINDS.index("block_comment"), aside, start, end) for end, start in headers.comments.items()]
    kinds, *columns = np.array([(NOTHING, aside, 0, 0), *comments], np.int32).T
    parts = [frame, Nodes(kinds.astype(np.uint8), *columns)]
    size = aside + 1 + len(comments)
    for brace in np.flatnonzero(frame.kinds[:-1] == KINDS.index("{")).tolist():
        start, host = int(frame.starts[brace]), int(frame.parents[brace])
        kind = KINDS[frame.kinds[host]]
        if start in headers.blocks and kind in _SURROUNDINGS and KINDS[frame.kinds[brace + 1]] == "}":
            block = _block(text, start, headers.blocks[start], kind, budget)
            frame.kinds[brace : brace + 2], frame.parents[brace : brace + 2] = NOTHING, aside
            parts.append(block._replace(parents=np.where(block.parents < 0, host, block.parents + size)))
            size += len(block.kinds)
    return Nodes(*map(np.concatenate, zip(*parts, strict=True)))


def _block(text: bytes, start: int, end: int, kind: str, budget: ParserBudget) -> Nodes:
    """All that is inside the block's node. Its own children have the parent -1."""
    before, after = _SURROUNDINGS[kind]
    code = text[start:end]
    bare = code_only(code)
    closing = b"\n" + b"}" * (bare.count(b"{") - bare.count(b"}"))
    inside = (len(before), len(before) + len(code))
    kinds, parents, starts, ends = parse_leniently(before + code + closing + after, budget, inside)
    is_leaf = starts >= 0
    for column in (starts, ends):  # What was put around the block is left without text.
        column[is_leaf] = column[is_leaf].clip(*inside) + (start - len(before))
    if len(kinds) == 1:
        return Nodes(kinds, parents, starts, ends)
    return Nodes(kinds[1:], parents[1:] - 1, starts[1:], ends[1:])
