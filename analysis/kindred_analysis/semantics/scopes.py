"""Which declaration each use of a variable means. All names of a tree are resolved at once, by their offsets."""

import numpy as np

from kindred_analysis.semantics.code import Code
from kindred_analysis.semantics.patterns import pattern_scope
from kindred_analysis.syntax.headers import METHODS, TYPE_BODIES, WRITTEN_TYPES
from kindred_analysis.syntax.tree import ABSENT, Integers, Mask, Node, among

UNBOUND = -1

_FIELD_SCOPES = (*TYPE_BODIES, "record_declaration")
_LOCAL_SCOPES = (
    *("block", "constructor_body", "switch_block", "lambda_expression", "catch_clause"),
    *("for_statement", "enhanced_for_statement", "try_with_resources_statement", *METHODS),
)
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
    resources = among(tree.kinds[scopes], "try_with_resources_statement")
    [bodies] = tree.parts_of(scopes[resources], ("block",))
    ends[resources] = tree.ends[np.where(bodies == ABSENT, scopes[resources], bodies)]
    # A pattern's variable has a scope in several pieces, which follow the one that holds its name alone.
    patterns = np.flatnonzero(code.are_under(declarations, *_PATTERNS))
    is_field[patterns], starts[patterns], ends[patterns] = False, tree.starts[nodes[patterns]], 0
    pieces = [
        (one, start, end)
        for one in patterns.tolist()
        for start, end in pattern_scope(Node(tree, int(nodes[one])))
        if start < end
    ]
    owners, starts, ends = np.hstack(
        [[np.arange(len(nodes)), starts, ends], np.array(pieces, np.int64).reshape(-1, 3).T]
    )
    names = code.ids.astype(np.int64) << 32
    declared = names[declarations[owners]]
    meant = _innermost(declared | starts, declared | np.maximum(ends, starts + 1), names[uses] | code.starts[uses])
    return is_field, np.append(owners, UNBOUND)[meant]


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
