import pytest

from kindred_analysis.matching import judging, pair_graph, shortlists
from kindred_analysis.matching.advice import advise
from kindred_analysis.matching.grouping import gather
from kindred_analysis.matching.links import Link
from kindred_analysis.semantics.reading import read_file
from tests.matching.checking import check, detect, groups, marked
from tests.support import MEDIAN, PAGE_KEY, REPOSITORY, SLUGIFY, java_class


def test_a_renamed_copy_is_a_warning_with_evidence():
    (finding,) = check(java_class("A", marked(SLUGIFY), MEDIAN), java_class("B", marked(PAGE_KEY)))
    assert finding.kind == "copy"
    assert "isLetterOrDigit" in " ".join(finding.evidence)
    assert finding.saving == 16


def test_a_copy_within_one_file_is_found():
    check(java_class("A", marked(SLUGIFY), marked(PAGE_KEY)))


def test_an_edited_copy_is_found():
    edited = PAGE_KEY.replace(
        "        boolean", '        if (heading == null) return "";\n        log.debug("key");\n        boolean'
    )
    check(java_class("A", marked(SLUGIFY)), java_class("B", marked(edited.replace("'-'", "'_'"))))


def test_an_independent_implementation_is_a_warning():
    names = ("util/Geo.java", "loans/HomeDelivery.java")
    folder = REPOSITORY / "examples/library-desk/src/main/java/com/example/desk"
    (finding,) = detect({name: (folder / name).read_text("utf-8") for name in names})
    assert (finding.kind, finding.is_warning) == ("reimplementation", True)
    assert "6371" in " ".join(finding.evidence)


def test_matching_classes_hide_their_methods():
    check(*(marked(java_class(name, SLUGIFY, MEDIAN)) for name in "AB"))


def test_a_third_copy_of_one_method_is_still_reported_beside_matching_classes():
    sources = {"A.java": java_class("A", SLUGIFY, MEDIAN), "B.java": java_class("B", SLUGIFY, MEDIAN)}
    assert groups(sources | {"C.java": java_class("C", PAGE_KEY)}) == [["A", "B"], ["A#slugify", "C#pageKey"]]


def test_confidence_does_not_depend_on_the_rest_of_the_workspace():
    pair = {"A.java": java_class("A", SLUGIFY), "B.java": java_class("B", PAGE_KEY.replace("strip", "trim"))}
    crowd = {f"M{n}.java": java_class(f"M{n}", MEDIAN) for n in range(50)}
    assert detect(pair)[0] in detect(pair | crowd)


def edited_copy(number):
    """No two are the same, and all are copies."""
    extra = f"slug.append(suffix{number}({number}));" + "slug.reverse();" * (number % 3)
    return java_class(f"C{number}", SLUGIFY.replace("return", f"{extra} return"))


@pytest.mark.parametrize("source", [edited_copy, lambda number: java_class(f"C{number}", SLUGIFY)])
def test_many_copies_make_one_group_and_few_pairs_are_judged(source, monkeypatch):
    judged = []

    def counting(subject, ours, theirs, left, *others):
        judged.append(len(left))
        return judging.judge(subject, ours, theirs, left, *others)

    monkeypatch.setattr(pair_graph, "judge", counting)
    (finding,) = detect({f"C{n}.java": source(n) for n in range(400)})
    assert len(finding.members) == 400
    assert sum(judged) <= 400 * shortlists.WIDTH


def test_a_crowd_of_quiet_siblings_does_not_hide_their_original():
    sibling = " implements Statistic { @Override" + MEDIAN.replace("static ", "") + "}"
    sources = {f"S{n}.java": f"class S{n}{sibling}" for n in range(100)}
    assert detect(sources) == []
    (finding,) = detect(sources | {"Stats.java": java_class("Stats", MEDIAN)})
    assert len(finding.members) == 101


@pytest.mark.parametrize("outsiders", [1, 40])
def test_copies_that_may_not_be_matched_take_no_member_from_a_group(outsiders):
    sources = {f"server/S{n}.java": java_class(f"S{n}", SLUGIFY) for n in range(40)}
    sources |= {f"client/C{n}.java": java_class(f"C{n}", SLUGIFY) for n in range(outsiders)}
    sizes = [len(finding.members) for finding in detect(sources, independent=[["client", "server"]])]
    assert sizes == ([40] if outsiders == 1 else [40, 40])


