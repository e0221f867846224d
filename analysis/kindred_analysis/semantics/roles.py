"""Gives each token its role, from its place in the tree and from what its name resolves to."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.semantics.code import Code
from kindred_analysis.semantics.scopes import UNBOUND, bind, declaring
from kindred_analysis.syntax.grammar import KINDS
from kindred_analysis.syntax.headers import METHODS, TYPES
from kindred_analysis.syntax.tokens import Role
from kindred_analysis.syntax.tree import Integers, Mask
from kindred_analysis.syntax.units import Declarations

_MODIFIERS = "abstract final native private protected public static strictfp transient volatile sealed non-sealed @"
_ROLE_OF_KIND = {
    **dict.fromkeys(_MODIFIERS.split(), Role.MODIFIER),
    **{kind: Role.NUMBER for kind in KINDS if kind.endswith(("_integer_literal", "_point_literal"))},
    **dict.fromkeys(("string_literal", "character_literal", "string_fragment"), Role.STRING),
    **dict.fromkeys(("package_declaration", "import_declaration"), Role.QUALIFIER),
    "type_identifier": Role.TYPE,
    "underscore_pattern": Role.LOCAL_NAME,
}
_BY_KIND = np.array([_ROLE_OF_KIND.get(kind, Role.SYNTAX) for kind in KINDS], np.uint8)
_MAX_PACKAGE_DEPTH = 20
_LABELLED = ("labeled_statement", "break_statement", "continue_statement")


def assign_roles(code: Code, files: Sequence[Declarations]) -> tuple[NDArray[np.uint8], Integers]:
    """For each token: its role, and where the variable that it names is declared, or `UNBOUND`."""
    roles = _BY_KIND.take(code.kinds)
    is_identifier = code.are(code.names, "identifier")
    types, names = code.names[~is_identifier], code.names[is_identifier]
    roles[types[code.spellings.table([b"var"]).take(code.ids[types])]] = Role.SYNTAX

    def settle(role: Role, which: Mask) -> Integers:
        nonlocal names
        settled, names = names[which], names[~which]
        roles[settled] = role
        return settled

    settle(Role.TYPE_NAME, code.are_under(names, *TYPES))
    settle(Role.METHOD_NAME, code.are_under(names, *METHODS) & code.are(names + 1, "(", "{"))
    is_key = code.are_under(names, "element_value_pair") & code.are(names + 1, "=")
    settle(Role.MODIFIER, is_key | code.are_under(names, "annotation", "marker_annotation", "scoped_identifier"))
    settle(Role.TYPE, code.are_under(names, "record_pattern") | code.are(names + 1, "identifier"))
    settle(Role.LOCAL, code.are_under(names, *_LABELLED))
    declarations = settle(Role.LOCAL_NAME, declaring(code, names))
    calls = settle(Role.CALL, code.are(names + 1, "(") | code.are(names - 1, "::"))
    members = settle(Role.MEMBER, code.are(names - 1, "."))

    is_field, meant = bind(code, declarations, names)
    bindings = np.full(len(code), UNBOUND, np.int32)
    bindings[declarations] = declarations
    bindings[names[meant != UNBOUND]] = declarations[meant[meant != UNBOUND]]
    roles[declarations[is_field]] = Role.FIELD_NAME
    settle(Role.LOCAL, ~np.append(is_field, True)[meant])
    roles[names] = Role.FIELD
    has_receiver = code.are(calls - 1, ".", "::") | code.are_under(calls - 1, "type_arguments")
    roles[calls[~has_receiver]] = Role.OWN_CALL
    for role, positions in ((Role.FIELD, members), (Role.OWN_CALL, calls)):
        own = positions[code.are(positions - 2, "this") & ~code.are(positions - 3, ".")]
        roles[own] = role
        own = own[code.are(own - 1, ".")]
        roles[own - 1] = roles[own - 2] = Role.QUALIFIER

    _tell_types_from_constants(code, roles, np.concatenate([names, members]), bindings)
    _follow_imports(code, roles, bindings, files)
    _drop_packages(code, roles, bindings)
    return roles, bindings


def _tell_types_from_constants(code: Code, roles: NDArray[np.uint8], names: Integers, bindings: Integers) -> None:
    """In an expression the grammar cannot tell them apart, so what no declaration settles, convention does."""
    capitals = names[code.are_named(names, _is_capitalised)]
    roles[capitals] = Role.CONSTANT
    qualifying = capitals[code.are(capitals + 1, ".", "::") & (bindings[capitals] == UNBOUND)]
    roles[qualifying[~code.are_named(qualifying, lambda name: len(name) > 1 and name.isupper())]] = Role.TYPE


def _follow_imports(code: Code, roles: NDArray[np.uint8], bindings: Integers, files: Sequence[Declarations]) -> None:
    """`UUID` is a type where it is imported or declared, and a name that is imported statically is not the class's."""
    edges = np.searchsorted(code.starts, code.tree.bases).tolist()
    for file, start, end in zip(files, edges, edges[1:], strict=False):
        static = {name.rpartition(".")[2] for name in file.static_imports}
        named = {name.rpartition(".")[2] for name in file.imports} - static
        named.update(unit.name for unit in file.units if unit.level == "type")
        changes = [(Role.CONSTANT, Role.TYPE, set(filter(str.isupper, named)))]
        if static:
            foreign = static.difference(unit.name for unit in file.units)
            changes += [(Role.OWN_CALL, Role.CALL, foreign), (Role.FIELD, Role.MEMBER, static)]
        for old, new, spellings in changes:
            if spellings:
                is_named = code.spellings.table(name.encode() for name in spellings).take(code.ids[start:end])
                roles[start:end][is_named & (roles[start:end] == old) & (bindings[start:end] == UNBOUND)] = new


def _drop_packages(code: Code, roles: NDArray[np.uint8], bindings: Integers) -> None:
    """Finds each `java.util.` before a type: names in lower case, of which the first is no variable."""
    ends = np.flatnonzero((roles == Role.TYPE) | (roles == Role.CONSTANT))
    ends = ends[code.are(ends - 1, ".")]
    ends = firsts = ends[code.are_named(ends, _is_capitalised)]
    for _ in range(_MAX_PACKAGE_DEPTH):
        if not len(firsts):
            return
        firsts = firsts - 2
        is_part = code.are(firsts, "identifier", "type_identifier") & code.are_named(firsts, bytes.islower)
        ends, firsts = ends[is_part], firsts[is_part]
        is_whole = ~code.are(firsts - 1, ".")
        # `config.LIMIT` may be an inherited field's constant, but no field is as deep as `java.util.UUID`.
        is_package = is_whole & (bindings[firsts] == UNBOUND) & ((roles[ends] == Role.TYPE) | (ends - firsts > 2))
        for first, end in zip(firsts[is_package].tolist(), ends[is_package].tolist(), strict=True):
            roles[first:end], roles[end] = Role.QUALIFIER, Role.TYPE
        ends, firsts = ends[~is_whole], firsts[~is_whole]


def _is_capitalised(name: bytes) -> bool:
    return name[:1].isupper() or (not name.isascii() and name.decode(errors="replace")[0].isupper())
