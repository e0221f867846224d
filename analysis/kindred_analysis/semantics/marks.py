"""Marks the tokens of annotations, logging, argument checks and messages, and the variables that are written."""

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.semantics.code import Code
from kindred_analysis.syntax.headers import ANNOTATIONS, METHODS
from kindred_analysis.syntax.tokens import Mark, Role
from kindred_analysis.syntax.tree import Integers, Mask, among

_LOGGER_NAMES = (b"log", b"logger", b"timber")
_LOGGER_TYPES = (b"Log", b"Logger")
_LOGGING_CALLS = tuple(b"trace debug info warn err fatal severe fine config log at entering exiting throwing".split())
_ANDROID_CALLS = (b"d", b"e", b"i", b"v", b"w", b"wtf")
_CHECKING_TYPES = (b"Validate", b"Assert", b"Preconditions")
_MIN_WORK_TOKENS = 16
"""With fewer than this after them, the checks are the method's job."""


def assign_marks(code: Code, roles: NDArray[np.uint8], bindings: Integers) -> NDArray[np.uint8]:
    tree, marks = code.tree, np.zeros(len(code), np.uint8)
    statements = tree.find("expression_statement")
    arguments = tree.find("argument_list")
    arguments = arguments[among(tree.kinds[tree.parents[tree.parents[arguments]]], "throw_statement")]
    arguments = arguments[among(tree.kinds[tree.parents[arguments]], "object_creation_expression")]
    checks, work = _opening_checks(code)
    for mark, nodes, margin in (
        (Mark.ANNOTATION, tree.find(*ANNOTATIONS), 0),
        (Mark.LOGGING, statements[_are_logging(code, statements, roles, bindings)], 0),
        (Mark.OPENING_CHECK, checks, 0),
        (Mark.CHECK, checks[work >= _MIN_WORK_TOKENS], 0),
        (Mark.MESSAGE, arguments, 1),
    ):
        for start, end in zip(code.first_in(nodes).tolist(), code.after(nodes).tolist(), strict=True):
            marks[start + margin : end - margin] |= mark.value
    marks[_written(code)] |= Mark.WRITTEN.value
    return marks


def _are_logging(code: Code, statements: Integers, roles: NDArray[np.uint8], bindings: Integers) -> Mask:
    """A local is a logger by its type, so that its name decides nothing."""
    receivers = code.first_in(statements)
    receivers = (receivers + 2 * code.are(receivers, "this")).clip(max=len(code) - 1)
    is_logger = np.where(
        roles[receivers] == Role.LOCAL,
        code.are_named(bindings[receivers] - 1, _LOGGER_TYPES.__contains__),
        code.are_named(receivers, lambda name: name.lower().strip(b"_") in _LOGGER_NAMES),
    )
    logs = code.are_named(receivers + 2, lambda name: name.startswith(_LOGGING_CALLS) or name in _ANDROID_CALLS)
    return np.asarray(is_logger & code.are(receivers + 1, ".") & logs & code.are(receivers + 3, "("))


def _opening_checks(code: Code) -> tuple[Integers, Integers]:
    """The statements, and for each how many tokens follow the last of its method."""
    tree = code.tree
    bodies = tree.find("block", "constructor_body")
    bodies = bodies[among(tree.kinds[tree.parents[bodies]], *METHODS)]
    statements, owners = tree.children_of(bodies)
    is_check = _are_checks(code, statements)
    others = np.cumsum(~is_check)
    is_leading = is_check & (others == others[np.searchsorted(owners, owners)])  # The first child is the brace.
    checks, owners = statements[is_leading], owners[is_leading]
    work = np.zeros(len(bodies), np.intp)
    work[owners] = code.after(bodies[owners]) - code.after(checks)
    return checks, work[owners]


def _are_checks(code: Code, statements: Integers) -> Mask:
    kinds, first = code.tree.kinds[statements], code.first_in(statements)
    name = first + 2 * code.are_named(first, b"Objects".__eq__)
    is_call = code.are_named(first, _CHECKING_TYPES.__contains__) | (
        code.are_named(name, _is_check_name) & code.are(name + 1, "(")
    )
    # `if (...) throw`, with or without braces, and with no `else`.
    branch = code.tree.last_children[statements]
    start = code.first_in(branch)
    throws = code.are(start + code.are(start, "{"), "throw") & code.are(start - 1, ")")
    return np.asarray(
        among(kinds, "assert_statement")
        | (among(kinds, "expression_statement") & is_call)
        | (among(kinds, "if_statement") & throws)
    )


def _is_check_name(name: bytes) -> bool:
    return name == b"requireNonNull" or (name.startswith(b"check") and name[5:6].isupper())


def _written(code: Code) -> Integers:
    tree = code.tree
    changes = tree.find("assignment_expression", "update_expression")
    targets = tree.first_children[changes]
    targets = np.where(among(tree.kinds[targets], "++", "--"), tree.last_children[changes], targets)
    while (is_element := among(tree.kinds[targets], "array_access")).any():
        targets = np.where(is_element, tree.first_children[targets], targets)
    return code.after(targets[among(tree.kinds[targets], "identifier", "field_access")]) - 1
