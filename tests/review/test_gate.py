"""However a repository is laid out, a new copy does not pass `check --since`."""

import subprocess

import pytest
from click.testing import CliRunner

from kindred_server.cli.main import main
from kindred_server.system.decoding import MAX_FILE_BYTES
from tests.review.repository import CHUNK, change, commit, git
from tests.support import KINDRED, MEDIAN, SLUGIFY, java_class

COPY = java_class("B", SLUGIFY)


@pytest.fixture
def root(tmp_path, monkeypatch):
    """With one old finding."""
    sources = {"text/A.java": java_class("A", SLUGIFY), "web/Page.java": "class Page {}"}
    sources |= {f"stats/{name}.java": java_class(name, MEDIAN) for name in "MN"}
    monkeypatch.chdir(commit(tmp_path / "shop", sources))
    return tmp_path / "shop"


def check(*arguments):
    return CliRunner().invoke(main, ["check", "--no-libraries", *arguments])


def gate(*arguments, since="HEAD"):
    return check("--since", since, *arguments)


def stops_the_copy(result):
    return result.exit_code == 1 and "B#slugify  (new)" in result.stdout and "median" not in result.stdout


def is_error(result, *words):
    return (result.exit_code, result.stdout) == (2, "") and all(word in result.stderr for word in words)


def test_a_tracked_file_is_never_ignored(root):
    change(root, {".gitignore": "build/", "web/build/B.java": COPY})
    assert gate().exit_code == 0
    git(root, "add", "--force", "web/build/B.java")
    assert all(stops_the_copy(gate(*paths)) for paths in ([], ["web/build"], ["web/build/B.java"]))


def test_nor_is_one_that_a_submodule_tracks(root):
    git(root, "submodule", "add", commit(root.parent / "library", {".gitignore": "build/"}), "library")
    change(commit(root, {}), {"library/build/B.java": COPY})
    git(root / "library", "add", "--force", "build")
    assert stops_the_copy(gate())


def test_a_tracked_name_leads_nowhere_outside(root):
    (root / "text").rename(root.parent / "text")
    (root / "text").symlink_to("../text")
    assert "Skipped text/A.java: a link that leads outside" in check().stdout


def test_a_folder_is_a_filter_on_its_repository(root, monkeypatch):
    change(root, {"web/B.java": COPY})
    assert stops_the_copy(gate("web")) and gate("text").exit_code == 0
    assert "Only part" not in gate().stdout + gate(".").stdout
    assert "Only part of the repository was read: web." in gate("--root", "web").stdout
    monkeypatch.chdir("web")
    assert stops_the_copy(gate())
    assert "Only part of the workspace is reported on: 2 files" in gate().stdout
    assert "median" not in check().stdout


def test_a_project_in_an_ignored_folder_is_its_own_workspace(root):
    change(root, {".gitignore": "scratch/", "scratch/B.java": COPY})
    assert "No findings in 1 file." in check("scratch").stdout


def test_a_nested_settings_file_hides_no_original_from_the_hook(root):
    change(commit(root, {"web/kindred.toml": ""}), {"web/B.java": COPY})
    result = gate("web/B.java")
    assert stops_the_copy(result) and "only the root's settings count: web/kindred.toml" in result.stdout


def test_a_nested_settings_file_that_has_all_the_java_counts(tmp_path, monkeypatch):
    monkeypatch.chdir(commit(tmp_path, {"app/kindred.toml": 'exclude = ["B.java"]', "app/A.java": COPY}))
    change(tmp_path, {"app/B.java": COPY})
    assert gate("app/B.java").exit_code == 0


