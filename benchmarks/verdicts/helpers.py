"""Gathers the pairs of helpers that the judge of margins is fitted to, each with its signals among its neighbours."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from benchmarks.rewrites.planting import OWN_SET, Plant, Rewrite, load_rewrites, plant
from benchmarks.tables import read_table
from benchmarks.verdicts.examples import FOLDS, HERE, VERDICTS, Examples, main_sources
from benchmarks.verdicts.utilities import independent_jobs, look_alike_pairs
from kindred_analysis.matching.eligible import eligible_units
from kindred_analysis.matching.helper_graph import HelperGraph, standing_around
from kindred_analysis.matching.links import Link
from kindred_analysis.matching.margins import helper_signals
from kindred_analysis.matching.units import EligibleUnits
from kindred_analysis.syntax.declarations import JavaFile, Span

FILES_AT_ONCE = 200
PUBLIC_SHARE = 0.3
SMALL_WORKSPACES = 12
SMALL_WORKSPACE_PLANTS = 3
"""A small workspace has only these, their originals and a few files from beside them."""
_NEARBY_FILES = 3

Label = Callable[[Span, Span], tuple[str, float] | None]
"""The set that a pair belongs to, and its target."""


class Scene:
    """A workspace's helpers among their neighbours."""

    def __init__(self, files: Sequence[JavaFile] = ()) -> None:
        self.files: dict[str, JavaFile] = {}
        self._graph = HelperGraph()
        self.put(files)

    @classmethod
    def of_only(cls, spans: Sequence[Span]) -> "Scene":
        """As if their files held nothing else."""
        scene = cls()
        scene.files = {span.file.path: span.file for span in spans}
        for file in scene.files.values():
            units = _helpers_of(file)
            rows = [row for row, item in enumerate(units.items) if item.span(scene.files) in spans]
            scene._graph.replace([file.path], units.take(rows))
        return scene

    def put(self, files: Sequence[JavaFile]) -> None:
        for start in range(0, len(files), FILES_AT_ONCE):
            batch = {file.path: file for file in files[start : start + FILES_AT_ONCE]}
            self.files |= batch
            self._graph.replace(batch, eligible_units(list(batch.values()))["helper"])

    def examples(self, label: Label, fold: int) -> Iterator[tuple[str, Examples]]:
        lists, units = self._graph.shortlisted(lambda done, total: None), self._graph.table.units
        standing = standing_around(lists, self._graph.traits()["file"], np.arange(len(units.items)))
        pairs = [(units.items[a], units.items[b]) for a, b in zip(standing.left, standing.right, strict=True)]
        sets = defaultdict(dict)
        for position, (one, other) in enumerate(pairs):
            if labelled := label(one.span(self.files), other.span(self.files)):
                sets[labelled[0]][position] = labelled[1]
        for name, targets in sets.items():
            chosen = standing.where(np.array(list(targets)))
            signals = helper_signals(units, units, chosen, self.files)
            sizes = signals["tokens"]
            links = (
                Link(1, alignment, size, size) for alignment, size in zip(signals["alignment"], sizes, strict=True)
            )
            ruled = (link.ruled(*pairs[at], self.files, frozenset()) for at, link in zip(targets, links, strict=True))
            silenced = np.array([link.rule is not None for link in ruled])
            yield (
                name,
                Examples(signals, np.array([*targets.values()]), np.full(len(targets), fold), ~silenced, silenced, 0),
            )


def gather_helpers(checkouts: Path) -> dict[str, Examples]:
    sets, planted = defaultdict(list), defaultdict(int)
    for number, (repo, rewrites) in enumerate(load_rewrites(OWN_SET).items()):
        files = {file.path: file for file in main_sources(checkouts / repo)}
        for name, examples in _of_application(repo, files, rewrites, number % FOLDS, planted):
            sets[name].append(examples)
    for name, examples in _of_utilities(planted):
        sets[name].append(examples)
    return {name: Examples.joined(parts, planted[name]) for name, parts in sorted(sets.items())}


