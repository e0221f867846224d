"""Fits experts: logistic models of which the surest decides."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from benchmarks.verdicts.examples import Examples
from kindred_analysis.matching.links import Expert, Experts

SetWeights = dict[str, tuple[float, float]]
"""Of each set's duplicates, and of its other pairs."""
PENALTY = 0.05
SHARPNESS = 4
"""The fit needs a smooth maximum over the experts."""


@dataclass(frozen=True)
class Design:
    """Signs are fixed, so that a weight fitted on these repositories cannot turn absurd on another."""

    raises: str
    lowers: str
    start: dict[str, float]
    ceiling: float = 1.0


def fit(
    designs: dict[str, Design], sets: dict[str, Examples], set_weights: SetWeights, held_out: int | None = None
) -> Experts:
    names = sorted({name for design in designs.values() for name in f"{design.raises} {design.lowers}".split()})
    signals = np.vstack([np.column_stack([examples.signals[name] for name in names]) for examples in sets.values()])
    targets = np.concatenate([examples.targets for examples in sets.values()])
    weights = np.concatenate(
        [np.where(e.targets == 1, *set_weights[name]) * ~e.silenced * (e.folds != held_out) for name, e in sets.items()]
    )
    signals, targets, weights = signals[weights > 0], targets[weights > 0], weights[weights > 0]
    centre = signals.mean(axis=0)
    inputs = np.column_stack([signals - centre, np.ones(len(signals))])
    penalties = np.array([PENALTY / 10 if name == "alignment" else PENALTY for name in names] + [0])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        table = flat.reshape(len(designs), -1)
        each = table @ inputs.T
        odds = logsumexp(SHARPNESS * each, axis=0) / SHARPNESS
        slopes = weights * (expit(odds) - targets) * np.exp(SHARPNESS * (each - odds))
        value = weights @ (np.logaddexp(0, odds) - targets * odds) + (penalties * table**2).sum()
        return value, (slopes @ inputs + 2 * penalties * table).ravel()

    start, bounds = [], []
    for design in designs.values():
        own = [design.start.get(name, 0) for name in names]
        start += [*own, design.start["bias"] + centre @ own]
        signs = dict.fromkeys(design.raises.split(), (0, None)) | dict.fromkeys(design.lowers.split(), (None, 0))
        bounds += [*(signs.get(name, (0, 0)) for name in names), (None, None)]
    table = minimize(loss, start, jac=True, bounds=bounds, options={"ftol": 1e-7}).x.reshape(len(designs), -1)
    experts = {}
    for (label, design), row in zip(designs.items(), table, strict=True):
        kept = [at for at in range(len(names)) if abs(row[at]) > 0.01]
        experts[label] = Expert(
            bias=round(float(row[-1] - centre @ row[:-1]), 2),
            ceiling=round(design.ceiling, 2),
            weights={names[at]: round(float(row[at]), 2) for at in kept},
            usual={names[at]: round(float(centre[at]), 2) for at in kept},
        )
    return experts
