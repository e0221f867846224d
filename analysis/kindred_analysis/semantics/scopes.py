"""Which declaration each use of a variable means. All names of a tree are resolved at once, by their offsets."""

from itertools import islice

import numpy as np

from kindred_analysis.semantics.code import Code
from kindred_analysis.syntax.headers import METHODS, TYPE_BODIES, WRITTEN_TYPES
from kindred_analysis.syntax.tree import Integers, Mask, Node, among

UNBOUND = -1

_FIELD_SCOPES = (*TYPE_BODIES, "record_declaration")
_LOCAL_SCOPES = (
    *("block", "constructor_body", "switch_block", "lambda_expression", "catch_clause"),
    *("for_statement", "enhanced_for_statement", "try_with_resources_statement", *METHODS),
)
_MAX_PATTERN_DEPTH = 100
_PATTERNS = ("instanceof_expression", "type_pattern", "record_pattern_component")


def declaring(code: Code, names: Integers) -> Mask:
    """Which of these identifiers declare a variable."""
    opens = code.starts[names] == code.tree.starts[code.parents(names)]
    return np.asarray(
        (opens & code.are_under(names, "variable_declarator", "lambda_expression"))
        | code.are_under(names, "formal_parameter", "catch_formal_parameter", "inferred_parameters", "enum_constant")
        | (code.are_under(names, "enhanced_for_statement") & code.are(names + 1, ":"))
        | (code.are_under(names, "resource") & code.are(names + 1, "="))
        | (code.are_under(names, *_PATTERNS) & ~opens)
        # Nothing else follows a type's name, and this holds where the grammar has failed too.
        | (code.are(names - 1, "identifier", *WRITTEN_TYPES) & code.are(names + 1, ",", ")", "=", ";", "->", "when"))
    )


def bind(code: Code, declarations: Integers, uses: Integers) -> tuple[Mask, Integers]:
    """Which of the declarations are fields; and for each use the index of its declaration, or `UNBOUND`."""
    tree, nodes = code.tree, code.nodes[declarations]
    scopes = tree.around(nodes, *_FIELD_SCOPES, *_LOCAL_SCOPES)
    is_field = among(tree.kinds[scopes], *_FIELD_SCOPES)
    starts, ends = np.where(is_field, tree.starts[scopes], code.starts[declarations]), tree.ends[scopes]
    # In `for (Item item : item.parts())`, the second is another variable.
    looping = code.are_under(declarations, "enhanced_for_statement")
    starts[looping] = tree.starts[tree.last_children[scopes[looping]]]
    for index in np.flatnonzero(code.are_under(declarations, *_PATTERNS)).tolist():
        is_field[index], starts[index] = False, code.starts[declarations[index]]
        ends[index] = _end_of_pattern(Node(tree, int(nodes[index])))
    names = code.ids.astype(np.int64) << 32
    scope_keys = names[declarations] | starts, names[declarations] | np.maximum(ends, starts + 1)
    return is_field, _innermost(*scope_keys, names[uses] | code.starts[uses])


def _end_of_pattern(name: Node) -> int:
    """Its statement's; but after `if (!(o instanceof T t)) return;` it goes on to the end of the block."""
    is_negated = False
    for node in islice(name.ancestors(), _MAX_PATTERN_DEPTH):
        is_negated ^= node.kind == "unary_expression"
        if node.kind.endswith(("_statement", "_declaration", "_rule", "_group", "lambda_expression")):
            return node.parent.end if is_negated and node.kind in ("if_statement", "while_statement") else node.end
    return name.end


def _innermost(starts: Integers, ends: Integers, points: Integers) -> Integers:
    """For each point, the innermost of the nested ranges that holds it."""
    count = len(starts)
    if not count:
        return np.full(len(points), UNBOUND)
    # Ends come first, so that at one offset a range closes before the next one opens.
    edges = np.concatenate([ends, starts])
    order = np.argsort(edges, kind="stable")
    opens = order >= count
    depths = np.cumsum(np.where(opens, 1, -1))
    # After an edge, the innermost range is the last that opened at the depth which then holds.
    by_depth = np.argsort(depths, kind="stable")
    last_opened = np.maximum.accumulate(np.where(opens[by_depth], np.arange(2 * count), 0))
    active = np.full(2 * count + 1, UNBOUND)
    active[by_depth + 1] = np.where(depths[by_depth] > 0, order[by_depth[last_opened]] - count, UNBOUND)
    return active.take(np.searchsorted(edges[order], points, side="right"))
