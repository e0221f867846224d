"""The rankers that a user can choose for `similar`."""

from collections.abc import Mapping
from functools import cache

from kindred_analysis import fitted
from kindred_analysis.features.channels import Channel
from kindred_analysis.index.fusion import Fusion
from kindred_analysis.index.paper import Containment, LatentSemantics
from kindred_analysis.index.parameters import ROLES, LevelParameters
from kindred_analysis.index.ranker import Ranker
from kindred_analysis.syntax.declarations import Level

WEIGHTS_FILE = "ranking.json"

# A rare name says what code is for; a rare construct or constant mostly says who wrote it.
_CURVES = {
    Channel.WORDS: (1.0, 1.25),
    Channel.TITLE: (1.0, 2.0),
    Channel.SUMMARY: (0.4, 1.0),
    Channel.LITERALS: (0.4, 1.0),
    Channel.STRUCTURE: (0.45, 1.0),
}
_TYPES_APART = 0.5


def ranker_for(method: str, level: Level, parameters: LevelParameters) -> Ranker:
    return {
        "default": default_ranker(shipped_weights()[level], parameters),
        "tfidf": Containment(),
        "lsi": LatentSemantics(parameters.rank),
    }[method]


@cache
def shipped_weights() -> dict[Level, dict[str, float]]:
    return fitted.load(WEIGHTS_FILE, dict[Level, dict[str, float]])


def default_ranker(weights: Mapping[str, float], parameters: LevelParameters) -> Fusion:
    """`weights` are for each of `ROLES`, for channels by label, and for `latent`, `discount` and `feedback`.

    Methods also have `apart`, `smaller`, `relief`, `tests` and `callees`.
    """
    words = {role: weights[role] * getattr(parameters, role) for role in ROLES}
    # Among the channels, `name` would be a second meaning of that key.
    shares = {own: weights[own.label] for own in Channel if own.label in weights and own != Channel.NAME}
    return Fusion(
        shares | {Channel.TITLE: shares[Channel.TITLE] * parameters.name},
        words | {"doc": words["comment"]},
        weights["latent"],
        weights["discount"],
        _CURVES,
        size_powers=(weights.get("apart", _TYPES_APART), weights.get("smaller", 0.0)),
        reads_receivers=bool(shares.get(Channel.SIGNATURE)),
        summary_relief=weights.get("relief", 0.0),
        test_penalty=weights.get("tests", 0.0),
        callee_penalty=weights.get("callees", 0.0),
        feedback=weights["feedback"],
        parameters=parameters,
    )
