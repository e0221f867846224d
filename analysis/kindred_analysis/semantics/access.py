"""Who may call a method, and whether it has to exist."""

from kindred_analysis.members import Member
from kindred_analysis.syntax.declarations import JavaFile, Unit
from kindred_analysis.syntax.layout import module_of


def may_override(file: JavaFile, unit: Unit) -> bool:
    """The supertypes' methods are not at hand, and older code does not say `@Override`. Even code that does often
    leaves it out where it implements an interface, which takes a public method.
    """
    if "@Override" in unit.modifiers:
        return True
    is_open = unit.kind == "method" and bool(unit.supertypes) and not unit.is_static and "private" not in unit.modifiers
    return is_open and ("public" in unit.modifiers or not file.marks_overrides)


def obstacle(user: Member, target: Member) -> str | None:
    """Why `user` cannot call `target`, such as "is private"."""
    if target.library is not None:
        return None
    if target.is_in_anonymous_class:
        return "is in an anonymous class"
    if target.path == user.path:
        return None
    if module_of(target.path) != module_of(user.path):
        return "is in another module"
    if target.access == "private":
        return "is private"
    if target.access != "public" and target.path.rpartition("/")[0] != user.path.rpartition("/")[0]:
        return "is not visible from this package"
    return None
