"""`kindred explain`, and the closest existing code under `--since`."""

import json

import pytest
from click.testing import CliRunner

from kindred_analysis.matching.links import shipped_experts
from kindred_server.cli.main import main
from kindred_server.reports.signal_names import phrases_of
from tests.review.repository import CHUNK, DISTANCE, change, commit
from tests.rewrites import LATE, LOOSER, OVERDUE, SHOP, variant
from tests.support import MEDIAN, PAGE_KEY, SLUGIFY, java_class


@pytest.fixture
def root(tmp_path, monkeypatch):
    sources = SHOP | {
        "Reminders.java": java_class("Reminders", LATE),
        "Text.java": java_class("Text", SLUGIFY, SLUGIFY.replace("String title", "Title title")),
        "Stats.java": java_class("Stats", MEDIAN),
        "Old.java": java_class("Old", "@Deprecated", PAGE_KEY),
        "vendor/Theirs.java": java_class("Theirs", MEDIAN),
        "kindred.toml": 'exclude = ["vendor/"]\n',
    }
    monkeypatch.chdir(commit(tmp_path / "shop", sources))
    return tmp_path / "shop"


def run(*arguments, status=0):
    result = CliRunner().invoke(main, [*arguments, "--no-libraries"])
    assert result.exit_code == status, result.output
    return result.output


@pytest.mark.parametrize(
    ("places", "answer"),
    [
        ("Reminders.java:6", "`lateItems` is in a warning (reimplementation, confidence 0."),
        ("Reminders.java:6 Loans.java:7", "`lateItems` and `overdueLoans` are in a warning"),
        ("Old.java:6", "in no finding: the rule `deprecated` covers `pageKey`"),
        ("Text.java:6 Text.java:24", "in no finding together: the rule `overload` applies"),
        ("Text.java:6 Old.java:6", "the rule `deprecated` covers `pageKey`"),
        ("Stats.java:6", "in no finding: the search finds no candidate"),
        ("Stats.java:6 Text.java:6", "they give different kinds of result"),
        ("Stats.java", "`Stats` has too few methods"),
        ("Stats.java Text.java:6", "one is a type and the other a method"),
        ("vendor/Theirs.java:6", "`median` is not in the workspace"),
    ],
)
def test_the_first_line_is_the_answer(root, places, answer):
    assert answer in run("explain", *places.split()).splitlines()[0]


def test_signals_and_candidates_are_those_behind_the_finding(root):
    [finding] = json.loads(run("check", "--format", "json", status=1))["findings"]
    explained = json.loads(run("explain", "Reminders.java:6", "--format", "json"))
    assert explained["declarations"][0]["findings"] == [finding | {"dismissed": False}]
    nearest = explained["candidates"][0]
    assert (nearest["name"], nearest["confidence"]) == ("overdueLoans", finding["confidence"])
    assert "they stand out from their neighbours" in nearest["for"]
    assert nearest["signals"]["same_parameters"] == 1


def test_a_dismissal_and_a_rule_that_is_switched_off_show(root):
    settings = 'disabled-rules = ["deprecated"]\n[[dismissed]]\nmembers = ["Reminders#lateItems", "Loans#overdueLoans"]'
    change(root, {"kindred.toml": settings})
    assert "which kindred.toml dismisses" in run("explain", "Reminders.java:6").splitlines()[0]
    assert run("explain", "Old.java:6").startswith("`pageKey` is in a warning (copy")
    change(root, {"kindred.toml": 'disabled-rules = ["deprecate"]'})
    assert "disabled-rules" in run("explain", "Old.java:6", status=2)


def test_one_declaration_twice_is_an_error(root):
    assert "Name two declarations" in run("explain", "Stats.java:6", "Stats.java:7", status=2)


def test_every_weighted_signal_has_words():
    signals = {name for panel in shipped_experts().values() for expert in panel.values() for name in expert.weights}
    assert len(signals) > 40
    assert all(len(set(phrases_of(signal))) == 2 for signal in signals)


def test_a_new_method_is_shown_the_closest_existing_code_and_fails_nothing(root):
    commit(root, {"Reminders.java": None})
    change(root, {"Mail.java": java_class("Mail", LOOSER)})
    assert "Loans#overdueLoans" in run("check", "--since", "HEAD")
    report = json.loads(run("check", "--since", "HEAD", "--format", "json"))
    assert [(row["method"]["name"], row["existing"]["name"]) for row in report["closest"]] == [
        ("lateItems", "overdueLoans")
    ]
    assert json.loads(run("check", "Stats.java", "--since", "HEAD", "--format", "json"))["closest"] == []
    commit(root, {})
    change(root, {"Mail.java": None, "Post.java": java_class("Post", LOOSER)})
    assert json.loads(run("check", "--since", "HEAD", "--format", "json"))["closest"] == []


def test_the_gate_fails_on_a_new_rewrite_and_not_on_an_old_one(root):
    change(root, {"Reminders.java": java_class("Reminders", LATE.replace("now", "day"))})
    run("check", "--since", "HEAD")
    commit(root, {"Reminders.java": None})
    change(root, {"Mail.java": java_class("Mail", LATE)})
    report = json.loads(run("check", "--since", "HEAD", "--format", "json", status=1))
    assert [member["name"] for member in report["findings"][0]["members"] if member["new"]] == ["lateItems"]
    assert report["closest"] == []


def test_a_paste_over_a_method_that_only_looked_alike_is_new(root):
    commit(root, {f"V{number}.java": java_class(f"V{number}", variant(number)) for number in range(14)})
    assert run("explain", "Reminders.java:6").startswith("`lateItems` is in no finding")
    change(root, {"Reminders.java": java_class("Reminders", OVERDUE.replace("overdueLoans", "lateItems"))})
    assert "Reminders#lateItems  (new)" in run("check", "--since", "HEAD", status=1)


@pytest.mark.parametrize("modifier", ["", "@Deprecated"])
def test_reworking_an_old_rewrite_is_not_new_under_any_rules(root, modifier):
    commit(
        root, {"kindred.toml": 'disabled-rules = ["deprecated"]', "Loans.java": java_class("Loans", modifier, OVERDUE)}
    )
    change(root, {"Reminders.java": java_class("Reminders", OVERDUE.replace("overdueLoans", "lateItems"))})
    assert "Reminders#lateItems" in run("check", status=1)
    run("check", "--since", "HEAD")


def test_methods_of_a_copied_class_are_not_said_to_match_one_another(root):
    tiny = "    int one() { return 1; }\n"
    change(root, {f"{name}.java": java_class(name, tiny, CHUNK, DISTANCE) for name in "AB"})
    assert "in no finding together" in run("explain", "B.java:7", "B.java:20").splitlines()[0]
    assert "in no finding together" in run("explain", "A.java:7", "B.java:20").splitlines()[0]
    assert "inside code that is in a warning" in run("explain", "A.java:7", "B.java:7").splitlines()[0]
    assert "the rule `too-small` covers `one`" in run("explain", "B.java:4").splitlines()[0]
    change(root, {"kindred.toml": 'disabled-rules = ["too-small"]'})
    assert "too-small" not in run("explain", "B.java:4")


def test_a_rewrite_in_a_group_of_copies_is_not_called_a_copy(root):
    change(root, {"Twin.java": java_class("Twin", OVERDUE)})
    assert "3 methods do the same job" in run("check", status=1)
