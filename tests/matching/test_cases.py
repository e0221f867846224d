"""The workspaces under tests/cases, at default settings."""

import pytest

from benchmarks.verdicts.cases import score_case
from kindred_analysis.findings import HINT_CONFIDENCE, WARNING_CONFIDENCE
from tests.support import REPOSITORY

CASES = sorted(path.parent for path in (REPOSITORY / "tests/cases").glob("*/expect.json"))
MISSED = {WARNING_CONFIDENCE: {"lru-cache-class", "retry-with-back-off"}, HINT_CONFIDENCE: {"lru-cache-class"}}


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.name)
@pytest.mark.parametrize("threshold", MISSED)
def test_case(case, threshold, tmp_path):
    score = score_case(case, tmp_path, threshold)
    assert score.false_alarms == []
    assert score.found == (0 if case.name in MISSED[threshold] else score.expected)
