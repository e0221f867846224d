"""The workspaces under tests/cases, at default settings."""

import pytest

from benchmarks.verdicts.cases import score_case
from kindred_analysis.findings import HINT_CONFIDENCE, WARNING_CONFIDENCE
from tests.support import REPOSITORY

CASES = sorted(path.parent for path in (REPOSITORY / "tests/cases").glob("*/expect.json"))
MISSED = {"lru-cache-class", "retry-with-back-off"}


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.name)
@pytest.mark.parametrize("threshold", [WARNING_CONFIDENCE, HINT_CONFIDENCE])
def test_case(case, threshold, tmp_path):
    score = score_case(case, tmp_path, threshold)
    assert score.false_alarms == []
    assert score.found == (0 if case.name in MISSED else score.expected)
