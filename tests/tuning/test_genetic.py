import math
from dataclasses import astuple
from random import Random

from kindred_analysis.tuning.genetic import PAPER, QUICK, Gene, GeneticSettings, evolve

GENES = [Gene(1, 100, integer=True, logarithmic=True), Gene(-1, 1)]


def hill(genome):
    return -abs(genome[0] - 30) / 30 - abs(genome[1] - 0.5)


def recorded(fitness=hill, settings=QUICK, **options):
    calls, generations = [], []

    def recording(genome):
        calls.append(genome)
        return fitness(genome)

    evolve(GENES, recording, settings, on_generation=generations.append, **options)
    return calls, generations


def test_the_paper_s_settings():
    assert astuple(PAPER) == (100, 2, 0.6, 0.01, 10, 100)


def test_it_climbs_within_bounds_and_evaluates_nothing_twice():
    calls, generations = recorded(settings=PAPER)
    bests = [generation.fitness for generation in generations]
    assert bests == sorted(bests) and bests[-1] == max(map(hill, calls)) > -0.02
    assert generations[-1].mean > generations[0].mean / 4
    assert len(calls) == len(set(calls)) == generations[-1].evaluations
    assert all(isinstance(k, int) and 1 <= k <= 100 and -1 <= x <= 1 for k, x in calls)


def test_a_seed_repeats_the_search():
    assert recorded(seed=5) == recorded(seed=5) != recorded(seed=6)


def test_it_ends_after_ten_generations_without_gain_or_at_the_limit():
    assert len(recorded(lambda genome: 0.0, PAPER)[1]) == 11
    assert len(recorded(settings=GeneticSettings(generations=3))[1]) == 3


def test_stopping_within_a_generation_keeps_the_best_so_far():
    answers = iter([False, False, True])
    calls, (generation,) = recorded(start=[(99, 0.0), (30, 0.5)], stop=lambda: next(answers))
    assert len(calls) == 3 and generation.best == (30, 0.5)


def test_the_start_wins_a_tie():
    assert recorded(lambda genome: 1.0, start=[(7, 0.0)])[1][-1].best == (7, 0.0)


def test_useless_genomes_never_win_or_break_the_wheel():
    assert recorded(lambda genome: math.nan if genome[1] > 0 else genome[1])[1][-1].best[1] <= 0
    assert recorded(lambda genome: -math.inf)[1][-1].fitness == -math.inf


def test_crossover_blends_and_only_mutation_leaves_the_parents_range():
    def second_genes(mutation):
        settings = GeneticSettings(population=8, elite=0, crossover=1, mutation=mutation)
        calls, _ = recorded(lambda genome: 0.0, settings, start=[(10, 0.1), (20, 0.2)] * 4)
        return {genome[1] for genome in calls}

    assert len(second_genes(0)) > 2 and all(0.1 <= gene <= 0.2 for gene in second_genes(0))
    assert min(second_genes(1)) < 0.1


def test_each_choice_is_drawn_as_often():
    random = Random(0)
    drawn = [Gene(0, 2, integer=True).draw(random) for _ in range(3000)]
    assert all(900 < drawn.count(choice) < 1100 for choice in range(3))
