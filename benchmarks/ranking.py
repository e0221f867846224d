"""Scores `kindred similar` on the labelled sets beside the 2015 paper's rankers, and repeats that paper's studies."""

import argparse
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.peers import jscpd_clones
from benchmarks.ranking_scores import accuracy, labelled_scores, outcomes
from benchmarks.reuse_data import SETS, ReuseSet, load
from kindred_analysis.index.parameters import IndexParameters, LevelParameters
from kindred_analysis.syntax.layout import is_test
from kindred_analysis.syntax.tokens import Role, tokens_of
from kindred_server.engine.engine import Engine
from kindred_server.system.cache import Cache

METHODS = ("default", "tfidf", "lsi")
LSI_RANKS = (12, 18, 50, 100, 300)
NOISE_PERCENTAGES = (25, 50, 100, 200)
TOP_PAIRS = 200


def open_folder(root: Path) -> Engine:
    engine = Engine(root, {"libraries": {"enabled": False}}, Cache(enabled=False))
    engine.workspace.refresh()
    return engine


class Run:
    """The product on a workspace that holds one set."""

    def __init__(self, data: ReuseSet) -> None:
        self.data = data
        with TemporaryDirectory() as folder:
            data.write(Path(folder))
            self._engine = open_folder(Path(folder))

    def scores(self, method: str, rank: int = LevelParameters().rank) -> np.ndarray:
        self._engine.ranking.remembered = IndexParameters(LevelParameters(rank), LevelParameters(rank))
        index, paths = (
            self._engine.ranking.index(self._engine.snapshot, self.data.level, method),
            list(self.data.sources),
        )
        return labelled_scores(index, self._engine.snapshot.files, paths, len(self.data.groups or paths))

    def accuracy(self, *ranker) -> float:
        return accuracy(self.data, outcomes(self.data, self.scores(*ranker)))


def masked(data: ReuseSet) -> ReuseSet:
    """Without comments, and with a meaningless name for each type that a file declares."""

    def mask(file):
        names = {unit.name.encode(): b"C%d" % number for number, unit in enumerate(file.units) if unit.level == "type"}
        [tokens] = tokens_of([(file, 0, len(file.text))], set(Role) - {Role.COMMENT}).texts()
        return b" ".join(names.get(token, token) for token in tokens)

    sources = {file.path: mask(file).decode() for file, _ in data.units()}
    return replace(data, name=f"{data.name}, masked", sources=sources)


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def heading(*cells: object) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def study_accuracy(runs: list[Run]) -> None:
    heading("Set", *METHODS, f"lsi, best rank of {', '.join(map(str, LSI_RANKS))}")
    for run in runs:
        best = max((run.accuracy("lsi", rank), rank) for rank in LSI_RANKS)
        row(run.data.name, *map(run.accuracy, METHODS), "{:.3f} ({})".format(*best))


def study_noise(sets: list[ReuseSet], unrelated: Path) -> None:
    files = open_folder(unrelated).snapshot.files.values()
    texts = [file.text.decode() for file in files if file.main_type() and not is_test(file)]
    Random(0).shuffle(texts)
    heading("Set", "Unrelated files", *METHODS)
    for data in sets:
        for percentage in NOISE_PERCENTAGES:
            wanted = len(data.sources) * percentage // 100
            if wanted > len(texts):
                raise SystemExit(f"{unrelated} has {len(texts)} files to add, and {wanted} are needed.")
            noise = {f"N{number:04}.java": text for number, text in enumerate(texts[:wanted])}
            row(data.name, f"{percentage}%", *map(Run(replace(data, sources=data.sources | noise)).accuracy, METHODS))


def cloned_pairs(data: ReuseSet, jscpd: Path) -> set[tuple[int, int]]:
    with TemporaryDirectory() as folder:
        data.write(Path(folder))
        clones = jscpd_clones(jscpd, Path(folder))
    number = {path: number for number, path in enumerate(data.sources)}
    pairs = ([number[path] for path, _, _ in clone] for clone in clones)
    return {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}


def study_overlap(runs: list[Run], jscpd: Path) -> None:
    heading(
        "Set",
        "Labelled pairs",
        "jscpd: right of all",
        *(f"{method}: right of {TOP_PAIRS} (also jscpd's)" for method in METHODS),
    )
    for run in runs:
        groups = run.data.groups
        ones, others = np.triu_indices(len(groups), 1)
        pairs = list(zip(ones.tolist(), others.tolist(), strict=True))
        labelled = {(one, other) for one, other in pairs if groups[one] == groups[other]}
        cloned = cloned_pairs(run.data, jscpd)
        cells = []
        for scores in map(run.scores, METHODS):
            best = np.argsort(-(scores + scores.T)[ones, others], kind="stable")[:TOP_PAIRS]
            right = {pairs[at] for at in best} & labelled
            cells.append(f"{len(right)} ({len(right & cloned)})")
        row(run.data.name, len(labelled), f"{len(cloned & labelled)} of {len(cloned)}", *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of labelled sets")
    parser.add_argument("--checkouts", type=Path, required=True, help="the repositories of `algorithms`, as OWNER/NAME")
    parser.add_argument("--unrelated", type=Path, help="for the noise study: an application of 700 files or more")
    parser.add_argument("--jscpd", type=Path, help="for the overlap study: the clone detector's executable")
    options = parser.parse_args()
    sets = [load(name, options.data, options.checkouts) for name in SETS]
    runs = list(map(Run, sets))
    study_accuracy([*runs, Run(masked(sets[0]))])
    if options.unrelated:
        study_noise([data for data in sets if data.level == "type"], options.unrelated)
    if options.jscpd:
        study_overlap([run for run in runs if run.data.groups], options.jscpd)


if __name__ == "__main__":
    main()
