"""The simple genetic algorithm of Panichella et al. (ICSE 2013). Clocks and processes are the caller's."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import TypeAlias

Genome: TypeAlias = tuple[float, ...]
Fitness: TypeAlias = Callable[[Genome], float]
"""Higher is better, on any scale. NaN and minus infinity mark a genome that is of no use."""
Mapper: TypeAlias = Callable[[Fitness, Sequence[Genome]], Iterable[float]]
"""Like `map` or `Executor.map`: in order, and lazy, so that the search can stop within a generation."""


@dataclass(frozen=True, slots=True)
class Gene:
    """A number from `low` to `high`, both included. A choice among n things is `Gene(0, n - 1, integer=True)`."""

    low: float
    high: float
    integer: bool = False
    logarithmic: bool = False

    def draw(self, random: Random) -> float:
        margin = 0.5 if self.integer else 0.0  # Rounding would otherwise halve the chance of either end.
        return self.blend(self.low - margin, self.high + margin, random.random())

    def blend(self, first: float, second: float, share: float) -> float:
        value = first * (second / first) ** share if self.logarithmic else first + share * (second - first)
        # Three digits make near twins one evaluation, and a result that reads well in a settings file.
        return min(max(round(value) if self.integer else float(f"{value:.3g}"), self.low), self.high)


@dataclass(frozen=True, slots=True)
class GeneticSettings:
    """The defaults are the paper's."""

    population: int = 100
    elite: int = 2
    crossover: float = 0.6
    mutation: float = 0.01
    """The chance that one of an individual's genes is drawn anew."""
    patience: int = 10
    """Generations without a better best, after which the search ends."""
    generations: int = 100


PAPER = GeneticSettings()
QUICK = GeneticSettings(population=12, crossover=0.8, mutation=0.5, patience=6)
"""For some hundred evaluations. A small population needs more mutation, since blending only ever narrows it."""


@dataclass(frozen=True, slots=True)
class Generation:
    number: int
    """From 1."""
    best: Genome
    """The best so far; of equals, the one that was met first."""
    fitness: float
    mean: float
    """Of this generation's usable individuals."""
    evaluations: int
    """Distinct genomes so far."""


def evolve(
    genes: Sequence[Gene],
    fitness: Fitness,
    settings: GeneticSettings = PAPER,
    *,
    seed: int = 0,
    start: Sequence[Genome] = (),
    mapper: Mapper = map,
    stop: Callable[[], bool] = lambda: False,
    on_generation: Callable[[Generation], None] = lambda generation: None,
) -> Generation:
    """Returns the last generation. `start` is evaluated first, and random individuals fill the population up.

    `stop` is asked after each evaluation, so there is always a best so far. No genome is evaluated twice.
    """
    random = Random(seed)
    population = [*start]
    population += [tuple(gene.draw(random) for gene in genes) for _ in range(settings.population - len(start))]
    scores: dict[Genome, float] = {}
    record, record_number, number = -math.inf, 1, 0
    while True:
        number += 1
        fresh = [genome for genome in dict.fromkeys(population) if genome not in scores]
        stopped = False
        for genome, score in zip(fresh, mapper(fitness, fresh), strict=True):
            scores[genome] = score if math.isfinite(score) else -math.inf
            if stopped := stop():
                break
        best = max(scores, key=scores.__getitem__)
        usable = [scores[genome] for genome in population if scores.get(genome, -math.inf) > -math.inf]
        generation = Generation(number, best, scores[best], fmean(usable or [-math.inf]), len(scores))
        on_generation(generation)
        if scores[best] > record:
            record, record_number = scores[best], number
        if stopped or stop() or number - record_number >= settings.patience or number >= settings.generations:
            return generation
        population = _breed(sorted(population, key=lambda genome: -scores[genome]), scores, genes, settings, random)


def _breed(
    ranked: list[Genome], scores: dict[Genome, float], genes: Sequence[Gene], settings: GeneticSettings, random: Random
) -> list[Genome]:
    wheel = _roulette_wheel([scores[genome] for genome in ranked])
    children = list(dict.fromkeys(ranked))[: settings.elite]
    while len(children) < settings.population:
        pair = random.choices(ranked, wheel, k=2)
        if random.random() < settings.crossover:
            shares = [random.random() for _ in genes]
            pair = [tuple(map(Gene.blend, genes, *parents, shares)) for parents in (pair, pair[::-1])]
        children += [_mutated(one, genes, random) if random.random() < settings.mutation else one for one in pair]
    return children[: settings.population]


def _roulette_wheel(scores: list[float]) -> list[float]:
    """Fitness may be negative, so each slice is as wide as the lead over the worst usable individual."""
    worst = min(filter(math.isfinite, scores), default=0.0)
    return [max(score - worst, 0.0) + 1e-12 for score in scores]


def _mutated(genome: Genome, genes: Sequence[Gene], random: Random) -> Genome:
    place = random.randrange(len(genes))
    return (*genome[:place], genes[place].draw(random), *genome[place + 1 :])
