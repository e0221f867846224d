"""What the meaning of a method's code depends on, outside that code."""

from collections import defaultdict

from kindred_analysis.syntax.declarations import JavaFile, Unit
from kindred_analysis.syntax.lexicon import unescaped

_IN_NAMES = bytes(byte if byte > 127 or chr(byte).isalnum() or byte in b"_$" else ord(" ") for byte in range(256))


class Surroundings:
    """Of the methods of one file. While a method and its surroundings stay the same, so does what its names mean."""

    def __init__(self, file: JavaFile) -> None:
        self._file = file
        self._declared: defaultdict[bytes, list[object]] = defaultdict(list)
        for unit in file.units:
            self._declared[unit.name.encode()].append(_header(unit))
        for field in file.fields:
            value = file.text[slice(*field.value)] if field.value else b""
            self._declared[field.name.encode()].append((field.owner, field.type, field.is_static, value))

    def of(self, unit: Unit) -> object:
        file = self._file
        names = sorted(self._declared.keys() & unescaped(file.code(unit)).translate(_IN_NAMES).split())
        around = [file.code(outer) if outer.level == "method" else _header(outer) for outer in file.enclosing(unit)]
        return file.package, file.imports, file.static_imports, around, [self._declared[name] for name in names]


def _header(unit: Unit) -> object:
    return unit.symbol, unit.modifiers, unit.type_parameters, unit.parameters, unit.returns, unit.supertypes
