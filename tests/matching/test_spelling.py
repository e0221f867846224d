"""Comments, layout and the names of locals never take a `copy` away."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kindred_analysis.semantics.reading import read_file
from kindred_analysis.syntax.tokens import LOCALS, Role, tokens_of
from tests.matching.checking import detect, groups
from tests.support import MEDIAN, PAGE_KEY, REPOSITORY, SLUGIFY, java_class

HAVERSINE = """double %s(double lat, double lon) {
    %s
    return Math.sin(lat / 2) * Math.sin(lat / 2) + Math.cos(lat) * Math.cos(lon) * Math.sin(lon / 2) * 6371.0;
}"""
JOURNAL = """String %s(List<String> lines, int width) {
    StringBuilder out = new StringBuilder();
    for (String line : lines) {
        out.append(line.substring(0, Math.min(width, line.length())));
        out.append(line.length() > width ? "..." : "");
        out.append(System.lineSeparator());
    }
    return out.toString();
}"""
COMMENTS = ["/* uses hav(x); */", "// slugify(a); log.info(1);\n", '/* { for (;;) " */', "/* @Override this.x */"]
COMMENTS += ["\n// @deprecated\n"]
HEADER = """static final int[] WEIGHTS = {17, 23, 29, 31, 37, 41, 43, 47, 53, 59};
Header %s(Source source, String code) {
    Header header = new Header();
    header.setKind(source.getKind()); header.setSize(source.getSize()); header.setWeights(WEIGHTS);
    header.setCode(code); source.getParts().forEach(header::add);
    return header;
}"""
QUERY = '''int %s(Connection db, long id) {
    try (var query = db.prepareStatement("""
        SELECT COUNT(*) FROM LOANS
          WHERE ID = ?""")) {
        query.setLong(1, id);
        if (query.executeQuery() instanceof Rows rows) { rows.next(); } else { return -1; }
        return rows.getInt(1);
    }
}'''
NAMES = "stream forEach log logger LOG MAX Result value size builder length get_x record when to module $ größe".split()


def test_a_comment_that_looks_like_a_call_changes_nothing():
    for comment in ("", "// uses hav(x)"):
        methods = [HAVERSINE % (name, comment) for name in ("near", "far")]
        assert groups({"A.java": java_class("A", *methods)}) == [["A#far", "A#near"]]


def test_a_local_may_be_called_log():
    sources = {"A.java": java_class("A", JOURNAL % "cut"), "B.java": java_class("B", JOURNAL % "clip")}
    renamed = sources | {"B.java": sources["B.java"].replace("out", "log")}
    assert verdicts(renamed) == verdicts(sources) != []


def verdicts(sources):
    return [(finding.id, finding.confidence) for finding in detect(sources) if finding.kind == "copy"]


@pytest.mark.parametrize(
    ("method", "old", "new"),
    [(QUERY, "\n", "\n    "), (QUERY, "rows", "found"), (HEADER, ", ", ", // The weight of the next digit.\n")],
)
def test_edits_that_the_random_ones_do_not_make(method, old, new):
    sources = {"A.java": java_class("A", method % "count"), "B.java": java_class("B", method % "tally")}
    assert verdicts(sources | {"B.java": sources["B.java"].replace(old, new)}) == verdicts(sources) != []


def test_a_local_called_stream_is_no_loop():
    mapper = HEADER.replace("source.getParts().forEach(header::add);", "")
    for name in ("source", "stream"):
        assert groups({f"{n}.java": java_class(n, mapper.replace("source", name) % "read") for n in "AB"}) == []


def respelled(source, chance):
    """The same tokens with other gaps, and with each local renamed."""
    file = read_file("A.java", source)
    tokens = tokens_of([(file, 0, len(file.text))], set(Role) - {Role.COMMENT})
    texts, is_local = [text.decode() for text in tokens.texts()[0]], tokens.having(LOCALS).tolist()
    old = sorted({text for text, local in zip(texts, is_local, strict=True) if local})
    unused = [name for name in NAMES if name not in texts] + [f"v{number}" for number in range(len(old))]
    names = dict(zip(old, chance.sample(unused[: max(len(old), 12)], len(old)), strict=True))
    gaps = [" ", " ", " ", "\n", "\n\t\t", *(f" {comment} " for comment in COMMENTS)]
    return "".join(
        (names[text] if local else text) + chance.choice(gaps) for text, local in zip(texts, is_local, strict=True)
    )


def case(name):
    return {path.name: path.read_text("utf-8") for path in (REPOSITORY / "tests/cases" / name).rglob("*.java")}


PROBE = (REPOSITORY / "benchmarks/Probe.java").read_text("utf-8")
WORKSPACES = {
    "methods": {"A.java": java_class("A", SLUGIFY), "B.java": java_class("B", PAGE_KEY.replace("strip", "trim"))},
    "one class": {"A.java": java_class("A", MEDIAN, MEDIAN.replace("median", "centre"))},
    "types": {"A.java": PROBE, "B.java": PROBE.replace("Probe extends Store implements Runnable", "Copy")},
    **{name: case(name) for name in ("modern-syntax", "one-group-not-pairs", "licence-headers-and-imports")},
}


@pytest.mark.parametrize("name", WORKSPACES)
@settings(max_examples=12)
@given(st.integers(0, 10_000))
def test_no_spelling_changes_the_verdict_on_a_copy(name, seed):
    sources, chance = WORKSPACES[name], random.Random(seed)
    changed = {path: respelled(source, chance) if chance.random() < 0.8 else source for path, source in sources.items()}
    assert sorted(verdicts(changed)) == sorted(verdicts(sources)) != []
