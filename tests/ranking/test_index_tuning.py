from random import Random

import numpy as np
import pytest

from kindred_analysis.index.parameters import IndexParameters
from kindred_analysis.tuning import index_search
from kindred_analysis.tuning.index_search import tune_index
from tests.ranking.corpus import SOURCES, parsed
from tests.support import java_class


def misnamed_families():
    """Ten families of classes that share their words and form, under names that are drawn by lot."""
    random = Random(0)
    words = ["".join(random.choices("bcdfghklmnprtvz", k=7)) for _ in range(240)]
    statements = ["a += b * 3;", "if (a > b) a--;", "while (b < 9) b <<= 1;", "a = b % 7;", "b ^= ~a;", "a = a / -b;"]
    bodies = [
        "".join(
            line.replace("a", family[0]).replace(" b ", f" {family[1]} ") for line in random.choices(statements, k=6)
        )
        for family in (words[2 * n : 2 * n + 2] for n in range(10))
    ]
    sources = {}
    for number in range(110):
        filler = "".join(f"int {word};" for word in random.sample(words[40:], 30))
        sources[f"F{number}.java"] = java_class(
            random.choice(words[20:23]).title(), f"{filler} void run() {{{bodies[number % 10]}}}"
        )
    return parsed(sources).values()


def test_names_that_mislead_lose_weight_and_a_seed_repeats_its_result():
    first, second = (tune_index(misnamed_families(), levels=["type"], seed=1) for _ in range(2))
    assert first.parameters.types.name < 1
    assert first == second


def test_a_gain_on_the_searched_units_alone_is_not_kept(monkeypatch):
    halves = []

    def credits(_, parameters, among):
        halves.append(among)
        return np.full(among.sum(), parameters.rank / 200 if np.array_equal(among, halves[0]) else 0.5)

    monkeypatch.setattr(index_search.Agreement, "credits", credits)
    bests = []
    tuned = tune_index(misnamed_families(), levels=["type"], on_generation=lambda _, last: bests.append(last.fitness))
    assert bests[-1] > 0.5 and not (halves[0] & halves[-1]).any()
    assert tuned.parameters == IndexParameters()


@pytest.mark.parametrize(
    ("files", "stop", "reason"),
    [(parsed(SOURCES).values(), False, "tuning needs 100"), (misnamed_families(), True, "time was up")],
)
def test_the_defaults_stay_without_enough_code_or_time(files, stop, reason):
    tuned = tune_index(files, stop=lambda: stop)
    assert tuned.parameters == IndexParameters()
    assert reason in tuned.notes[0]
