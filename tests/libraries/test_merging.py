import pytest

from kindred_analysis.members import Match
from kindred_server.engine.engine import _merged


@pytest.mark.parametrize(
    ("own", "library", "expected"),
    [([0.1] * 8, [0.9] * 8, "LLLLwwww"), ([0.9] * 8, [0.1] * 8, "wwwwwwLL"), ([0.1], [0.9] * 8, "LLLLLLLw")],
)
def test_neither_libraries_nor_the_workspace_crowd_the_other_out(own, library, expected):
    merged = _merged([Match("w", score) for score in own], [Match("L", score) for score in library], 8)
    assert "".join(match.member for match in merged) == expected