def test_methods_of_anonymous_classes_and_enum_constants_are_matched():
    inner = SLUGIFY.replace("static ", "")
    (finding,) = detect(
        {
            "A.java": java_class("A", f"Object namer = new Object() {{ {inner} }};"),
            "Mode.java": f"enum Mode {{ PLAIN {{ {PAGE_KEY.replace('static ', '')} }} }}",
        }
    )
    assert [member.symbol for member in finding.members] == ["shop.A$namer$Object#slugify", "Mode$PLAIN#pageKey"]
    assert advise(finding, finding.members[0]).obstacle == "is in an anonymous class"


def test_what_two_copies_hold_is_not_reported_again():
    method = f"Object namer() {{ return new Object() {{ {SLUGIFY.replace('static ', '')} }}; }}"
    assert groups({f"{name}.java": java_class(name, method) for name in "AB"}) == [["A#namer", "B#namer"]]


def anonymous(method):
    return (
        f"new Function<>() {{ {method.replace('static ', '').replace('slugify', 'apply').replace('median', 'apply')} }}"
    )


def test_each_anonymous_class_has_a_symbol_of_its_own():
    slug, median = anonymous(SLUGIFY), anonymous(MEDIAN)
    source = java_class("A", f"Object one = {slug}, two = {median};", f"void fill() {{ add({slug}, {median}); }}")
    symbols = [unit.symbol for unit in read_file("A.java", source).units if unit.name == "apply"]
    assert symbols == [
        f"shop.A${name}#apply" for name in ("one$Function", "two$Function", "fill$Function", "fill$Function$2")
    ]


def test_the_twin_is_named_and_not_the_method_around_it():
    sources = {
        "A.java": java_class("A", SLUGIFY),
        "B.java": java_class("B", f"void fill() {{ add({anonymous(SLUGIFY)}); }}"),
    }
    assert groups(sources) == [["A#slugify", "B$fill$Function#apply"]]


def test_a_constant_of_another_class_does_not_stand_in():
    using = SLUGIFY.replace("'-'", "GAP").replace("> 0", "> LEAST")
    own = 'static final String GAP = "_-"; static final int LEAST = 77;'
    inner = 'static class Inner { static final String GAP = "|"; static final int LEAST = 4096; }'
    found = [
        detect({"A.java": java_class("A", own, using), "B.java": java_class("B", own, using, more)})
        for more in ("", inner)
    ]
    assert found[0] == found[1] != []


def test_matches_are_not_chained():
    a, b, c, d, e = ((name, 0) for name in "abcde")
    links = {place: {} for place in (a, b, c, d, e)}
    for one, other in ((a, b), (b, c), (c, d), (d, e)):
        links[one][other] = links[other][one] = Link(0.9, 1, 50, 5)
    assert [group.unit_ids for group in gather(links)] == [[b, a, c], [d, e]]


def test_independent_modules_are_not_compared():
    sources = {f"{name}/src/{name}.java": java_class(name, SLUGIFY) for name in "AB"}
    assert groups(sources, independent=[["A", "C"]]) == [["A#slugify", "B#slugify"]]
    assert groups(sources, independent=[["A", "B/"]]) == []


def test_advice_points_first_to_what_can_be_called():
    hidden = SLUGIFY.replace("public", "private")
    (finding,) = detect(
        {
            "a/src/A.java": java_class("A", hidden),
            "a/src/B.java": java_class("B", hidden),
            "a/src/C.java": java_class("C", SLUGIFY),
            "d/src/D.java": java_class("D", SLUGIFY),
        }
    )
    advice = {member.short_symbol[0]: advise(finding, member) for member in finding.members}
    assert (advice["A"].others[0].short_symbol, advice["A"].obstacle) == ("C#slugify", None)
    assert (advice["C"].obstacle, advice["D"].obstacle) == ("is private", "is in another module")
