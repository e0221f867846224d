"""Gathers the pairs that the confidence model is fitted to and scored on, each with its signals."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np

from benchmarks import reuse_data
from benchmarks.rewrites.planting import OWN_SET
from benchmarks.tables import read_table
from benchmarks.verdicts.planting import Edit, plant_copies
from benchmarks.verdicts.utilities import independent_jobs, look_alike_pairs
from kindred_analysis.features.facts import Fact
from kindred_analysis.index.segment import SKETCH_DIMENSIONS
from kindred_analysis.matching.candidates import MIN_PRODUCT, SCALE, candidates
from kindred_analysis.matching.eligible import eligible_units
from kindred_analysis.matching.judging import MAX_SIZE_RATIO, signals_of
from kindred_analysis.matching.links import GraphName
from kindred_analysis.matching.measure import Signals
from kindred_analysis.matching.quiet_pairs import Pair, pair_rule
from kindred_analysis.matching.table import UnitTable
from kindred_analysis.semantics.reading import read_file
from kindred_analysis.syntax.declarations import JavaFile, Level, Unit
from kindred_analysis.syntax.layout import is_test
from kindred_server.engine.reading import parse_sources
from kindred_server.project.sources import list_sources
from kindred_server.system.decoding import read_text

HERE = Path(__file__).parent
FOLDS = 5
VERDICTS = {"no": 0.0, "arguable": 0.3, "yes": 1.0}
PLANTS_PER_REPOSITORY = 60
UNREAD_PER_REPOSITORY = 1000
ALIGNED = 0.7
UNREAD_MAX_ALIGNMENT = 0.6
"""A random candidate that aligns less than this is taken for a non-duplicate without being read."""
NEAR_MISS = 0.11
"""Pairs this far from being candidates are shown to the model too, so that it does not lean on the candidate search."""

Declared = tuple[JavaFile, Unit]


@dataclass(frozen=True)
class Examples:
    signals: Signals
    targets: np.ndarray
    folds: np.ndarray
    reached: np.ndarray
    """Whether the product would judge the pair at all: it is a candidate, and no rule silences it."""
    silenced: np.ndarray
    positives: int
    """Counts those whose units a rule silences, too."""

    @classmethod
    def joined(cls, parts: list["Examples"], positives: int) -> "Examples":
        signals = {name: np.concatenate([part.signals[name] for part in parts]) for name in parts[0].signals}
        names = ("targets", "folds", "reached", "silenced")
        return cls(signals, *(np.concatenate([getattr(part, name) for part in parts]) for name in names), positives)

    def where(self, keep: np.ndarray) -> "Examples":
        signals = {name: values[keep] for name, values in self.signals.items()}
        columns = (column[keep] for column in (self.targets, self.folds, self.reached, self.silenced))
        return Examples(signals, *columns, int((self.targets[keep] == 1).sum()))


class Pool:
    """Files extracted together, so that any two of their units can be measured."""

    def __init__(self, files: list[JavaFile], graph_names: Sequence[GraphName] = ("method", "type")) -> None:
        self.files = {file.path: file for file in files}
        eligible, table = eligible_units(list(self.files.values())), UnitTable(np.int8, SKETCH_DIMENSIONS)
        for name in graph_names:
            table.extend(eligible[name])
        self.units = table.units
        self.sides = [item.span(self.files) for item in self.units.items]
        self.rows = {(file.path, unit.line): row for row, (file, unit, _) in enumerate(self.sides)}

    def row_of(self, subject: Declared) -> int | None:
        return self.rows.get((subject[0].path, subject[1].line))

    def candidates(self, rows: list[int], least: float = MIN_PRODUCT) -> list[tuple[int, int]]:
        sketches = self.units.sketches[rows].astype(np.float32)
        blocks = candidates(sketches, np.arange(len(rows)), np.zeros(len(rows), dtype=bool), least)
        return [(rows[a], rows[b]) for _, left, right, _ in blocks for a, b in zip(left, right, strict=True)]

    def examples(self, pairs: list[tuple[int | None, int | None, float, int]]) -> Examples:
        """Takes two rows, the target and the fold of each pair."""
        known = [pair for pair in pairs if None not in pair]
        left, right, targets, folds = map(np.array, zip(*known, strict=True))
        signals = signals_of(self.units, self.units, left, right, self.files)
        facts = self.units.profiles.facts[[left, right]]
        sizes, statements = np.sort(facts[..., Fact.TOKENS], axis=0), facts[..., Fact.STATEMENTS].max(axis=0)
        measured = zip(left, right, signals["alignment"], sizes[0], statements, strict=True)
        rules = [pair_rule(Pair(self.sides[a], self.sides[b], *measures)) for a, b, *measures in measured]
        silenced = np.array([rule is not None for rule in rules])
        close = self.units.sketches[[left, right]].prod(axis=0, dtype=int).sum(axis=1) >= MIN_PRODUCT * SCALE**2
        reached = close & ~silenced & (sizes[1] <= MAX_SIZE_RATIO * sizes[0])
        return Examples(signals, targets, folds, reached, silenced, sum(pair[2] == 1 for pair in pairs))


def gather(data: Path, checkouts: Path) -> dict[GraphName, dict[str, Examples]]:
    repositories = read_table(HERE / "repositories.tsv")
    fold_of = {entry["repo"]: number % FOLDS for number, entry in enumerate(repositories)}
    whole = {entry["repo"]: fold_of[entry["repo"]] for entry in repositories if entry["use"] == "whole"}
    files = {repo: main_sources(checkouts / repo, f"{repo}/") for repo in whole}
    known = {file.path: file for own in files.values() for file in own}
    named = sorted({path for entry in read_table(HERE / "pairs.tsv") for path in _paths(entry)})
    pool = Pool(
        [*known.values(), *(read_file(path, read_text(checkouts / path)) for path in named if path not in known)]
    )
    bench = reuse_data.load("semanticclonebench", data)
    algorithms = reuse_data.load("algorithms", data, checkouts)
    read = _read(pool, fold_of, "method")
    return {
        "method": {
            "read": read.where(read.signals["alignment"] >= ALIGNED),
            "read, unaligned": read.where(read.signals["alignment"] < ALIGNED),
            "unread": _unread(pool, whole, "method"),
            "unread utilities": _unread_utilities(pool, whole),
            "planted": _planted(files, whole, "lines"),
            "pasted": _planted(files, whole, "none"),
            "one value changed": _planted(files, whole, "value"),
            "independent": _independent(),
            "look-alike utilities": _look_alikes(),
            "semanticclonebench": _grouped(bench.units(), bench.groups),
            "semanticclonebench renamed": _grouped(list(map(_renamed, bench.units())), bench.groups),
        },
        "short": {"read": _short(checkouts)},
        "type": {
            "read": _read(pool, fold_of, "type"),
            "unread": _unread(pool, whole, "type"),
            "algorithms": _grouped(algorithms.units(), algorithms.groups, NEAR_MISS),
        },
    }


def main_sources(root: Path, prefix: str = "") -> list[JavaFile]:
    paths = list_sources(root.resolve(), ["**/src/test/"]).found
    files, _ = parse_sources([(path, (root / path).read_bytes()) for path in paths])
    return [msgspec.structs.replace(file, path=prefix + file.path) for file in files if not is_test(file)]


def _paths(entry: dict[str, str]) -> tuple[str, str]:
    other = f"{entry['other_repo'] or entry['repo']}/{entry['other_path'] or entry['path']}"
    return f"{entry['repo']}/{entry['path']}", other


def _read(pool: Pool, fold_of: dict[str, int], level: Level) -> Examples:
    pairs = []
    for entry in read_table(HERE / "pairs.tsv"):
        path, other = _paths(entry)
        one = pool.rows.get((path, int(entry["line"])))
        if one is not None and pool.sides[one].unit.level == level:
            verdict = VERDICTS[entry["verdict"]]
            pairs.append((one, pool.rows.get((other, int(entry["other_line"]))), verdict, fold_of[entry["repo"]]))
    return pool.examples(pairs)


def _short(checkouts: Path) -> Examples:
    """The short helpers that were pasted whole, of all pairs that were read in the applications of the rewrites."""
    entries = read_table(OWN_SET.with_name("pairs.tsv"))
    places = [
        [(f"{row['repo']}/{row[f'{side}path']}", int(row[f"{side}line"])) for side in ("", "other_")] for row in entries
    ]
    paths, repos = sorted({path for pair in places for path, _ in pair}), sorted({row["repo"] for row in entries})
    pool = Pool(parse_sources([(path, (checkouts / path).read_bytes()) for path in paths])[0], ["short"])
    found = pool.examples(
        [
            (*map(pool.rows.get, pair), VERDICTS[row["verdict"]], repos.index(row["repo"]) % FOLDS)
            for row, pair in zip(entries, places, strict=True)
        ]
    )
    return found.where(found.signals["verbatim"] > 0)


def _rows_in(pool: Pool, repo: str, level: Level) -> list[int]:
    return [
        row for row, side in enumerate(pool.sides) if side.file.path.startswith(f"{repo}/") and side.unit.level == level
    ]


def _unaligned(pool: Pool, pairs: list[tuple[int, int]], count: int) -> list[tuple[int, int]]:
    if not pairs:
        return []
    left, right = np.random.default_rng(0).permutation(pairs)[:count].T
    unaligned = signals_of(pool.units, pool.units, left, right, pool.files)["alignment"] < UNREAD_MAX_ALIGNMENT
    return list(zip(left[unaligned], right[unaligned], strict=True))


def _unread(pool: Pool, folds: dict[str, int], level: Level) -> Examples:
    return pool.examples(
        [
            (*pair, 0.0, fold)
            for repo, fold in folds.items()
            for pair in _unaligned(pool, pool.candidates(_rows_in(pool, repo, level)), UNREAD_PER_REPOSITORY)
        ]
    )


def _unread_utilities(pool: Pool, folds: dict[str, int]) -> Examples:
    """Self-contained methods of all the repositories together: the sort among which re-implementations are."""
    facts = pool.units.profiles.facts
    contained = (facts[:, Fact.STATE] + facts[:, Fact.FOREIGN] <= 0.04 * facts[:, Fact.TOKENS]) & (
        facts[:, Fact.MAY_OVERRIDE] == 0
    )
    fold_of = {row: fold for repo, fold in folds.items() for row in _rows_in(pool, repo, "method") if contained[row]}
    pairs = _unaligned(pool, pool.candidates(list(fold_of), NEAR_MISS), 8 * UNREAD_PER_REPOSITORY)
    return pool.examples([(one, other, 0.0, fold_of[one]) for one, other in pairs])


def _planted(files: dict[str, list[JavaFile]], folds: dict[str, int], edit: Edit) -> Examples:
    plants = [
        (plant, fold)
        for seed, (repo, fold) in enumerate(folds.items())
        for plant in plant_copies(files[repo], PLANTS_PER_REPOSITORY, seed, edit)
    ]
    pool = Pool([file for plant, _ in plants for file, _ in (plant.original, plant.copy)])
    return pool.examples([(pool.row_of(plant.original), pool.row_of(plant.copy), 1.0, fold) for plant, fold in plants])


def _independent() -> Examples:
    spans, jobs = zip(*independent_jobs(), strict=True)
    return _grouped([(span.file, span.unit) for span in spans], list(jobs), NEAR_MISS)


def _look_alikes() -> Examples:
    pairs = look_alike_pairs()
    pool = Pool([span.file for pair in pairs for span in pair])
    return pool.examples(
        [(pool.row_of(one[:2]), pool.row_of(other[:2]), 0.0, n % FOLDS) for n, (one, other) in enumerate(pairs)]
    )


def _grouped(subjects: list[Declared], groups: list[str], least: float = MIN_PRODUCT) -> Examples:
    """Duplicates and others are chosen alike, by their sketches, or the model would learn the choice."""
    pool = Pool([file for file, _ in subjects])
    group_of = {pool.row_of(subject): group for subject, group in zip(subjects, groups, strict=True)}
    group_of.pop(None, None)
    pairs = [
        (one, other, float(group_of[one] == group_of[other]), zlib.crc32(group_of[one].encode()) % FOLDS)
        for one, other in pool.candidates(list(group_of), least)
        if pool.sides[one].file is not pool.sides[other].file
    ]
    return replace(pool.examples(pairs), positives=sum(math.comb(size, 2) for size in Counter(groups).values()))


def _renamed(subject: Declared) -> Declared:
    """Answers to one question mostly share their method's name, which re-implementations seldom do."""
    file, unit = subject
    name = "".join("bcdfghjklm"[int(digit)] for digit in str(zlib.crc32(file.text)))
    renamed = read_file(file.path, re.sub(rf"\b{re.escape(unit.name)}\b", name, file.text.decode()))
    return renamed, renamed.units[file.units.index(unit)]
