from kindred_analysis.matching import graph, judging
from kindred_analysis.matching.grouping import gather
from kindred_analysis.matching.judging import Link
from kindred_analysis.matching.reach import advise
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


def test_many_copies_make_one_group_without_comparing_all_pairs(monkeypatch):
    judged = []

    def counting(profiles, files, left, right):
        judged.append(len(left))
        return judging.judge(profiles, files, left, right)

    monkeypatch.setattr(graph, "judge", counting)
    (finding,) = detect({f"C{n}.java": java_class(f"C{n}", SLUGIFY.replace("slug", f"s{n}")) for n in range(500)})
    assert len(finding.members) == 500
    assert sum(judged) < 1000


def test_matches_are_not_chained():
    a, b, c, d, e = ((name, 0) for name in "abcde")
    links = {place: {} for place in (a, b, c, d, e)}
    for one, other in ((a, b), (b, c), (c, d), (d, e)):
        links[one][other] = links[other][one] = Link(0.9, 1)
    assert [group.places for group in gather(links)] == [[b, a, c], [d, e]]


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
