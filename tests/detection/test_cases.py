"""The workspaces under tests/cases, at default settings."""

import pytest

from benchmarks.verdicts.cases import score_case
from tests.support import REPOSITORY

CASES = sorted(path.parent for path in (REPOSITORY / "tests/cases").glob("*/expect.json"))
NOT_WARNED_OF = {"lru-cache-class", "retry-with-back-off"}


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.name)
def test_case(case, tmp_path):
    score = score_case(case, tmp_path)
    assert score.false_alarms == []
    assert score.found == (0 if case.name in NOT_WARNED_OF else score.expected)
