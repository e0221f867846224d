import numpy as np
import pytest

from kindred_analysis.features.background import UNSEEN_RARITY, rarity
from kindred_analysis.features.counts import column, count_terms
from kindred_analysis.features.signals import count_shape, literal_value, plain_type
from kindred_analysis.features.tokens import Role, tokenize
from kindred_analysis.features.words import sequences, split_words


@pytest.mark.parametrize(
    ("identifier", "words"),
    [
        ("parseHTTPHeader_v2", ["parse", "http", "header", "v"]),
        ("MAX_RETRY_COUNT", ["max", "retry", "count"]),
        ("größeÄndern", ["größe", "ändern"]),
        ("суммаЗаказа", ["сумма", "заказа"]),
        ("合計", ["合計"]),
    ],
)
def test_identifiers_split_in_any_alphabet(identifier, words):
    assert split_words(identifier) == words


def test_sequences_are_the_papers():
    assert set(sequences("arrayInitializer_test")) == {
        "array", "initi", "test", "array initi", "initi test", "array initi test"
    }  # fmt: skip


def test_roles_come_from_the_neighbours():
    tokens = tokenize(
        [b'@Pure class Cart { List<Item> sum(int[] n) { f(n.x > y, MAX, "s", 2, new Box(), A::g); } } // c']
    )
    roles = {
        tokens.spellings[index].decode(): Role(role)
        for index, role in zip(tokens.ids[::-1], tokens.roles[::-1], strict=True)
    }
    assert {name: role.name for name, role in roles.items() if role != Role.SYNTAX} == {
        "@": "MODIFIER", "Pure": "MODIFIER", "Cart": "TYPE_NAME", "List": "USED_TYPE", "Item": "USED_TYPE",
        "sum": "METHOD_NAME", "n": "VARIABLE", "f": "CALL", "x": "FIELD", "y": "USE", "MAX": "CONSTANT",
        '"s"': "STRING", "2": "NUMBER", "Box": "USED_TYPE", "A": "USED_TYPE", "g": "CALL", "// c": "COMMENT",
    }  # fmt: skip


def test_words_are_stemmed_and_weighted_by_role():
    counts = count_terms(
        tokenize([b"int totalPrices(int price) { return tax(price); }", b""]), {Role.METHOD_NAME: 3, Role.VARIABLE: 1}
    )
    assert dict(zip(counts.indices, counts.data, strict=True)) == {column("total"): 3, column("price"): 4}
    assert counts.indptr.tolist() == [0, 2, 2]


def test_shape_ignores_names_and_never_spans_two_fragments():
    shapes = count_shape(tokenize([b"a = f(1);", b"while (x) {}", "total = größe(2);".encode()]))
    assert (shapes[[0]] != shapes[[2]]).nnz == 0
    assert (shapes[[0]] != shapes[[1]]).nnz > 0


def test_spellings_of_one_value_or_type_agree():
    assert len({literal_value(text) for text in (b"0x10", b"16L", b"16.0f", b"1_6", b"0b10000")}) == 1
    assert literal_value(b'" KB"') == literal_value(b'"kb"')
    assert plain_type("java.util.Collection<? extends E>") == plain_type("List<T>")


def test_the_background_knows_common_words_from_new_ones():
    common, rare, new = rarity(np.array([column(word) for word in ("get", "checksum", "zzyzxq")]))
    assert common < rare < new == UNSEEN_RARITY
