import pytest

from kindred_analysis.semantics.reading import read_file
from kindred_server.lsp.suppression import insertions


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\t/** é */\n\t@Override public", '\t/** é */\n\t@SuppressWarnings("kindred")\n\t@Override public'),
        ("int x; public", 'int x; @SuppressWarnings("kindred") public'),
        ('@SuppressWarnings("a")', '@SuppressWarnings({"a", "kindred"})'),
        ('@SuppressWarnings( value = "a)" )', '@SuppressWarnings( value = {"a)", "kindred"} )'),
        ("@java.lang.SuppressWarnings(Names.ALL)", '@java.lang.SuppressWarnings({Names.ALL, "kindred"})'),
        ('@SuppressWarnings({"a", "}"})', '@SuppressWarnings({"a", "}", "kindred"})'),
        ('@SuppressWarnings(value={"a", // why\n})', '@SuppressWarnings(value={"a", "kindred" // why\n})'),
        ("@SuppressWarnings({})", '@SuppressWarnings({"kindred"})'),
        ('public /* @SuppressWarnings("a") */', '@SuppressWarnings("kindred")\npublic /* @SuppressWarnings("a") */'),
    ],
)
def test_inserts_or_extends_the_annotation(before, after):
    source = 'class A {{\n{} void run(@SuppressWarnings("b") int y) {{}}\n}}'
    file = read_file("A.java", source.format(before))
    text = file.text
    for offset, inserted in reversed(insertions(file, file.units[1])):
        text = text[:offset] + inserted.encode() + text[offset:]
    assert text.decode() == source.format(after)
