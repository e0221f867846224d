"""Which type a name stands for."""

from kindred_analysis.syntax.declarations import JavaFile, Unit

_SEPARATORS = str.maketrans("<>,[]?", " " * 6)
_NO_NAMES = ("extends", "super", "...")


def meanings_of(file: JavaFile, unit: Unit | None, name: str) -> list[str]:
    """The symbols that a type's name may stand for in `unit`, in Java's order: the first that exists is meant.

    There is only one where the file declares or imports the name. Member types that are inherited are not known.
    """
    first = name.partition(".")[0]
    around = file.owners_around(unit) if unit else []
    declared = {own.symbol for own in file.units if own.name == first and own.level == "type"}
    for scope in (*around, file.package):
        if _joined(scope, first) in declared:
            return [_joined(scope, name)]
    for imported in file.imports:
        if imported.rpartition(".")[2] == first:
            return [imported.removesuffix(first) + name]
    if first.islower() and first != name:
        return [name]
    packages = [file.package, *(imported[:-2] for imported in file.imports if imported.endswith(".*")), "java.lang"]
    return [_joined(package, name) for package in packages]


def erased(written: str) -> str:
    """Without type arguments. Dimensions and the dots of varargs stay."""
    return written.partition("<")[0] + written.rpartition(">")[2] if "<" in written else written


def names_in(written: str) -> list[str]:
    """`Map`, `K` and `a.B` for `Map<K,? extends a.B[]>`."""
    return [word.rstrip(".") for word in written.translate(_SEPARATORS).split() if word not in _NO_NAMES]


def element_of(name: str) -> str:
    """`String` for `String[]` and `String...`."""
    return name.rstrip("[].")


def type_variables(file: JavaFile, unit: Unit) -> tuple[str, ...]:
    return tuple(name for outer in (unit, *file.enclosing(unit)) for name in outer.type_parameters)


def _joined(scope: str, name: str) -> str:
    return f"{scope}.{name}" if scope else name
