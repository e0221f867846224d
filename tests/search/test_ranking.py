"""What the default ranking promises, each on the least Java that shows it."""

import pytest

from kindred_server.engine.engine import Engine
from kindred_server.engine.search import UnknownWordsError
from kindred_server.errors import KindredError

SHOP = {
    "Retries.java": """class Retries {
        /** Calls again after a growing delay. */
        Object withBackOff(Callable call) { while (failed(call)) sleep(delay *= 2); return result; }
        boolean isTransient(Exception error) { return error instanceof IOException; }
    }""",
    "Cart.java": """class Cart {
        int total() { int sum = 0; for (Item item : items) sum += item.price(); return sum; }
        void removeItem(Item item) { items.remove(item); }
    }""",
    "Codec.java": """class Codec {
        String toBase64(byte[] data) { return encoder.encode(data); }
        String toBase32(byte[] data) { return encoder.encode(data); }
        void drawToolbar() { canvas.paint(); }
    }""",
}


@pytest.fixture
def engine(tmp_path):
    def of(sources):
        engine = Engine(tmp_path, scan=False)
        engine.workspace.set_buffers(sources)
        return engine

    return of


def search(engine, *arguments):
    return engine.searching.search(engine.snapshot, *arguments)


def names(engine, text, level="method", **options):
    return [match.member.name for match in engine.searching.search(engine.snapshot, text, level, 100, **options)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("removing items", "removeItem"),
        ("growing delays", "withBackOff"),
        ("backoff", "withBackOff"),
        ("tool bar", "drawToolbar"),
        ("Base-32", "toBase32"),
        ("base64", "toBase64"),
        ("CART TOTAL", "total"),
    ],
)
def test_the_described_method_comes_first(engine, query, expected):
    assert names(engine(SHOP), query)[0] == expected


@pytest.mark.parametrize("method", ["default", "tfidf", "lsi", "lda"])
def test_every_method_tells_two_subjects_apart(engine, method):
    subjects = {"Invoice": "price tax discount", "Socket": "packet timeout handshake"}
    sources = {
        f"{name}{n}.java": f"/** {f'{words} ' * 5}*/ class {name}{n} {{}}"
        for name, words in subjects.items()
        for n in range(4)
    }
    matches = search(engine(sources), "tax on a discounted price", "type", 4, method)
    assert sorted(match.member.name for match in matches) == [f"Invoice{n}" for n in range(4)]
    assert all(0 < match.score <= 1.0001 for match in matches)


@pytest.mark.parametrize("method", ["default", "tfidf", "lsi", "lda"])
def test_a_workspace_of_one_class_can_be_searched(engine, method):
    lone = engine({"Cart.java": "class Cart { int total; }"})
    assert names(lone, "cart", "type", method=method) == ["Cart"]
    with pytest.raises(UnknownWordsError, match="No method has any word"):
        names(lone, "cart", method=method)


@pytest.mark.parametrize("method", ["default", "tfidf", "lsi", "lda"])
@pytest.mark.parametrize("query", ["zebra", "the of and", "", "+++"])
def test_a_query_without_a_known_word_says_so(engine, method, query):
    with pytest.raises(UnknownWordsError):
        names(engine(SHOP), query, method=method)


def test_evidence_tells_own_words_from_those_of_the_class(engine):
    [match] = search(engine(SHOP), "retry with backoff, sleeping", "method", 1)
    assert match.evidence == ("matches back, off, sleeping", "its class has retry")


def test_a_word_that_the_code_lacks_lowers_the_score(engine):
    shop = engine(SHOP)
    [whole], [part] = (search(shop, text, "method", 1) for text in ("remove item", "remove item voucher"))
    assert whole.member == part.member
    assert part.score < 0.8 * whole.score
    assert shop.searching.unknown_words(shop.snapshot, "remove item voucher") == ["voucher"]


def test_the_class_decides_between_equal_methods(engine):
    sources = {f"{name}.java": f"class {name} {{ void close() {{ flush(); }} }}" for name in ("Archive", "Socket")}
    assert search(engine(sources), "close socket", "method", 1)[0].member.symbol == "Socket#close"


def test_tests_and_accessors_stand_after_the_code_that_does_the_work(engine):
    work = "class Mailer { int getDelay() { return delay; } void delay(int tries) { sleep(delay * tries); } }"
    matches = search(engine({"src/test/Mailer.java": work, "web/Mailer.java": work}), "delay", "method", 9)
    scores = {(match.member.path[:3], match.member.name): match.score for match in matches}
    assert next(iter(scores)) == ("web", "delay")
    assert scores["src", "delay"] == pytest.approx(0.75 * scores["web", "delay"])
    assert scores["src", "getDelay"] == scores["web", "getDelay"]


def test_a_class_is_found_through_one_that_uses_it(engine):
    sources = SHOP | {"Voucher.java": "class Voucher { Ledger books; }", "Ledger.java": "class Ledger {}"}
    matches = search(engine(sources), "voucher", "type", 9)
    assert [(match.member.name, *match.evidence) for match in matches] == [
        ("Voucher", "matches voucher"),
        ("Ledger", "related to code that matches"),
    ]


def test_a_nested_class_counts_for_the_class_around_it(engine):
    sources = SHOP | {"Bank.java": "class Bank { class Vault { void unlock() {} } }"}
    assert names(engine(sources), "unlock", "type") == ["Vault", "Bank"]


def test_licence_imports_keywords_and_javadoc_markup_are_not_words(engine):
    source = "/* Apache licence */ import a.Zebra; /** <p>{@code x} @return y */ public final class Plain {}"
    words = ["licence", "zebra", "code", "return", "public"]
    plain = engine({"Plain.java": source})
    assert plain.searching.unknown_words(plain.snapshot, " ".join(words)) == words


def test_the_first_line_is_the_title(engine):
    shop = engine(SHOP)
    assert names(shop, "\n# Cart\nThe codec.", "type")[0] == "Cart"
    assert names(shop, "Codec\nThe cart.", "type")[0] == "Codec"


def test_the_words_of_a_template_count_for_less(engine):
    both = engine({f"{name}.java": f"class {name} {{}}" for name in ("Actor", "Cart")})
    document = "Use case\nActor, actor: a cart"
    assert both.searching.trace(both.snapshot, [document], "type", 1)[0].matches[0].member.name == "Actor"
    assert (
        both.searching.trace(both.snapshot, [document] + ["Use case\nActor"] * 40, "type", 1)[0].matches[0].member.name
        == "Cart"
    )


def test_the_language_sets_stemmer_and_stop_words(engine):
    clinic = engine({"Agenda.java": "class Agenda { /** Della città. */ void eliminaPrenotazione() {} }"})
    assert names(clinic, "eliminare le prenotazioni", language="italian") == ["eliminaPrenotazione"]
    assert names(clinic, "citta\u0300", language="italian") == names(clinic, "della") == ["eliminaPrenotazione"]
    for text, language in [("della", "italian"), ("eliminare le prenotazioni", "english")]:
        with pytest.raises(UnknownWordsError):
            names(clinic, text, language=language)


def test_an_unknown_language_or_method_names_the_choices(engine):
    with pytest.raises(KindredError, match=r"no stemmer for `klingon`.*italian"):
        names(engine(SHOP), "cart", language="klingon")
    with pytest.raises(KindredError, match=r"no search method `bert`.*lsi"):
        names(engine(SHOP), "cart", method="bert")
