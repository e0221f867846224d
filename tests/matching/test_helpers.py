"""Helpers that were written a second time, and are judged among their neighbours."""

import random

import numpy as np
import pytest

from kindred_analysis.matching import neighbours
from kindred_analysis.matching.modules import IndependentModules
from kindred_analysis.matching.shortlists import NOBODY, Shortlists
from tests.matching.checking import detect, groups
from tests.rewrites import LATE, OVERDUE, SHOP, variant
from tests.support import java_class

WITH_HELPER = """
    static List<Loan> lateItems(Member borrower, LocalDate now) {
        return borrower.getOpenLoans().stream().filter(item -> isLate(item, now)).toList();
    }
    private static boolean isLate(Loan item, LocalDate now) {
        return !item.hasWaiver() && item.getDueDate().isBefore(now);
    }
"""
AS_ARRAY = LATE.replace("Set<Loan>", "Loan[]").replace("collect(Collectors.toSet())", "toArray(Loan[]::new)")


def warnings(sources, **options):
    found = (finding for finding in detect(sources, **options) if finding.is_warning)
    return [(finding.kind, sorted(member.name for member in finding.members)) for finding in found]


@pytest.mark.parametrize("rewrite", [LATE, WITH_HELPER, AS_ARRAY], ids=["stream", "helper", "array"])
def test_a_rewrite_is_a_warning(rewrite):
    sources = SHOP | {"Reminders.java": java_class("Reminders", rewrite)}
    assert warnings(sources) == [("reimplementation", ["lateItems", "overdueLoans"])]


def test_a_public_method_of_a_subclass_is_a_helper_unless_it_is_marked():
    source = f"class Reminders extends Job {{ {LATE.replace('private static', 'public')} }}"
    assert warnings(SHOP | {"R.java": source}) == [("reimplementation", ["lateItems", "overdueLoans"])]
    assert warnings(SHOP | {"R.java": source.replace("public", "@Override public")}) == []


def test_an_instance_method_meets_its_static_twin():
    method = """public boolean clashesWith(Sitting other) {
        if (!hall.getCode().equals(other.hall.getCode())) { return false; }
        return start.isBefore(other.end.plusMinutes(hall.getResetMinutes())) && other.start.isBefore(end); }"""
    twin = """static boolean doubleBooked(Sitting a, Sitting b) {
        LocalDateTime free = b.getEnd().plusMinutes(a.getHall().getResetMinutes());
        boolean sameHall = a.getHall().getCode().equals(b.getHall().getCode());
        return sameHall && a.getStart().isBefore(free) && b.getStart().isBefore(a.getEnd()); }"""
    sources = {"Sitting.java": java_class("Sitting", "Hall hall; LocalDateTime start, end;", method)}
    assert warnings(sources | {"Plan.java": java_class("Plan", twin)}) == [
        ("reimplementation", ["clashesWith", "doubleBooked"])
    ]


def test_optional_meets_a_null_test():
    plain = """static Branch homeBranch(Member member) {
        Card card = member.getLibraryCard();
        if (card == null || card.isRevoked()) { return null; }
        return BranchRegistry.lookup(card.getIssuerCode()); }"""
    optional = """static Optional<Branch> issuedAt(Member reader) {
        return Optional.ofNullable(reader.getLibraryCard()).filter(c -> !c.isRevoked())
            .map(Card::getIssuerCode).map(BranchRegistry::lookup); }"""
    sources = SHOP | {"A.java": java_class("A", plain), "B.java": java_class("B", optional)}
    assert warnings(sources) == [("reimplementation", ["homeBranch", "issuedAt"])]


def test_a_crowd_of_variants_makes_a_pair_less_sure():
    def confidence(sources):
        found = detect(sources | {"Reminders.java": java_class("Reminders", LATE)})
        return max((f.confidence for f in found if "lateItems" in [m.name for m in f.members]), default=0)

    crowd = {f"V{number}.java": java_class(f"V{number}", variant(number)) for number in range(14)}
    assert confidence(SHOP | crowd) < confidence(SHOP) - 0.1