def _of_application(
    repo: str, files: dict[str, JavaFile], rewrites: list[Rewrite], fold: int, planted: dict[str, int]
) -> Iterator[tuple[str, Examples]]:
    scene, chance = Scene(list(files.values())), random.Random(repo)
    yield from scene.examples(_real_label(repo), fold)
    for name, is_duplicate in (("rewrites", True), ("look-alikes", False)):
        plants = plant(
            [rewrite for rewrite in rewrites if (rewrite.kind == "rewrite") == is_duplicate], files, PUBLIC_SHARE
        )
        scene.put([one.span.file for one in plants])
        yield from scene.examples(_planted_label(plants, name, float(is_duplicate)), fold)
        scene.put([files[one.span.file.path] for one in plants])
        planted[name] += len(plants)
        for _ in range(SMALL_WORKSPACES):
            few = chance.sample(plants, SMALL_WORKSPACE_PLANTS)
            small = Scene([file for one in few for file in (one.span.file, *_around(one.rewrite.path, files))])
            yield from small.examples(_planted_label(few, f"{name}, small workspace", float(is_duplicate)), fold)
            planted[f"{name}, small workspace"] += len(few)


def _of_utilities(planted: dict[str, int]) -> Iterator[tuple[str, Examples]]:
    """Small workspaces, each of a few jobs that were done twice and a few pairs of look-alikes."""
    chance, by_job, pairs = random.Random(0), defaultdict(list), look_alike_pairs()
    for span, job in independent_jobs():
        by_job[job].append(span)
    for number, look_alikes in enumerate(pairs):
        jobs = sorted(by_job)[number % FOLDS :: FOLDS]
        twice = [chance.sample(by_job[job], 2) for job in chance.sample(jobs, 2)]
        twice = [pair for pair in twice if pair[0].file is not pair[1].file]

        def label(*pair: Span, twice=twice, look_alikes=look_alikes) -> tuple[str, float]:
            if any(set(pair) == set(own) for own in twice):
                return "independent utilities", 1.0
            return "look-alike utilities" if set(pair) == set(look_alikes) else "strays, small workspace", 0.0

        yield from Scene.of_only([*look_alikes, *chain(*twice)]).examples(label, number % FOLDS)
        planted["independent utilities"] += len(twice)
        planted["look-alike utilities"] += 1


@cache
def _helpers_of(file: JavaFile) -> EligibleUnits:
    return eligible_units([file])["helper"]


def _around(path: str, files: dict[str, JavaFile]) -> list[JavaFile]:
    paths = sorted(files)
    return [files[own] for own in paths[paths.index(path) :][: 1 + _NEARBY_FILES]]


def _real_label(repo: str) -> Label:
    verdicts = {
        frozenset([(row["path"], int(row["line"])), (row["other_path"], int(row["other_line"]))]): row["verdict"]
        for table in (HERE / "pairs.tsv", OWN_SET.with_name("pairs.tsv"))
        for row in read_table(table)
        if row["repo"] == repo and not row.get("other_repo")
    }

    def label(*pair: Span) -> tuple[str, float]:
        verdict = verdicts.get(frozenset((span.file.path, span.unit.line) for span in pair))
        return ("read", VERDICTS[verdict]) if verdict else ("unread", 0.0)

    return label


def _planted_label(plants: Sequence[Plant], name: str, target: float) -> Label:
    """A plant beside anything but its original is a stray, so that being planted tells the judge nothing."""
    by_place = {(one.span.file.path, one.span.unit.start): one for one in plants}

    def label(*pair: Span) -> tuple[str, float] | None:
        for ours, theirs in (pair, pair[::-1]):
            if one := by_place.get((ours.file.path, ours.unit.start)):
                if not one.is_original(theirs.file.path, theirs.unit.name):
                    return name.replace("look-alikes", "strays").replace("rewrites", "strays"), 0.0
                return (name, target) if theirs.unit.line == one.rewrite.line else None
        return None

    return label
