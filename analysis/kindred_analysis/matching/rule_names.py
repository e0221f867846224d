"""The quiet rules by name. Settings import this module, so it stays free of numpy and scipy."""

from typing import Literal, TypeAlias

Rule: TypeAlias = Literal[
    "suppressed",
    "generated",
    "test",
    "deprecated",
    "object-convention",
    "framework-ritual",
    "accessor",
    "data-class",
    "field-mapper",
    "literal-table",
    "too-small",
    "nested",
    "overload",
    "sibling-implementation",
    "primitive-variant",
    "opposite",
    "argument-checks",
    "shared-helper",
    "delegation",
]
Disabled: TypeAlias = frozenset[Rule]
"""The rules that are switched off."""
