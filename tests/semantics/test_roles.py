"""In the Java here, `name·ROLE` says what a token must be read as."""

import re

import pytest

from kindred_analysis.semantics.reading import read_file, read_files
from kindred_analysis.syntax.tokens import Mark, Role, tokens_of

NOTE = re.compile(r"·([A-Z_]+)")


def read(annotated):
    """Each noted token's spelling, role and marks, with the note."""
    pieces = NOTE.split(annotated)
    file = read_file("A.java", "".join(pieces[::2]))
    tokens = tokens_of([(file, 0, len(file.text))])
    [texts] = tokens.texts()
    for number, note in enumerate(pieces[1::2], 1):
        at = tokens.starts.searchsorted(len("".join(pieces[: 2 * number : 2]).encode())) - 1
        yield texts[at].decode(), Role(tokens.roles[at]), Mark(int(tokens.marks[at])), note


def in_method(code):
    return f"class A extends B {{ int size; void f(int n) {{ {code} }} }}"


@pytest.mark.parametrize(
    "code",
    [
        "List·TYPE<UUID·TYPE> ids·LOCAL_NAME = all·OWN_CALL(); ids·LOCAL.clear·CALL();",
        "sort((a·LOCAL_NAME, b) -> a·LOCAL - b·LOCAL); a·FIELD = map(x·LOCAL_NAME -> x·LOCAL, String·TYPE::trim·CALL);",
        "int i, j·LOCAL_NAME; j·LOCAL = 1; final int MAX·LOCAL_NAME = 3; g(MAX·LOCAL, MIN·CONSTANT, n·LOCAL);",
        "{ int size = 1; size·LOCAL++; } size·FIELD++; int size = this·QUALIFIER.size·FIELD + other.size·MEMBER;",
        "for (Item size : size·FIELD.parts()) g(size·LOCAL); for (int i = 0;;) i·LOCAL++; i·FIELD++;",
        "try (var·SYNTAX in·LOCAL_NAME = open()) { in·LOCAL.read(); } catch (A | B e·LOCAL_NAME) { g(e·LOCAL); }",
        "if (o instanceof Box size·LOCAL_NAME) g(size·LOCAL); g(size·FIELD);",
        "if (!(o instanceof Box box)) return; g(box·LOCAL);",
        "if (o instanceof Box b) g(b·LOCAL); else { return; } g(b·LOCAL);",
        "if (o instanceof Box size) g(); else g(size·FIELD); if (!(o instanceof Box size)) { g(); } g(size·FIELD);",
        "if (!(o instanceof Box size) || size·LOCAL.empty()) g(size·FIELD); else g(size·LOCAL);",
        "x = o instanceof Box size && size·LOCAL.full() ? size·LOCAL : size·FIELD; x = o instanceof A a || a·FIELD;",
        "do { g(b·FIELD); } while (!(o instanceof Box b)); g(b·LOCAL); while (o instanceof A a) g(a·LOCAL); a·FIELD++;",
        "try (var size = open()) { g(size·LOCAL); } finally { g(size·FIELD); }",
        "if (n > skipped·OWN_CALL()) Lists.<Box>of·CALL();",
        "switch (o) { case Box b when b·LOCAL.a() instanceof A a: g(b·LOCAL, a·LOCAL); }",
        "switch (o) { case Pair·TYPE(int x·LOCAL_NAME, var y) when x·LOCAL > 0 -> g(y·LOCAL); default -> g(x·FIELD); }",
        "switch (o) { case a.Pair(int x·LOCAL_NAME) -> g(x·LOCAL); case final Box·TYPE b·LOCAL_NAME -> g(b·LOCAL); }",
        "new B() { int n·FIELD_NAME; int g(int size) { return n·FIELD + size·LOCAL; } }; g(n·LOCAL);",
        "java·QUALIFIER.util·QUALIFIER.UUID·TYPE.randomUUID(); size·FIELD.LIMIT·CONSTANT++; Map.Entry·TYPE.g();",
        "x = .5e-3·NUMBER + 0xFE·NUMBER -·SYNTAX 1·NUMBER + 'c'·STRING; // c·COMMENT\n",
        "outer·LOCAL: while (true) { int x = ; break outer·LOCAL; } int y·LOCAL_NAME = n·LOCAL;",
    ],
)
def test_names_are_resolved_in_their_scopes(code):
    found = [(text, role.name, note) for text, role, _, note in read(in_method(code))]
    assert found and [entry for entry in found if entry[1] != entry[2]] == []


def test_a_file_that_breaks_off_is_read_alike_beside_any_other():
    sources = [("A.java", "class A { void f() { Box"), ("B.java", "box = 1; class B {}"), ("C.java", "Box box;")]
    assert read_files(sources)[0] == [read_file(*source) for source in sources]


def test_imports_tell_types_from_constants_and_foreign_calls_from_own():
    source = """import java.util.UUID; import static java.lang.Math.max; import static java.lang.System.out;
        @Pure·MODIFIER class A·TYPE_NAME { void f·METHOD_NAME() {
            UUID·TYPE.randomUUID(); PATTERN·CONSTANT.matcher(); out·MEMBER.print(max·CALL(1, min·OWN_CALL())); } }"""
    assert [entry for entry in read(source) if entry[1].name != entry[3]] == []


def test_numbers_and_escaped_names_are_one_token_each():
    found = read(in_method(r"x = .5e-3·A + 0xFE·A-1·A + pr\u00fcfe·A(a >>>·A 2);"))
    assert [text for text, *_ in found] == [".5e-3", "0xFE", "1", "prüfe", ">>>"]


@pytest.mark.parametrize(
    "code",
    [
        'log·LOGGING.info("a"·LOGGING); this.logger.warn(n·LOGGING); Log.d("b"·LOGGING); log·NONE.append(1);',
        "StringBuilder log = g(); log·NONE.info(1); Logger any = g(); any·LOGGING.info(1);",
        "assert n·CHECK > 0; /* c */ if (n·CHECK > 9) { throw new E(); } g(n, n, n, n, n, n, n); assert n·NONE > 1;",
        "if (n·NONE > 9) throw new E(); else g(n, n, n, n, n, n, n, n); g(n, n, n, n, n, n, n, n);",
        'if (n·OPENING_CHECK > 9) throw new E·OPENING_CHECK("too many: " + n·MESSAGE);',
        "size·WRITTEN = n·NONE; --n·WRITTEN; grid·WRITTEN[n·NONE][0] += 1; this.size·WRITTEN++;",
        '@SuppressWarnings("unused"·ANNOTATION) int x·NONE;',
    ],
)
def test_marks(code):
    found = [
        (text, (marks & ~Mark.OPENING_CHECK or marks).name or "NONE", note)
        for text, _, marks, note in read(in_method(code))
    ]
    assert found and [entry for entry in found if entry[1] != entry[2]] == []
