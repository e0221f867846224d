"""The one notion of a call: what a method calls, and whether that is a given method."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from kindred_analysis.semantics.method_trees import MethodTree, parts_of
from kindred_analysis.semantics.overloads import UNKNOWN
from kindred_analysis.syntax.declarations import Unit
from kindred_analysis.syntax.tokens import Role
from kindred_analysis.syntax.tree import Node


class Certainty(IntEnum):
    NO = 0
    MAYBE = 1
    """It depends on supertypes that are declared elsewhere."""
    YES = 2


class Call(NamedTuple):
    name: str
    arguments: int | None
    """How many; None for a method reference."""
    target: Unit | None
    """The method, if the caller's own file declares it."""
    owners: tuple[str, ...] = ()
    """The symbols of the types that it may be called on, as far as the file tells."""
    may_be_inherited: bool = False
    is_on_object: bool = False

    def means(self, symbol: str, *, is_static: bool) -> Certainty:
        """Whether this is a call of that method, or of one of its overloads."""
        owner, _, name = symbol.partition("#")
        if name != self.name:
            return Certainty.NO
        if self.target.owner == owner if self.target else owner in self.owners:
            return Certainty.YES
        is_open = self.may_be_inherited or (self.is_on_object and not is_static)
        return Certainty.MAYBE if is_open and not self.target else Certainty.NO


def calls_in(tree: MethodTree, name: str | None = None) -> Iterator[Call]:
    """All of them, or those of one name."""
    for node in tree.find("method_invocation", "method_reference"):
        receiver, called, arguments = parts_of(node)
        if name in (None, called):
            call = Call(called, None if arguments is None else len(arguments), tree.target_of(node))
            yield call if call.target else _with_owners(call, receiver, tree)


def _with_owners(call: Call, receiver: Node | None, tree: MethodTree) -> Call:
    file, unit, _ = tree.span
    if receiver is None or receiver.kind in ("this", "super"):
        imports = [name.rpartition(".") for name in file.static_imports] if receiver is None else []
        if named := tuple(owner for owner, _, member in imports if member == call.name):
            return call._replace(owners=named)
        supertypes = [name for outer in (unit, *file.enclosing(unit)) for name in outer.supertypes]
        owners = [owner for owner, _, member in imports if member == "*"]
        owners += (symbol for name in supertypes for symbol in tree.symbols_of(name))
        return call._replace(owners=tuple(owners), may_be_inherited=bool(supertypes))
    written = tree.type_of(receiver)
    last = receiver.children[-1] if receiver.kind == "field_access" else receiver
    # `String::trim` names a type, yet may call a method of an object.
    is_on_type = last.kind == "identifier" and tree.role_of(last) == Role.TYPE and call.arguments is not None
    return call._replace(
        owners=() if written == UNKNOWN else tuple(tree.symbols_of(written)), is_on_object=not is_on_type
    )
