"""Which of the methods of one name a call means."""

from collections.abc import Sequence

from kindred_analysis.semantics.type_names import erased
from kindred_analysis.syntax.declarations import Unit

UNKNOWN = "?"
"""The type of what source alone does not tell."""

_NUMBERS = ("byte", "short", "char", "int", "long", "float", "double")
_PRIMITIVES = (*_NUMBERS, "boolean")


def takes(parameters: Sequence[str], count: int) -> bool:
    has_rest = bool(parameters) and parameters[-1].endswith("...")
    return count == len(parameters) or (has_rest and count >= len(parameters) - 1)


def best_overload(methods: Sequence[Unit], arguments: Sequence[str] | None) -> Unit | None:
    """The one whose parameters suit the arguments' types best. Without arguments, as for `A::b`, the first."""
    if arguments is None:
        return next(iter(methods), None)

    def merit(method: Unit) -> tuple[bool, float]:
        is_fixed = not "".join(method.parameters).endswith("...")  # Java tries varargs last.
        fits = list(map(_fit, arguments, method.parameters))
        return all(fit >= 0 for fit in fits), sum(fits) + is_fixed / 2

    return max((method for method in methods if takes(method.parameters, len(arguments))), key=merit, default=None)


def _fit(argument: str, parameter: str) -> float:
    """1 for the same type, 0 where nothing is known, and less for what cannot be passed."""
    given, wanted = (erased(name).replace("...", "[]").rpartition(".")[2] for name in (argument, parameter))
    if given == wanted or (parameter.endswith("...") and f"{given}[]" == wanted):
        return 1
    if given in _NUMBERS and wanted in _NUMBERS:
        widening = _NUMBERS.index(wanted) - _NUMBERS.index(given)
        return 1 / (1 + widening) if widening > 0 else -1
    if given == UNKNOWN:
        return 0
    if given.endswith("[]") != wanted.endswith("[]") and given != "null":
        return 0 if wanted == "Object" or len(wanted) == 1 else -1
    is_impossible = (wanted in _PRIMITIVES and given in ("null", "String", *_PRIMITIVES)) or (
        given.rstrip("[]") in _PRIMITIVES and (wanted == "String" or given.endswith("[]"))
    )
    return -1 if is_impossible else 0
