"""Where the variable of a pattern is in scope: wherever the match is sure to have succeeded (JLS 6.3.1 and 6.3.2)."""

from collections.abc import Iterator
from itertools import islice

from kindred_analysis.syntax.tree import Node

_MAX_DEPTH = 100
_TRANSPARENT = (
    *("instanceof_expression", "parenthesized_expression", "guard"),
    *("pattern", "type_pattern", "record_pattern", "record_pattern_body", "record_pattern_component"),
)
_COMPLETING = ("{", ";", "expression_statement", "local_variable_declaration", "enhanced_for_statement")


def pattern_scope(name: Node) -> Iterator[tuple[int, int]]:
    """Ranges of offsets that do not overlap."""
    part, matched_if = name, True
    for node in islice(name.ancestors(), _MAX_DEPTH):
        if node.kind == "unary_expression":
            matched_if = not matched_if
        elif node.kind == "switch_label" or node.child("&&" if matched_if else "||"):
            yield part.end, node.end
        elif node.kind not in _TRANSPARENT:
            yield from _after_condition(part, node, matched_if=matched_if)
            return
        part = node


def _after_condition(condition: Node, node: Node, *, matched_if: bool) -> Iterator[tuple[int, int]]:
    if node.kind in ("if_statement", "ternary_expression"):
        later = (part for part in node.children if part.start >= condition.end)
        branches = dict(
            zip((True, False), (part for part in later if part.kind not in ("?", ":", "else")), strict=False)
        )
        if own := branches.get(matched_if):
            yield own.start, own.end
        if node.kind == "if_statement" and (other := branches.get(not matched_if)) and not _completes(other):
            yield node.end, node.parent.end
    elif not matched_if and node.kind in ("while_statement", "for_statement", "do_statement"):
        yield node.end, node.parent.end
    elif matched_if and node.kind not in ("do_statement", "binary_expression"):
        yield condition.end, node.end


def _completes(statement: Node) -> bool:
    """Whether it plainly runs to its end. One that might is taken not to."""
    while statement.kind == "block" and len(parts := statement.children) > 1:
        statement = parts[-2]
    return statement.kind in _COMPLETING or (statement.kind == "if_statement" and not statement.child("else"))