def test_independent_modules_hide_a_rewrite():
    sources = {"a/Loans.java": java_class("Loans", OVERDUE), "b/Reminders.java": java_class("Reminders", LATE)}
    assert groups(sources) != [] == groups(sources, independent=[["a", "b"]])


def test_a_caller_of_the_original_is_not_its_rewrite():
    caller = LATE.replace("borrower.getOpenLoans()", "Loans.overdueLoans(borrower, now)")
    assert groups(SHOP | {"Reminders.java": java_class("Reminders", caller)}) == []


def test_a_variant_in_the_jdks_terms_is_a_hint_at_most():
    formula = """static double %s(double amount, double yearlyRate, int months) {
        double rate = yearlyRate / 12; double growth = Math.pow(1 + rate, months); return %s; }"""
    sources = {
        "A.java": java_class("A", formula % ("instalment", "amount * rate * growth / (growth - 1)")),
        "B.java": java_class("B", formula % ("balance", "amount * (growth - 1) / rate")),
    }
    assert warnings(sources) == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('if (one == null) return other == null; return Collator.getInstance(SWEDISH).equals(one, other + "å");', True),
        ("return registry.find(one).getName().equals(registry.find(other).getName());", False),
    ],
    ids=["rare", "commonplace"],
)
def test_a_short_helper_that_was_pasted_whole_is_a_copy_if_its_code_is_rare(body, expected):
    sources = {f"{n}.java": java_class(n, f"static boolean same(String one, String other) {{ {body} }}") for n in "ABC"}
    assert (warnings(sources) == [("copy", ["same"] * 3)]) == expected


def test_a_short_copy_depends_on_its_pair_alone():
    body = '(String one, String other) { return Collator.getInstance(SWEDISH).equals(one.strip(), other + "å"); }'
    first, second = f"static boolean same{body}", f"static boolean sameText{body}"
    caller = "static boolean same(String one, String other) { return one != null && sameText(one, other.strip()); }"
    expected = [("copy", ["same", "sameText"])]
    assert warnings({"A.java": java_class("A", first), "B.java": java_class("B", second, caller)}) == expected
    assert [finding.kind for finding in detect({"A.java": java_class("A", first, second)})] == ["copy"]


@pytest.mark.parametrize("seed", range(5))
def test_neighbours_are_those_of_comparing_all_with_all(seed, monkeypatch):
    monkeypatch.setattr(neighbours, "_BLOCK_CELLS", 1)
    monkeypatch.setattr(neighbours, "_DENSE_ADVANTAGE", 20)
    chance, count = random.Random(seed), 150
    vectors, packed = np.zeros((count, 200), int), np.zeros((count, neighbours.LEADING_TERMS), np.int32)
    for row in range(count):
        for slot, term in enumerate({int(200 * chance.random() ** 3) for _ in range(chance.randint(0, 6))}):
            vectors[row, term] = weight = chance.randint(1, 3)
            packed[row, slot] = term << neighbours._WEIGHT_BITS | weight
    traits = np.zeros(count, neighbours.TRAITS)
    traits["result"], traits["file"] = chance.choices(range(2), k=count), chance.choices(range(30), k=count)
    traits["tie"] = np.array(chance.sample(range(256), count)) / 256

    def updated(before, rows, fresh):
        known = neighbours.Neighbourhood(packed[:rows], traits[:rows], np.ones(rows, bool), IndependentModules())
        return known.updated(before, np.array(fresh), lambda done, total: None)

    lists = updated(updated(Shortlists.empty(neighbours.NEIGHBOURS), 100, range(100)), count, range(100, count))
    scores = vectors @ vectors.T * (traits["result"][:, None] == traits["result"])
    scores *= traits["file"][:, None] != traits["file"]
    best = np.argsort(-(scores + traits["tie"]), axis=1)[:, : neighbours.NEIGHBOURS]
    assert lists.picks.tolist() == np.where(np.take_along_axis(scores, best, axis=1) > 0, best, NOBODY).tolist()
