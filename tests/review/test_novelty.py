"""Which members a change is answerable for."""

import pytest

from kindred_server.engine.engine import Engine
from kindred_server.engine.since import Baseline, new_findings
from tests.review.repository import CHUNK, DISTANCE, change, commit
from tests.support import MEDIAN, PAGE_KEY, SLUGIFY, java_class

PAIR = {"A.java": java_class("A", SLUGIFY), "B.java": java_class("B", PAGE_KEY)}
TWINS = {name + ".java": java_class(name, SLUGIFY, MEDIAN, DISTANCE) for name in "AB"}
GUARD = "if (title == null) { return null; }\n        StringBuilder slug ="


def body_of(method):
    return method[method.index("{") + 1 : method.rindex("}")]


def filled(method, source):
    """`method` with the body of `source`."""
    return method.replace(body_of(method), body_of(source))


@pytest.fixture
def new_after(tmp_path):
    def run(before, edits):
        change(commit(tmp_path, before), edits)
        engine = Engine(tmp_path)
        engine.workspace.refresh()
        findings = engine.findings()
        assert any(finding.is_warning for finding in findings)
        return sorted(member.short_symbol for member in Baseline(engine, "main").new_members(findings))

    return run


@pytest.mark.parametrize(
    "edits",
    [
        pytest.param({}, id="nothing"),
        pytest.param({"B.java": "// Moved down.\n\n" + java_class("B", MEDIAN, PAGE_KEY)}, id="moved lines"),
        pytest.param({"B.java": None, "web/B.java": java_class("B", PAGE_KEY, package="web")}, id="moved file"),
        pytest.param({"B.java": None, "Keys.java": java_class("Keys", PAGE_KEY)}, id="renamed file"),
        pytest.param({"B.java": java_class("B", PAGE_KEY.replace("pageKey", "anchor"))}, id="renamed method"),
        pytest.param({"B.java": java_class("B"), "A.java": java_class("A", SLUGIFY, PAGE_KEY)}, id="moved method"),
        pytest.param({"A.java": java_class("A", SLUGIFY.replace("StringBuilder slug =", GUARD))}, id="small edit"),
        pytest.param({"B.java": java_class("B", PAGE_KEY.replace("heading)", "heading, int n)"))}, id="parameter"),
        pytest.param({"B.java": PAIR["B.java"].replace("\n", "\r\n").encode("utf-16")}, id="encoding"),
        pytest.param(
            {"A.java": None, "B.java": None, "x/C.java": java_class("C", SLUGIFY.replace("slugify", "a"), PAGE_KEY)},
            id="both moved and renamed",
        ),
        pytest.param(
            {
                "A.java": java_class("A", filled(SLUGIFY, DISTANCE)),
                "B.java": java_class("B", filled(PAGE_KEY, DISTANCE)),
            },
            id="both rewritten",
        ),
    ],
)
def test_an_old_finding_stays_old(new_after, edits):
    assert new_after(PAIR, edits) == []


def test_a_new_member_of_an_old_group(new_after):
    assert new_after(PAIR, {"0.java": java_class("Zero", SLUGIFY)}) == ["Zero#slugify"]


def test_a_new_group_has_only_its_new_side_marked(new_after):
    assert new_after({"A.java": PAIR["A.java"]}, PAIR) == ["B#pageKey"]


def test_both_sides_may_be_new(new_after):
    assert new_after({"M.java": java_class("M", MEDIAN)}, PAIR) == ["A#slugify", "B#pageKey"]


def test_moved_code_is_inherited_once(new_after):
    edits = {"B.java": None, "C.java": java_class("C", PAGE_KEY.replace("pageKey", "anchor"))}
    assert new_after(PAIR, edits | {"D.java": java_class("D", PAGE_KEY)}) == ["C#anchor"]


def test_a_copy_is_new_though_its_original_is_edited(new_after):
    edited = java_class("A", SLUGIFY.replace("title.strip().toCharArray()", "Normalizer.plain(title).letters()"))
    assert new_after(PAIR, {"A.java": edited, "C.java": java_class("C", SLUGIFY)}) == ["C#slugify"]


def test_deleting_other_code_buys_no_copy(new_after):
    before = {"A.java": PAIR["A.java"], "B.java": java_class("B", MEDIAN, DISTANCE, CHUNK)}
    assert new_after(before, PAIR) == ["B#pageKey"]


@pytest.mark.parametrize("earlier", ["static String pageKey(String heading) { return null; }", filled(PAGE_KEY, CHUNK)])
def test_pasting_into_an_old_method_is_new(new_after, earlier):
    assert new_after(PAIR | {"B.java": java_class("B", earlier)}, PAIR) == ["B#pageKey"]


def test_extracting_old_lines_into_a_method_is_not_new(new_after):
    inline = f"void publish(String heading) {{ {body_of(DISTANCE)} {body_of(PAGE_KEY)} {body_of(CHUNK)} }}"
    extracted = inline.replace(body_of(PAGE_KEY), "pageKey(heading);")
    before = PAIR | {"B.java": java_class("B", inline)}
    assert new_after(before, {"B.java": java_class("B", extracted, PAGE_KEY)}) == []


def test_an_old_pair_stays_old_when_both_take_their_new_bodies_from_one_deleted_method(new_after):
    edits = {
        "A.java": java_class("A", filled(SLUGIFY, DISTANCE)),
        "B.java": java_class("B", filled(PAGE_KEY, DISTANCE)),
    }
    assert new_after(PAIR | {"D.java": java_class("D", DISTANCE)}, edits | {"D.java": None}) == []


def test_old_code_that_a_rule_no_longer_hides_is_not_new(new_after):
    assert new_after(PAIR | {"B.java": java_class("B", "@Deprecated", PAGE_KEY)}, PAIR) == []


def test_a_copied_class_is_new(new_after):
    assert new_after({"A.java": TWINS["A.java"]}, TWINS) == ["B"]


def test_a_renamed_twin_class_that_gains_code_of_its_own_is_not_new(new_after):
    own = "int size() { return sizes.length; }"
    assert new_after(TWINS, {"B.java": None, "C.java": java_class("C", own, SLUGIFY, MEDIAN, DISTANCE)}) == []


def test_a_finding_on_old_classes_does_not_hide_a_method_pasted_into_one(tmp_path):
    whole = (SLUGIFY, MEDIAN, DISTANCE, CHUNK)
    commit(tmp_path, TWINS | {"A.java": java_class("A", *whole)})
    engine = Engine(change(tmp_path, {"B.java": java_class("B", *whole)}))
    engine.workspace.refresh()
    new = Baseline(engine, "main").new_members(engine.findings())
    [finding] = new_findings(engine.findings(), new)
    assert [member.name for member in finding.members if member in new] == ["B"]
    assert finding.evidence[0].startswith("the change adds B#chunk (line ")


def test_it_follows_buffers_and_commits(tmp_path):
    engine = Engine(commit(tmp_path, {"A.java": PAIR["A.java"]}))
    baseline = Baseline(engine, "HEAD")
    engine.workspace.refresh()

    def new():
        return [member.path for member in baseline.new_members(engine.findings())]

    engine.workspace.set_buffers({"B.java": PAIR["B.java"]})
    assert new() == ["B.java"]
    assert not baseline.refresh()
    commit(tmp_path, PAIR)
    assert baseline.refresh()
    assert new() == []
    engine.workspace.set_buffers({"A.java": java_class("A", SLUGIFY, PAGE_KEY)})
    assert new() == ["A.java"]
    engine.workspace.set_buffers({"A.java": None})
    assert new() == []
