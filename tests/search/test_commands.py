import csv
import io
import json

import pytest
from click.testing import CliRunner

from kindred_server.cli.main import main
from tests.support import MEDIAN, SLUGIFY, java_class, run_json, write_files

SLUGS = "# Page slugs\nA title becomes a slug of letters, digits and dashes.\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "src/Stats.java": java_class("Stats", MEDIAN),
        "src/Slugs.java": java_class("Slugs", SLUGIFY),
        "docs/UC10.md": SLUGS,
        "docs/UC2.txt": "Median\r\nSort the samples and take the middle one.".encode("utf-16"),
        "docs/later/refunds.md": "Refund a customer's payment\nThe clerk books a credit note of any length.",
        "docs/later/empty.md": "",
        "docs/.hidden/notes.md": SLUGS,
        "docs/logo.png": bytes(100),
    }
    return write_files(tmp_path, files)


def run(*arguments, status=0):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == status, result.output
    return result


def test_search_ranks_methods_in_a_real_process(project):
    [result] = run_json("search", "middle of", "sorted samples", "--no-libraries", cwd=project)["results"]
    [match] = result["matches"]
    assert result["query"] == "middle of sorted samples"
    assert (match["symbol"], match["path"], match["line"]) == ("shop.Stats#median", "src/Stats.java", 5)


def test_search_shows_the_words_that_match_and_those_that_do_not():
    result = run("search", "slug", "zebra", "--unit", "class", "--no-libraries")
    assert "Slugs.java:3  Slugs\n        matches slug\n" in result.stdout
    assert "Not in the workspace's code: zebra." in result.stderr


def test_search_without_a_known_word_is_an_error():
    assert "any word of the query" in run("search", "zebra", "--no-libraries", status=2).stderr


def test_trace_ranks_classes_for_each_file_of_a_folder():
    result = run("trace", "docs", "docs/UC10.md", "--format", "json", "--top", "1")
    report = json.loads(result.stdout)
    links = [(entry["query"], [match["symbol"] for match in entry["matches"]]) for entry in report["results"]]
    assert links[:3] == [
        ("docs/UC2.txt", ["shop.Stats"]),
        ("docs/UC10.md", ["shop.Slugs"]),
        ("docs/later/empty.md", []),
    ]
    assert report["untraced"] == ["docs/later/empty.md", "docs/later/refunds.md"]
    assert "Skipped docs/logo.png: not text" in result.stderr


def test_trace_ends_with_the_documents_that_have_no_plausible_code():
    assert run("trace", "docs").stdout.splitlines()[-3:] == [
        "No plausible code for 2 of 4 documents:",
        "  docs/later/empty.md: the code has none of its words",
        "  docs/later/refunds.md: its matches are all weak",
    ]


@pytest.mark.parametrize("name", ["=SUM(A1,1).md", "+1.md", "-1.md", "@x.md", " =1.md"])
def test_a_csv_cell_is_never_a_formula(project, name):
    write_files(project, {name: SLUGS})
    text = run("trace", "--format", "csv", "--unit", "method", "--", name, "docs/later/empty.md").stdout
    rows = [(row["document"], row["plausible"], row["symbol"]) for row in csv.DictReader(io.StringIO(text))]
    assert rows == [("'" + name, "yes", "shop.Slugs#slugify"), ("docs/later/empty.md", "no", "")]


def test_the_output_is_never_read_as_a_document_nor_written_over_one(project):
    written = []
    for _ in range(2):
        run("trace", "docs", "--format", "csv", "--output", "docs/links.csv")
        written.append((project / "docs/links.csv").read_text())
    assert written[0] == written[1]
    assert "would overwrite" in run("trace", "docs/UC10.md", "--output", "docs/UC10.md", status=2).stderr
    assert (project / "docs/UC10.md").read_text() == SLUGS


@pytest.mark.parametrize(("path", "message"), [("spec.pdf", "not plain text"), ("bare", "No document in bare")])
def test_what_is_no_document_is_refused(project, path, message):
    write_files(project, {"spec.pdf": "%PDF-1.7", "bare/.keep": ""})
    assert message in run("trace", path, status=2).stderr
