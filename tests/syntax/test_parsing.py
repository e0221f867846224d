import pytest
from hypothesis import given
from hypothesis import strategies as st

from kindred_analysis.syntax.javadoc import first_sentence
from kindred_analysis.syntax.layout import is_generated, is_test, module_of
from kindred_analysis.syntax.outline import (
    MAX_BLOCK_NESTING,
    MAX_HEADER_TOKENS,
    MAX_PIECES,
    MAX_TYPE_NESTING,
    TooDeepError,
)
from kindred_analysis.syntax.parsing import parse
from tests.support import MEDIAN, SLUGIFY, java_class


def symbols(source):
    return [unit.symbol for unit in parse("Main.java", source).units]


def test_types_and_methods_at_every_depth():
    assert symbols("""
        package a.b;
        class Outer {
            Outer() {}
            enum Mode { ON { void anonymous() {} }, OFF; int code() { return 1; } }
            record Pair(@Names({"x"}) int x) { Pair {} }
            @interface Names { String[] value() default {}; }
            void run() { class Local { void go() {} } Object o = Outer.class; }
        }""") == [
        "a.b.Outer", "a.b.Outer#Outer", "a.b.Outer.Mode", "a.b.Outer.Mode#code", "a.b.Outer.Pair",
        "a.b.Outer.Pair#Pair", "a.b.Outer.Names", "a.b.Outer.Names#value", "a.b.Outer#run", "a.b.Outer.Local",
        "a.b.Outer.Local#go",
    ]  # fmt: skip


def test_a_header_is_read_into_its_parts():
    file = parse(
        "A.java",
        """public class A extends b.Base<Map<K, V>> implements One, Two {
            /** Adds. More. */
            @java.lang.Deprecated(since = "private")
            protected static <T extends Number, U> Map<T, List<? extends U>>
                größe(final @Size(max = 3) Map<T, U> byKey, int grid[][], String... rest) { return null; }
        }""",
    )
    owner, method = file.units
    assert owner.supertypes == ("Base", "One", "Two")
    assert (method.name, method.access, method.type_parameters) == ("größe", "protected", ("T", "U"))
    assert method.modifiers == ("@Deprecated", "protected", "static")
    assert method.parameters == ("Map<T,U>", "int[][]", "String...")
    assert method.returns == "Map<T,List<? extends U>>"
    assert (method.start_line, method.line, method.end_line) == (3, 5, 5)
    assert first_sentence(file.doc(method)) == "Adds."
    assert file.body(method) == b"{ return null; }"


def test_syntax_newer_than_the_grammar_costs_no_declaration():
    assert symbols("""
        import module java.base;
        class A extends B {
            A(int x) { if (x < 0) throw new Error(); super(x); }
            int f(Object o) { return switch (o) { case a.P(int x), Q _ -> 1; case final String s -> 2; }; }
            void g(String @N ... words) { String s = \"\"\"
                } class Fake { \\\"\"\" \"\"\"; }
        }
        void main() {}""") == ["A", "A#A", "A#f", "A#g", "Main#main"]


def test_neighbours_survive_every_keystroke_of_a_new_member():
    typed = """    @SuppressWarnings({"a", "b"})
    private static <T extends Number> Map<String, List<T>> group(final List<T> items,
            int limit) throws IOException {
        String s = "a{b" + 'c';
        for (T item : items) { // note {
            run(() -> { if (x) { y(); } });
        }
    }
    private int count = compute(1, 2);
    static class Inner {
        void go() { }
    }
"""
    for length in range(len(typed)):
        file = parse("A.java", java_class("A", SLUGIFY, f"\n{typed[:length]}\n", MEDIAN))
        bodies = {unit.symbol: file.body(unit).decode() for unit in file.units}
        for name, method in (("slugify", SLUGIFY), ("median", MEDIAN)):
            assert bodies.get(f"shop.A#{name}") == method[method.index("{") :].strip(), typed[:length]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_and_a_byte_order_mark_change_nothing(line_end):
    source = java_class("A", SLUGIFY, MEDIAN)
    assert parse("A.java", "\ufeff" + source.replace("\n", line_end)) == parse("A.java", source)


def test_deep_blocks_are_read_and_deep_types_refused():
    assert symbols("class A { void f() " + "{" * 5000 + "}" * 5000 + " void g() {} }") == ["A", "A#f", "A#g"]
    with pytest.raises(TooDeepError):
        parse("A.java", "class A { " * (MAX_TYPE_NESTING + 1))


