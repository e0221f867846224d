import json

import pytest
from click.testing import CliRunner

from kindred_server.cli.main import main
from tests.ranking.corpus import SOURCES
from tests.support import MEDIAN, java_class, write_files


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path / "project", SOURCES))


def similar(*arguments):
    return CliRunner().invoke(main, ["similar", "--no-libraries", *arguments])


def results(*arguments):
    result = similar(*arguments, "--format", "json")
    assert result.exit_code == 0, result.output
    return {entry["query"]: entry["matches"] for entry in json.loads(result.stdout)["results"]}


def test_a_line_ranks_methods_and_a_file_ranks_types():
    found = results("Stats.java:7", "Slugs.java", "Stats.java:7:12", "--top", "2")
    assert {query: (len(matches), matches[0]["symbol"]) for query, matches in found.items()} == {
        "Stats.java:7": (2, "shop.Samples#middleValue"),
        "Slugs.java": (2, "shop.Pages"),
        "Stats.java:7:12": (2, "shop.Samples#middleValue"),
    }


def test_text_gives_a_location_and_evidence():
    lines = similar("Stats.java:7", "--top", "1").stdout.splitlines()
    assert lines[1].endswith("Samples.java:5  Samples#middleValue")
    assert "both call sort" in lines[2]


@pytest.mark.parametrize("method", ["default", "tfidf", "lsi"])
def test_a_large_top_lists_every_other_unit_best_first(method):
    scores = [match["score"] for match in results("Stats.java:7", "--top", "9999", "--method", method)["Stats.java:7"]]
    assert len(scores) == 5 and scores == sorted(scores, reverse=True) and scores[0] > 0


def test_a_target_may_lie_outside_the_root_or_be_named_from_it(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"Draft.java": java_class("Draft", MEDIAN).encode("utf-16")}))
    found = results("Draft.java:7", "Slugs.java", "--root", "project")
    assert [matches[0]["path"] for matches in found.values()] == ["Stats.java", "Pages.java"]


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("Missing.java:3", "Missing.java is not a file"),
        (".", ". is not a file"),
        ("Stats.java:900", "has no method or type on line 900. The nearest is `median`: Stats.java:5"),
        ("notes.txt", "declares no type or method"),
        ("Binary.java", "Binary.java: not text"),
    ],
)
def test_a_bad_target_is_an_error_that_says_what_to_do(target, message, tmp_path):
    write_files(tmp_path / "project", {"notes.txt": "nothing here", "Binary.java": bytes(256)})
    result = similar(target)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
