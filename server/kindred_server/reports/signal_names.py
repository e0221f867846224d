"""What each signal of the judge is called in an explanation."""

from collections.abc import Mapping

from kindred_analysis.matching.comparisons import Pull

_SHOWN = 4
_LEAST_PULL = 0.25

_TERMS = {
    "words": "words",
    "name": "words in their names",
    "purpose": "words in their names and comments",
    "api": "calls and types",
    "strings": "strings",
    "characters": "characters",
    "numbers": "numbers",
    "literals": "constants",
    "texts": "texts",
    "calls": "calls",
    "state": "fields",
    "signature": "types in their signatures",
    "syntax": "keywords and operators",
    "skeleton": "runs of tokens",
    "operators": "operators",
    "arithmetic": "arithmetic",
}
_TEMPLATES = {
    "": ("{} more alike than usual", "{} less alike than usual"),
    "shared": ("rare {} in common", "few rare {} in common"),
    "shared_by_signature": ("rare {} in common", "few rare {} in common"),
    "swapped": ("each has {} that the other lacks", "few or no {} swapped"),
    "swapped_in_copy": ("each has {} that the other lacks", "few or no {} swapped"),
    "added": ("one has {} that the other lacks", "few or no further {} on either side"),
}
_STANDS_OUT = ("they stand out from their neighbours", "other methods are about as alike")
_SAME_PARAMETERS = ("the same parameter types", "different parameter types")
_SHORT = ("little code", "enough code")
_SIGNATURE = ("a telling signature in common", "no telling signature in common")
_OWN = {
    "margin": _STANDS_OUT,
    "least_lead": _STANDS_OUT,
    "most_lead": _STANDS_OUT,
    "crowd": _STANDS_OUT[::-1],
    "alignment": ("more tokens align than usual", "fewer tokens align than usual"),
    "verbatim": ("the same token for token", "not the same token for token"),
    "values_swapped_in_little": ("other constants in so little code", "few or no other constants"),
    "same_steps": ("many steps, all the same", "few or different steps"),
    "lone_variant": (
        "one shape with a difference, and few neighbours to compare with",
        "hardly a variant of one shape",
    ),
    "arithmetic_edits": ("another formula", "much the same formula, or none"),
    "formula_swapped": ("another formula", "much the same formula, or none"),
    "describes": ("the name or comment of one describes the other", "neither's name says much of the other"),
    "name_variant": ("names that mark two variants", "names that hardly mark variants"),
    "same_result": ("the same result type", "different result types"),
    "same_parameters": _SAME_PARAMETERS,
    "parameter_gap": _SAME_PARAMETERS[::-1],
    "parameters": ("several parameters", "few parameters"),
    "plain_signature": _SIGNATURE,
    "generic_signature": _SIGNATURE,
    "foreign_signature": ("the project's types in a signature", "only the JDK's types in their signatures"),
    "generic": ("type parameters", "no type parameters"),
    "returns_nothing": ("no result", "a result"),
    "entry_point": ("a `main` method", "no `main` method"),
    "same_file": ("in one file", "in different files"),
    "same_family": ("a common supertype", "no common supertype"),
    "overrides": ("an override", "no override"),
    "may_override": ("one may override a method", "neither overrides a method"),
    "routine": ("routine code", "no routine code"),
    "size": ("much code", "little code"),
    "shortness": _SHORT,
    "few_tokens": _SHORT,
    "few_statements": ("few statements", "many statements"),
    "size_gap": ("different sizes", "about the same size"),
    "logic": ("real logic", "little logic"),
    "both_loop": ("both loop", "not both loop"),
    "loop_gap": ("different numbers of loops", "about as many loops"),
    "state_share": ("much use of their own classes", "little use of their own classes"),
    "foreign_share": ("many of the project's own calls", "few of the project's own calls"),
    "accessor_calls_share": ("mostly getters and setters", "few getters and setters"),
    "throws_share": ("exceptions", "few or no exceptions"),
    "literals_share": ("many constants", "few constants"),
}


def phrases_of(signal: str) -> tuple[str, str]:
    """For a value above the usual, and for one below."""
    if signal in _OWN:
        return _OWN[signal]
    terms, _, template = signal.partition("_")
    more, less = _TEMPLATES[template]
    return more.format(_TERMS[terms]), less.format(_TERMS[terms])


def reasons(pulls: Mapping[str, Pull]) -> tuple[list[str], list[str]]:
    """The weightiest for a match, and against."""
    totals: dict[str, float] = {}
    for signal, pull in pulls.items():
        phrase = phrases_of(signal)[0 if pull.is_high else 1]
        totals[phrase] = totals.get(phrase, 0) + pull.odds
    ranked = sorted(totals, key=lambda phrase: -abs(totals[phrase]))
    return (
        [phrase for phrase in ranked if totals[phrase] >= _LEAST_PULL][:_SHOWN],
        [phrase for phrase in ranked if totals[phrase] <= -_LEAST_PULL][:_SHOWN],
    )