def test_the_hook_checks_what_pre_commit_was_asked_to(root, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT", "1")
    (root / "stats/M.java").chmod(0o755)
    git(root, "add", "stats")
    assert gate("stats/M.java").exit_code == 0
    commit(root, {"web/B.java": COPY})
    all_files = gate(*git(root, "ls-files").split())
    assert all_files.exit_code == 1 and "B#slugify" in all_files.stdout and "M#median" in all_files.stdout
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD~1")
    assert stops_the_copy(gate("web/B.java", "stats/M.java"))


def test_commit_all_is_no_run_on_all_files(root):
    hook = f"#!/bin/sh\nPRE_COMMIT=1 exec '{KINDRED[0]}' -m kindred_server check --since HEAD stats/M.java\n"
    change(root, {".git/hooks/pre-commit": hook, "stats/M.java": "\n" + java_class("M", MEDIAN)})
    (root / ".git/hooks/pre-commit").chmod(0o755)
    git(root, "commit", "--all", "--message=Edit")
    change(root, {"stats/M.java": java_class("M", MEDIAN, SLUGIFY)})
    with pytest.raises(subprocess.CalledProcessError):
        git(root, "commit", "--all", "--message=Copy")


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_an_original_outside_a_sparse_checkout_is_read_from_git(root, index):
    git(commit(root, {"text/Binary.java": b"\0" * 9}), "sparse-checkout", "set", index, "web")
    assert gate().exit_code == 0
    change(root, {"web/B.java": COPY})
    assert stops_the_copy(gate()) and "text/A.java:5" in gate("--format", "html").stdout
    assert "the sparse checkout lacks 4 Java files" in check().stdout


def test_a_file_outside_the_root_and_the_sparse_checkout_has_not_moved(root):
    commit(root, {"text/B.java": COPY, "web/C.java": java_class("C", SLUGIFY)})
    git(root, "sparse-checkout", "set", "web")
    change(root, {"web/B.java": COPY})
    assert stops_the_copy(gate("--root", "web"))


def test_a_submodule_that_is_not_checked_out_may_hold_the_original(root):
    git(root, "submodule", "add", commit(root.parent / "library", {"L.java": java_class("L", CHUNK)}), "library")
    git(commit(root, {}), "submodule", "deinit", "library")
    assert gate().exit_code == 0 and "Skipped library: a submodule that is not checked out" in gate().stdout
    change(root, {"web/B.java": java_class("B", CHUNK)})
    assert is_error(gate(), "library", "git submodule update --init", "`exclude`")
    change(root, {"kindred.toml": 'exclude = ["library/"]'})
    assert gate().exit_code == 0
    git(change(root, {"kindred.toml": None}), "submodule", "update", "--init")
    assert "B#chunk  (new)" in gate().stdout


@pytest.mark.parametrize("ref", ["main", "main~0"])
def test_a_name_that_is_a_branch_and_a_tag_is_refused(root, ref):
    git(root, "config", "core.warnAmbiguousRefs", "false")
    git(root, "switch", "--create", "work")
    git(commit(root, {"web/B.java": COPY}), "tag", "main")
    assert is_error(gate(since=ref), "refs/heads/main, refs/tags/main")
    assert stops_the_copy(gate(since="refs/heads/main"))


SKIPPED = {
    "large": lambda: COPY + " " * MAX_FILE_BYTES,
    "wide": lambda: COPY.encode("utf-16-le"),
    "deep": lambda: COPY + "class A {" * 300,
    "Shift-JIS": lambda: java_class("B", 'String T = "一覧表";', SLUGIFY).encode("shift_jis"),
}


@pytest.mark.parametrize("content", SKIPPED.values(), ids=SKIPPED)
def test_a_skipped_file_is_an_error_only_if_it_changed(root, content):
    change(root, {"web/B.java": content()})
    assert is_error(gate(), "Cannot check web/B.java") and is_error(gate("web"))
    assert gate("text").exit_code == 0
    commit(root, {})
    assert gate().exit_code == 0 and "Skipped web/B.java" in gate().stdout
    change(root, {"web/B.java": (root / "web/B.java").read_bytes() + b"  "})
    assert is_error(gate())


def test_an_editors_lock_link_is_no_change(root):
    (root / "text/.#A.java").symlink_to("someone@host.1234")
    assert gate().exit_code == 0


@pytest.mark.parametrize(
    ("before", "note"),
    [
        ("@Deprecated", "Changed, and left out wholly or in part: web/B.java (deprecated declaration)."),
        ("/** This class is generated by jOOQ. */", "web/B.java (generated file)."),
        ("class Old { /* ", "Syntax errors may hide code in: web/B.java."),
    ],
)
def test_a_changed_file_whose_copy_is_out_of_sight_is_named(root, before, note):
    commit(root, {"web/Older.java": "@Deprecated class Older {}"})
    change(root, {"web/B.java": COPY.replace("public class", f"{before}\npublic class")})
    assert note in gate().stdout and "Older" not in gate().stdout


def test_a_copy_pasted_behind_a_link_is_new(root):
    (root / "web/B.java").symlink_to("B.txt")
    commit(root, {"web/B.txt": java_class("B")})
    change(root, {"web/B.txt": COPY})
    assert stops_the_copy(gate())
    assert commit(root, {}) and gate().exit_code == 0


@pytest.mark.parametrize("path", ["src/test/resources/Sample.java", "src/generated/Sample.java"])
def test_a_skipped_file_that_no_finding_could_hold_is_no_error(root, path):
    change(root, {path: b" " * (MAX_FILE_BYTES + 1)})
    assert gate().exit_code == 0 and f"Skipped {path}" in gate().stdout


def test_a_byte_order_mark_is_no_change_that_needs_a_submodule(root):
    git(root, "submodule", "add", commit(root.parent / "library", {"a.txt": ""}), "library")
    commit(root, {"web/Marked.java": "\ufeffclass Marked {}"})
    git(root, "submodule", "deinit", "library")
    assert gate().exit_code == 0


def test_members_elsewhere_are_shown_from_the_current_folder(root, monkeypatch):
    change(root, {"web/B.java": COPY})
    monkeypatch.chdir("web")
    assert "  ../text/A.java:" in gate().stdout
