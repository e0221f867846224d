import os
import pty
import re
import subprocess

import pytest

from tests.matching.checking import detect
from tests.support import KINDRED, MEDIAN, PAGE_KEY, REPOSITORY, SLUGIFY, java_class, run_json, run_kindred, write_files

FILES = {"src/A.java": java_class("A", SLUGIFY), "src/B.java": java_class("B", PAGE_KEY)}
EXAMPLE = REPOSITORY / "examples/library-desk"


def test_text_has_clickable_places_and_a_summary(tmp_path):
    result = run_kindred("check", cwd=write_files(tmp_path, FILES))
    assert (result.returncode, result.stderr) == (1, "")
    assert "  src/A.java:5  A#slugify\n  src/B.java:5  B#pageKey\n" in result.stdout
    assert result.stdout.endswith("1 finding in 2 files, 16 lines to save.\n")


def test_json_has_the_documented_keys(tmp_path):
    report = run_json("check", write_files(tmp_path, FILES | {"Bad.java": b"\0" * 9}))
    assert (report["files"], [entry["path"] for entry in report["skipped"]]) == (2, ["Bad.java"])
    (finding,) = report["findings"]
    assert {"id", "kind", "confidence", "evidence"} <= finding.keys()
    expected = {"path": "src/A.java", "name": "slugify", "symbol": "shop.A#slugify", "line": 5, "end_line": 20}
    assert finding["members"][0].items() >= (expected | {"library": None}).items()


def test_a_clean_workspace_exits_with_zero(tmp_path):
    result = run_kindred("check", write_files(tmp_path, FILES | {"src/B.java": java_class("B", MEDIAN)}))
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "No findings in 2 files.")


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, ["missing"], "does not exist"),
        ({"notes.txt": ""}, [], "No Java source in"),
        (FILES | {"kindred.toml": "exclued = []"}, [], "Did you mean `exclude`?"),
        (FILES, ["--output", "missing/report.txt"], "Cannot write"),
    ],
)
def test_an_error_is_no_clean_bill(files, arguments, message, tmp_path):
    result = run_kindred("check", *arguments, cwd=write_files(tmp_path, files))
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_example_has_what_its_readme_says_whatever_the_cache_or_hash_seed():
    runs = [
        run_kindred("check", EXAMPLE, "--min-confidence", "0.4", *extra, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed, extra in (("1", []), ("2", []), ("3", ["--no-cache"]))
    ]
    assert runs[0].stdout == runs[1].stdout == runs[2].stdout
    planted = re.findall(r"^\| `([\w#]+)` \| `([\w#]+)`", (EXAMPLE / "README.md").read_text("utf-8"), re.MULTILINE)
    groups = [re.findall(r"java:\d+  (\S+)", block) for block in runs[0].stdout.split("\n\n")[:-1]]
    assert sorted(map(sorted, groups)) == sorted(map(sorted, planted))


def test_hints_are_counted_but_not_listed_by_default():
    output = run_kindred("check", EXAMPLE).stdout
    assert "hint:" not in output
    assert "1 less certain (see them with --min-confidence 0.4)" in output


def test_a_terminal_gets_our_colours_and_none_of_the_workspaces_escape_codes(tmp_path):
    write_files(tmp_path, {"A.java": FILES["src/A.java"], "\x1b]0;title\x07.java": FILES["src/B.java"]})
    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    subprocess.run([*KINDRED, "check"], cwd=tmp_path, stdout=theirs, env=environment, check=False)
    output = os.read(ours, 1 << 16).decode()
    assert "\x1b[33m" in output
    assert "\\x1b]0;title\\x07.java:5" in output
    assert "\x1b]" not in output


def test_the_manuals_java_gives_the_findings_that_it_describes():
    text = (REPOSITORY / "docs/findings.md").read_text("utf-8")
    for kind in ("copy", "reimplementation"):
        before = re.search(rf"## `{kind}`.*?```java\n(.*?)```", text, re.DOTALL)[1]
        (finding,) = detect({f"F{number}.java": part for number, part in enumerate(re.split(r"\n(?=class)", before))})
        assert (finding.kind, finding.is_warning) == (kind, True)
