"""Ranks a workspace's code for a description."""

import numpy as np

from kindred_analysis.java.declarations import Level
from kindred_analysis.members import Match, member_of
from kindred_analysis.terms.counts import count_terms, unit_rows
from kindred_analysis.terms.tokens import Role, tokenize
from kindred_server.errors import KindredError
from kindred_server.workspace.workspace import Workspace


class Searching:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def search(
        self, text: str, level: Level, top: int, method: str = "default", language: str = "english"
    ) -> list[Match]:
        found = [(file, unit) for file in self._workspace.files.values() for unit in file.units if unit.level == level]
        tokens = tokenize([text.encode(), *(file.documented_code(unit) for file, unit in found)])
        rows = unit_rows(count_terms(tokens, dict.fromkeys(Role, 1.0)))
        scores = rows[1:] @ rows[[0]].toarray()[0]
        if not scores.any():
            raise KindredError("No word of the query occurs in the code. Try other words.")
        best = np.argsort(-scores, kind="stable")[:top]
        return [Match(member_of(*found[row]), float(scores[row])) for row in best if scores[row] > 0]