PIECES = ["{", "}", "(", ")", '"', "'", '"""', "/*", "*/", "//", "\n", "\r", ";", "@", "<", "class ", "é😋", "\\"]


@given(st.lists(st.tuples(st.integers(0, 900), st.integers(0, 40), st.sampled_from(PIECES)), max_size=8))
def test_damaged_text_gives_sound_units(edits):
    source = java_class("A", SLUGIFY, "enum E { X; void f() { class L { } } }", MEDIAN)
    for place, removed, piece in edits:
        source = source[:place] + piece + source[place + removed :]
    file = parse("A.java", source)
    for index, unit in enumerate(file.units):
        assert unit.doc_start <= unit.start <= unit.name_start <= unit.body_start <= unit.end <= len(file.text)
        assert file.text.startswith(unit.name.encode(), unit.name_start)
        assert unit.line == file.text.count(b"\n", 0, unit.name_start) + 1
        assert unit.parent < index


def test_unit_at_takes_the_innermost_and_main_type_the_public_one():
    file = parse("B.java", "class Large {\n  void f() {\n    int a;\n  }\n  int field;\n}\npublic class B {}\n")
    assert [getattr(file.unit_at(line), "name", None) for line in (1, 3, 5, 9)] == ["Large", "f", "Large", None]
    assert file.main_type().name == "B"


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        *((f"app/src/{name}/java/A.java", True) for name in ("test", "it", "testFixtures", "androidTest")),
        ("src/integrationTest/java/A.java", True),
        ("test/org/shop/A.java", True),
        ("src/main/java/shop/test/A.java", False),
        ("src/latest/java/A.java", False),
        ("contest/src/main/java/A.java", False),
    ],
)
def test_test_source_sets(path, expected):
    assert is_test(parse(path, "class A {}")) is expected


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("// Generated by the protocol buffer compiler.  DO NOT EDIT!", True),
        ("/* Generated By:JavaCC: Do not edit this line. */", True),
        ("/**\n * Autogenerated by Thrift Compiler\n */", True),
        ("// -- This file was mechanically generated: Do not edit! -- //", True),
        ("/** Reads the messages that are generated by the peer. */", False),
        ("/* DO NOT ALTER OR REMOVE COPYRIGHT NOTICES */", False),
    ],
)
def test_generated_notices(heading, expected):
    assert is_generated(parse("A.java", f"{heading}\nclass A {{}}")) is expected


def test_modules_are_the_folders_that_hold_src():
    assert [module_of(path) for path in ("a/b/src/main/A.java", "src/A.java", "A.java")] == ["a/b", "", ""]


@pytest.mark.parametrize(
    ("piece", "limit", "reason"),
    [
        ("{\n", MAX_BLOCK_NESTING + 9, "braces are nested"),
        ("int f() { return 1; }", MAX_PIECES, "blocks and comments"),
        ("x /**/ ", MAX_PIECES, "blocks and comments"),
        ("}", MAX_PIECES, "blocks and comments"),
        ("a ", MAX_HEADER_TOKENS, "tokens outside"),
    ],
)
def test_text_that_would_take_minutes_or_gigabytes_is_refused(piece, limit, reason):
    with pytest.raises(TooDeepError, match=reason):
        parse("A.java", "class A { void f() {} " + piece * (limit + 2))


@pytest.mark.parametrize(
    "damage",
    ["@A({1}) " * 20_000, ") {}\n" * 20_000 + "{", "@A() " * 60 + "int\n", "'\\" * 200_000, '\\"""' * 100_000],
    ids=["arrays in annotations", "continued headers", "annotations in a row", "escaped quotes", "escaped text blocks"],
)
def test_damage_is_not_searched_again_and_again(damage):
    """Each of these would take from minutes to years."""
    assert "f" in [unit.name for unit in parse("A.java", f"class A {{\n  void f() {{}}\n  {damage}}}").units]


def test_a_comment_of_blank_lines_or_an_open_tag_is_not_searched_again_and_again():
    assert first_sentence(b"/**" + b"\n" * 500_000 + b"Adds. {@" + b"a" * 500_000 + b" */") == "Adds."


def test_a_record_with_a_wrapped_header_keeps_its_end_beside_an_open_brace():
    file = parse("A.java", "class A {\n    record R(\n            int x) {}\n\n    void f() {\n")
    assert [(unit.symbol, unit.end_line) for unit in file.units[1:]] == [("A.R", 3), ("A#f", 5)]
