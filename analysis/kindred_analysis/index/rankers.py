"""The rankers that a user can choose."""

from kindred_analysis.index.fusion import Fusion
from kindred_analysis.index.paper import Containment, LatentSemantics
from kindred_analysis.index.parameters import LevelParameters
from kindred_analysis.index.ranker import Ranker
from kindred_analysis.index.shipped import WEIGHTS
from kindred_analysis.syntax.declarations import Level


def ranker_for(method: str, level: Level, parameters: LevelParameters) -> Ranker:
    return {
        "default": Fusion(WEIGHTS[level], parameters),
        "tfidf": Containment(),
        "lsi": LatentSemantics(parameters.rank),
    }[method]
