"""A method that someone wrote a second time finds its original."""

import pytest

from tests.ranking.corpus import SOURCES, fitted, parsed, place, ranked
from tests.support import MEDIAN, java_class


def scores(query, **members):
    """Each keyword is a class that joins the corpus."""
    files = parsed(SOURCES | {f"{name}.java": java_class(name, text) for name, text in members.items()})
    return ranked(fitted(files), place(files, query))


def test_the_same_types_count_for_more_than_the_same_style():
    found = scores(
        "#owed",
        Again="static Money owed(Invoice bill, Rate vat) { return bill.rows().map(vat::on).reduce(Money::plus); }",
        Original="""static Money gross(Rate rate, Invoice invoice) {
            Money sum = Money.ZERO;
            for (Row row : invoice.rows()) sum = sum.plus(rate.on(row));
            return sum;
        }""",
        Style="static Path route(Graph bill, Turn vat) { return bill.edges().map(vat::at).reduce(Path::join); }",
    )
    assert next(iter(found)) == "Original#gross"


def test_a_receiver_stands_for_a_parameter():
    method = "boolean remove(long id) { return values.clear(id); }"
    query = "static boolean drop(Basket basket, long id) { return basket.values.clear(id); }"
    found = scores("#drop", Again=query, Basket=method, Attic=method)
    assert found["Basket#remove"] > found["Attic#remove"]


def test_sharing_a_receiver_does_not_make_methods_alike():
    other = "int weight(long id) { return scale.read(id); }"
    found = scores("#remove", Basket=f"boolean remove(long id) {{ return values.clear(id); }} {other}", Attic=other)
    assert found["Basket#weight"] == found["Attic#weight"]


def test_a_comment_that_the_query_lacks_costs_little():
    found = scores("Stats#median", Documented=f"/** The median of the samples. */{MEDIAN}")
    assert found["Documented#median"] > 0.93


def test_a_test_comes_after_the_same_code_unless_a_test_asks():
    folders = {"Check": "a/src/test", "Probe": "a/src/test", "Main": "b/src/main", "Other": "b/src/main"}
    files = parsed({f"{folder}/{name}.java": java_class(name, MEDIAN) for name, folder in folders.items()})
    index = fitted(parsed(SOURCES)).updated(files)
    assert list(ranked(index, place(files, "Main#median"))) == ["Other#median", "Check#median", "Probe#median"]
    assert list(ranked(index, place(files, "Check#median")).values()) == pytest.approx([1, 1, 1])


def test_the_querys_own_helper_comes_after_the_same_code_elsewhere():
    helper, unused = "static int half(int size) { return size / 2; }", "static int third(int size) { return size / 3; }"
    query = "static int quarter(int size) { return half(size) / 2; }"
    found = scores("#quarter", Again=query + helper + unused, Far=helper + unused)
    assert found["Again#half"] < found["Far#half"]
    assert found["Again#third"] == found["Far#third"]
