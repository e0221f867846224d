"""Tunes the index for a workspace: searches on half of a sample, and believes only what the other half confirms."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np
from numpy.typing import NDArray

from kindred_analysis.index.index import spans_in
from kindred_analysis.index.parameters import ROLES, GlobalWeighting, IndexParameters, LevelParameters, LocalWeighting
from kindred_analysis.syntax.declarations import JavaFile, Level, Span
from kindred_analysis.tuning.genetic import Gene, Generation, GeneticSettings, Genome, Mapper, evolve
from kindred_analysis.tuning.index_fitness import Agreement

MIN_UNITS = 100
_MAX_UNITS = 800
_MIN_BODY_BYTES: dict[Level, int] = {"type": 300, "method": 100}
_MIN_GAIN = 0.004
_MIN_STANDARD_ERRORS = 1.5

_LOCAL: tuple[LocalWeighting, ...] = ("log", "sqrt", "raw")
"""From the flattest, so that a blend of two is what lies between them."""
_GLOBAL: tuple[GlobalWeighting, ...] = ("idf", "entropy")
GENES = (
    Gene(50, 200, integer=True, logarithmic=True),
    Gene(0, len(_LOCAL) - 1, integer=True),
    Gene(0, len(_GLOBAL) - 1, integer=True),
    *(Gene(0.33, 3, logarithmic=True) for _ in ROLES),
)
"""Far from the defaults no fitness without labels can be trusted."""
_SEARCH = GeneticSettings(population=12, crossover=0.8, mutation=0.5, patience=4, generations=10)


@dataclass(frozen=True, slots=True)
class TunedIndex:
    parameters: IndexParameters
    """The defaults, at a level where no gain held."""
    notes: tuple[str, ...]
    """A sentence for each level, with its figures on the units that the search did not see."""


def tune_index(
    files: Iterable[JavaFile],
    *,
    levels: Iterable[Level] = ("type", "method"),
    seed: int = 0,
    mapper: Mapper = map,
    stop: Callable[[], bool] = lambda: False,
    on_generation: Callable[[str, Generation], None] = lambda part, generation: None,
) -> TunedIndex:
    ordered = sorted(files, key=lambda file: file.path)
    found, notes = {}, []
    for level in levels:
        part, spans = f"{level} index", sample(ordered, level, seed)
        if len(spans) < MIN_UNITS or stop():
            verdict = f"defaults kept, as {'time was up' if stop() else f'tuning needs {MIN_UNITS} sizeable {level}s'}"
        else:
            search = partial(evolve, seed=seed, mapper=mapper, stop=stop, on_generation=partial(on_generation, part))
            found[f"{level}s"], verdict = _tune_level(Agreement(spans, level), search, seed)
        notes.append(f"{part.capitalize()}: {verdict}.")
    return TunedIndex(IndexParameters(**found), tuple(notes))


def sample(files: Iterable[JavaFile], level: Level, seed: int) -> list[Span]:
    spans = [span for span in spans_in(files, level) if len(span.file.body(span.unit)) >= _MIN_BODY_BYTES[level]]
    return Random(seed).sample(spans, min(len(spans), _MAX_UNITS))


def level_parameters(genome: Genome) -> LevelParameters:
    rank, local, overall, *factors = genome
    roles = dict(zip(ROLES, map(float, factors), strict=True))
    return LevelParameters(int(rank), _LOCAL[int(local)], _GLOBAL[int(overall)], **roles)


def _tune_level(agreement: Agreement, search: Callable[..., Generation], seed: int) -> tuple[LevelParameters, str]:
    default = LevelParameters()
    start = (
        default.rank,
        _LOCAL.index(default.local_weighting),
        _GLOBAL.index(default.global_weighting),
        *[1.0] * len(ROLES),
    )
    order = list(range(agreement.files.max() + 1))
    Random(seed).shuffle(order)
    seen = np.array(order)[agreement.files] % 2 == 0
    if not agreement.votes[~seen][:, ~seen].any():
        return default, "defaults kept, as too few files are alike"
    best = level_parameters(search(GENES, partial(_fitness, agreement, seen), _SEARCH, start=[start]).best)
    before, after = agreement.credits(default, ~seen), agreement.credits(best, ~seen)
    gains = after - before
    figures = f"held-out fitness {before.mean():.4f} to {after.mean():.4f}"
    if gains.mean() > max(_MIN_GAIN, _MIN_STANDARD_ERRORS * gains.std() / np.sqrt(len(gains))):
        return best, f"tuned, {figures}"
    return default, f"defaults kept, as nothing was clearly better ({figures})"


def _fitness(agreement: Agreement, among: NDArray[np.bool_], genome: Genome) -> float:
    return float(agreement.credits(level_parameters(genome), among).mean())
