"""What an entry under `[[dismissed]]` covers."""

import json
import shutil

import pytest
from click.testing import CliRunner

from kindred_server.cli.main import main
from kindred_server.engine.dismissals import names_for
from kindred_server.engine.engine import Engine
from kindred_server.settings.editing import dismiss
from tests.review.repository import change, commit
from tests.support import PAGE_KEY, REPOSITORY, SLUGIFY, java_class

A, B = java_class("A", SLUGIFY), java_class("B", PAGE_KEY)


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(commit(tmp_path, {"core/src/A.java": A, "web/src/B.java": B}))
    return tmp_path


def check(*arguments):
    return CliRunner().invoke(main, ["check", "--no-libraries", *arguments])


def with_entry(root, *names):
    return change(root, {"kindred.toml": f"[[dismissed]]\nmembers = {json.dumps(names)}"})


def dismiss_the_finding(root):
    engine = Engine(root)
    engine.workspace.refresh()
    [finding] = engine.findings()
    dismiss(root, names_for(finding))


def test_the_dismissal_of_a_file_in_format_1_works(root):
    isbn = java_class("Isbn", SLUGIFY.replace("slugify", "isValid"), package="com.shop")
    form = java_class("DonationForm", PAGE_KEY.replace("pageKey", "barcodeOk"), package="com.shop")
    assert check("--root", str(change(root, {"core/src/A.java": isbn, "web/src/B.java": form}))).exit_code == 1
    shutil.copy(REPOSITORY / "tests/settings/kindred-1.toml", root / "kindred.toml")
    assert check().exit_code == check("--since", "HEAD").exit_code == 0


@pytest.mark.parametrize("name", ["shop.B#pageKey", "B#pageKey", "web:B#pageKey", "web/src/B.java:shop.B#pageKey"])
def test_spellings_of_a_member(root, name):
    with_entry(root, "A#slugify", name)
    result = check()
    assert result.exit_code == 0 and "matches nothing" not in result.stdout


@pytest.mark.parametrize("name", ["hop.B#pageKey", "pageKey", "we:B#pageKey", "core:shop.B#pageKey"])
def test_an_entry_that_matches_nothing_is_named(root, name):
    with_entry(root, "A#slugify", name)
    result = check()
    assert result.exit_code == 1 and f"matches nothing: A#slugify, {name}." in result.stdout


def test_a_name_covers_old_namesakes_but_no_new_one(root):
    commit(with_entry(root, "shop.A#slugify", "shop.B#pageKey"), {})
    change(root, {"batch/src/B.java": B})
    result = check("--since", "HEAD")
    assert result.exit_code == 1 and "batch/src/B.java:5  B#pageKey  (new)" in result.stdout
    commit(root, {})
    assert check().exit_code == 0 and "`shop.B#pageKey` is the name of several" in check().stdout
    change(root, {"batch/src/B.java": None, "jobs/src/B.java": B})
    assert check("--since", "HEAD").exit_code == 0


def test_a_name_that_check_prints_twice_may_be_listed_twice(root):
    change(with_entry(root, "A#slugify", "B#pageKey", "B#pageKey"), {"B.java": B.replace("shop", "batch")})
    assert check("--since", "HEAD").exit_code == 0


@pytest.mark.parametrize("twin", ["batch/src/B.java", "web/src/old/B.java", "B.java"])
def test_what_the_editor_writes_covers_just_those_members(root, twin):
    dismiss_the_finding(root)
    assert check().exit_code == 0
    dismiss_the_finding(change(root, {"cli/src/B.java": B, twin: B}))
    assert check("--since", "HEAD").exit_code == 0
    change(root, {"jobs/src/B.java": B})
    assert check().exit_code == 1


def test_an_entry_whose_finding_has_grown_is_not_called_unused(root):
    change(with_entry(root, "A#slugify", "B#pageKey"), {"C.java": java_class("C", SLUGIFY)})
    result = check()
    assert result.exit_code == 1 and "has gained a member" in result.stdout and "matches nothing" not in result.stdout
