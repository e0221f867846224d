"""The repositories that `--since` meets."""

import os
import re

import pytest

from kindred_server.engine.engine import Engine
from kindred_server.engine.since import Baseline
from kindred_server.errors import KindredError
from kindred_server.system.git import Repository
from tests.review.repository import change, commit, git
from tests.support import MEDIAN, PAGE_KEY, SLUGIFY, java_class, write_files

A = {"A.java": java_class("A", SLUGIFY)}
B = {"B.java": java_class("B", PAGE_KEY)}
C = {"C.java": java_class("C", SLUGIFY)}


def new_paths(root, ref="main"):
    engine = Engine(root)
    engine.workspace.refresh()
    assert engine.findings()
    return sorted(member.path for member in Baseline(engine, ref).new_members(engine.findings()))


@pytest.fixture
def origin(tmp_path):
    """On a branch that added C, while main went on to delete B."""
    root = commit(tmp_path / "origin", A | B)
    git(root, "branch", "work")
    commit(root, {"B.java": None})
    git(root, "switch", "work")
    return commit(root, C)


def test_it_compares_with_the_merge_base_not_the_tip(origin):
    assert new_paths(origin) == ["C.java"]


def test_staged_and_untracked_files_count(origin):
    change(origin, {"D.java": java_class("D", SLUGIFY), "E.java": java_class("E", SLUGIFY)})
    git(origin, "add", "D.java")
    assert new_paths(origin, "HEAD") == ["D.java", "E.java"]


def test_what_a_merge_in_progress_brings_from_the_ref_is_old(origin):
    git(origin, "switch", "main")
    commit(origin, {"D.java": java_class("D", SLUGIFY)})
    git(origin, "switch", "work")
    git(origin, "merge", "--no-commit", "main")
    assert "D.java" not in new_paths(origin)


def test_before_the_first_commit_everything_is_new(tmp_path):
    git(change(tmp_path, A | B), "init")
    assert new_paths(tmp_path, "HEAD") == ["A.java", "B.java"]


def test_sha256_and_odd_names(tmp_path):
    git(tmp_path, "init", "--object-format=sha256", "--initial-branch=main")
    commit(tmp_path, {'-a b/é\t"\n.java': A["A.java"]} | B)
    assert new_paths(change(tmp_path, C)) == ["C.java"]


def test_a_root_below_the_top_in_a_hook(tmp_path, monkeypatch):
    change(tmp_path / "app", A | B)
    commit(tmp_path, {"other/C.java": C["C.java"]})
    change(tmp_path / "app", C)
    monkeypatch.setenv("GIT_DIR", str(tmp_path / ".git"))
    assert new_paths(tmp_path / "app") == ["C.java"]


def test_renaming_the_root_makes_nothing_new(tmp_path):
    change(tmp_path / "app", A | B)
    commit(tmp_path, {})
    assert new_paths((tmp_path / "app").rename(tmp_path / "server")) == []


def test_an_excluded_file_is_not_taken_for_moved(tmp_path):
    commit(tmp_path, A | {"vendor/B.java": B["B.java"], "kindred.toml": 'exclude = ["vendor/"]'})
    assert new_paths(change(tmp_path, B)) == ["B.java"]


def test_a_submodule_is_compared_with_the_commit_that_it_had(tmp_path):
    root = commit(tmp_path / "app", A)
    git(root, "submodule", "add", commit(tmp_path / "library", B), "library")
    commit(root, {})
    assert new_paths(root) == []
    commit(root / "library", C)
    assert new_paths(root) == ["library/C.java"]


@pytest.mark.parametrize("ref", ["nowhere", "", "--all", "-h", "main..work", "^main", "main:A.java", "a\0b"])
def test_an_unknown_ref_gets_a_remedy(origin, ref):
    with pytest.raises(KindredError, match=r"knows no commit.*git fetch"):
        new_paths(origin, ref)


@pytest.mark.parametrize("ref", ["origin/main", "HEAD~1"])
def test_a_shallow_clone_gets_a_remedy_that_works(origin, tmp_path, ref):
    git(tmp_path, "clone", "--depth=1", "--no-single-branch", origin.as_uri(), "clone")
    with pytest.raises(KindredError, match=r"shallow.*git fetch --unshallow"):
        new_paths(tmp_path / "clone", ref)
    git(tmp_path / "clone", "fetch", "--unshallow")
    assert new_paths(tmp_path / "clone", ref) == ["C.java"]


def test_a_partial_clone_is_never_fetched_into(origin, tmp_path):
    commit(origin, {"A.java": java_class("A", MEDIAN, SLUGIFY)})
    git(origin, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--filter=blob:none", "--config=protocol.file.allow=always", origin.as_uri(), "clone")
    with pytest.raises(KindredError, match=r"never fetches.*git fetch --refetch --no-filter"):
        new_paths(tmp_path / "clone", "origin/main")
    git(tmp_path / "clone", "fetch", "--refetch", "--no-filter")
    assert new_paths(tmp_path / "clone", "origin/main") == ["C.java"]


def test_no_program_that_the_repository_configures_is_run(origin, tmp_path):
    marker = tmp_path / "ran"
    git(origin, "submodule", "add", commit(tmp_path / "inner", {"I.java": ""}), "inner")
    git(origin / "inner", "config", "core.fsmonitor", f"touch '{marker}'; true")
    change(origin, {".gitattributes": "*.java filter=own diff=own\n", "A.java": java_class("A", MEDIAN, SLUGIFY)})
    for key in "core.fsmonitor core.pager filter.own.clean filter.own.smudge diff.external diff.own.textconv".split():
        git(origin, "config", key, f"touch '{marker}'; true")
    assert new_paths(origin) == ["C.java"]
    with pytest.raises(KindredError):
        new_paths(origin, ":A.java")
    assert Repository(origin).staged() == {origin / "inner", origin / ".gitmodules"}
    assert not marker.exists()
    git(origin, "diff")
    assert marker.exists()


def test_no_repository_and_no_git(tmp_path, monkeypatch):
    with pytest.raises(KindredError, match="in a git repository"):
        new_paths(change(tmp_path, A | B))
    write_files(tmp_path, {"git": "#!/bin/sh\necho > ran"}).joinpath("git").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f".{os.pathsep}")  # As on Windows, where the current folder comes first.
    with pytest.raises(KindredError, match="needs git"):
        new_paths(tmp_path)
    assert not (tmp_path / "ran").exists()


def test_a_root_typed_in_another_letter_case(tmp_path, monkeypatch):
    def as_on_macos(look):
        return lambda path, *rest, **options: look(re.sub("(?i)/webapp", "/webapp", str(path)), *rest, **options)

    change(tmp_path / "webapp", A | B)
    change(commit(tmp_path, {}) / "webapp", C)
    for name in ("stat", "lstat"):
        monkeypatch.setattr(os, name, as_on_macos(getattr(os, name)))
    assert new_paths(tmp_path / "WebApp") == ["C.java"]
    assert Engine(tmp_path).snapshot.name_of(tmp_path / "WEBAPP/C.java") == "webapp/C.java"
