"""Loads the data sets into the product's own corpus, and scores rankings as each set's literature does."""

import gzip
import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.metrics import average_precision, best_f1, first_ranks
from benchmarks.tables import read_table
from kindred_analysis.search.corpus import Corpus
from kindred_analysis.search.counting import Counts, count_files, with_enclosed
from kindred_analysis.search.language import count_prose
from kindred_analysis.syntax.declarations import Level
from kindred_server.engine.reading import parse_sources

SETS = {
    "easyclinic-en": "type",
    "easyclinic-it": "type",
    "etour-en": "type",
    "etour-it": "type",
    "jedit-4.3": "method",
    "argouml-0.22": "method",
}
ARGOUML = "cscorley/argouml-mirror"


@dataclass(frozen=True)
class Task:
    name: str
    level: Level
    corpus: Corpus
    texts: list[str]
    positions: np.ndarray
    """Of the set's targets on the level, which may hold more."""
    relevant: np.ndarray
    """A row for each text, a column for each target."""
    pooled: bool
    """Traceability ranks all pairs in one list; feature location ranks for each query."""
    together: bool = True
    """Whether the texts are given at once, as to `kindred trace`, or each alone, as to `kindred search`."""

    @property
    def system(self):
        return self.name.partition("-")[0]

    def queries(self):
        groups = [self.texts] if self.together else [[text] for text in self.texts]
        return [query for texts in groups for query in self.corpus.read(texts, self.level)]

    def scores(self, scorer):
        return np.stack([scorer(query)[self.positions] for query in self.queries()])

    def by_class(self):
        """The same issues, with the classes of the changed methods as their targets."""
        relevant = np.zeros((len(self.texts), len(self.corpus.types.rows)), dtype=bool)
        queries, targets = self.relevant.nonzero()
        relevant[queries, self.corpus.owners[self.positions[targets]]] = True
        positions = np.arange(relevant.shape[1])
        return replace(self, name=f"{self.name} classes", level="type", positions=positions, relevant=relevant)

    def figures(self, scores):
        if self.pooled:
            precision = average_precision(scores.ravel(), self.relevant.ravel())
            return {"AP": precision, "F1": best_f1(scores, self.relevant)}
        ranks = first_ranks(scores, self.relevant)
        return {"MRR": float(np.mean(1 / ranks)), "mean rank": ranks.mean(), "median rank": np.median(ranks)}


def described(figures):
    return ", ".join(f"{name} {value:{'.0f' if 'rank' in name else '.3f'}}" for name, value in figures.items())


def add_data_arguments(parser):
    parser.add_argument("data", type=Path, help="the folder that holds " + ", ".join(SETS))
    parser.add_argument("--checkouts", type=Path, required=True, help=f"holds {ARGOUML} at tag VERSION_0_22")


def load(name, data, checkouts):
    folder, level = data / name, SETS[name]
    language = "italian" if name.endswith("-it") else "english"
    if name.startswith("argouml"):
        counts, ids = _checked_out_methods(checkouts / ARGOUML)
    else:
        targets = _records(next(folder.glob("targets.jsonl*")))
        readers = {"text": _texts, "java-file": _java_files, "java-method": _one_line_methods}
        counts, ids = readers[targets[0]["kind"]](targets, language)
    queries = _records(folder / "queries.jsonl")
    corpus = Corpus(counts, language)
    ids = np.array(ids)[corpus.at(level).rows]
    positions = np.flatnonzero(ids != "")
    rows = {query["id"]: row for row, query in enumerate(queries)}
    relevant = np.zeros((len(queries), len(positions)), dtype=bool)
    for link in read_table(folder / "links.tsv"):
        [found] = np.nonzero(ids[positions] == link["target"])
        if not len(found):
            raise SystemExit(f"{name}: no target is called {link['target']}.")
        relevant[rows[link["query"]], found] = True
    return Task(name, level, corpus, [query["text"] for query in queries], positions, relevant, level == "type")


def parse_folder(root):
    paths = sorted(root.rglob("*.java"))
    if not paths:
        raise SystemExit(f"No Java source in {root}. Check the project out there.")
    return parse_sources([(path.relative_to(root).as_posix(), path.read_bytes()) for path in paths])[0]


def _records(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as stream:
        return [json.loads(line) for line in stream]


def _java_files(targets, language):
    files, _ = parse_sources([(target["id"] + ".java", target["text"]) for target in targets])
    ids = [Path(file.path).stem if unit is file.main_type() else "" for file in files for unit in file.units]
    return count_files(files, language), ids


def _checked_out_methods(root):
    files = parse_folder(root)
    return count_files(files, "english"), [_method_id(file, unit) for file in files for unit in file.units]


def _method_id(file, unit):
    is_local = unit.is_in_anonymous_class or any(outer.level == "method" for outer in file.enclosing(unit))
    if unit.level == "type" or not unit.has_body or is_local:
        return ""
    types = [re.sub(r"<.*>", "", written).replace("...", "[]").rpartition(".")[2] for written in unit.parameters]
    return f"{unit.symbol.replace('#', '.')}({','.join(types)})"


def _texts(targets, language):
    """An id is a class's name or, in EasyClinic, a number, which gives no word."""
    ids = [target["id"] for target in targets]
    return _counts(ids, [target["text"] for target in targets], [0] * len(ids), language), ids


def _one_line_methods(targets, language):
    """They do not parse, so they are read as text. A class is the methods whose ids name it."""
    classes = {}
    for target in targets:
        owner, _, name = target["id"].partition("(")[0].rpartition(".")
        classes.setdefault(owner, [("", owner.rpartition(".")[2], "")]).append((target["id"], name, target["text"]))
    rows = [(*unit, distance) for units in classes.values() for distance, unit in enumerate(units)]
    ids, names, texts, distances = zip(*rows, strict=True)
    return _counts(names, texts, distances, language), ids


def _counts(names, texts, distances, language):
    distances = np.array(distances, dtype=np.int32)
    return Counts(
        words=with_enclosed(count_prose(texts, language), distances),
        names=count_prose(names, language),
        mentions=count_prose([""] * len(texts), language),
        identities=np.zeros_like(distances),
        distances=distances,
        is_type=distances == 0,
        is_secondary=np.zeros(len(texts), dtype=bool),
    )
