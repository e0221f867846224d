"""Loads the labelled sets of re-implementations as Java files that can be written to a workspace."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.tables import read_table
from kindred_analysis.semantics.reading import read_file
from kindred_analysis.syntax.declarations import JavaFile, Level, Unit
from kindred_server.system.decoding import decode

SETS = ("algorithms", "gcj", "semanticclonebench", "sesame")

_PACKAGE = re.compile(r"^\s*package\s+[\w.]+\s*;", re.MULTILINE)


@dataclass(frozen=True)
class ReuseSet:
    """Each file holds one labelled unit. A set has either a group for each file, or rated pairs of files."""

    name: str
    level: Level
    sources: dict[str, str]
    """By a path that says nothing of the label."""
    groups: list[str] = field(default_factory=list)
    pairs: list[tuple[int, int, bool]] = field(default_factory=list)

    def units(self) -> list[tuple[JavaFile, Unit]]:
        files = [read_file(path, source) for path, source in self.sources.items()]
        return [(file, labelled_unit(file, self.level)) for file in files]

    def write(self, root: Path) -> None:
        root.mkdir(parents=True, exist_ok=True)
        for path, source in self.sources.items():
            (root / path).write_text(source, encoding="utf-8")


def labelled_unit(file: JavaFile, level: Level) -> Unit:
    return file.main_type() if level == "type" else next(unit for unit in file.units if unit.level == "method")


def load(name: str, data: Path, checkouts: Path | None = None) -> ReuseSet:
    """`data` holds a folder for each set. Only `algorithms` needs `checkouts`, laid out as OWNER/NAME."""
    if name == "algorithms":
        rows = read_table(data / name / "labels.tsv")
        texts = [_PACKAGE.sub("", decode((checkouts / row["repo"] / row["path"]).read_bytes())) for row in rows]
        return ReuseSet(name, "type", _named(texts), [row["group"] for row in rows])
    with (data / name / "units.jsonl").open(encoding="utf-8") as stream:
        units = [json.loads(line) for line in stream]
    groups = [unit["group"] for unit in units]
    if units[0]["kind"] == "file":
        return ReuseSet(name, "type", _named([unit["code"] for unit in units]), groups)
    sources = _named([f"class Holder {{\n{unit.get('doc') or ''}\n{unit['code']}\n}}\n" for unit in units])
    if groups[0] is not None:
        return ReuseSet(name, "method", sources, groups)
    row_of = {str(unit["id"]): row for row, unit in enumerate(units)}
    rated = read_table(data / name / "pairs.tsv")
    return ReuseSet(
        name, "method", sources, pairs=[(row_of[p["a"]], row_of[p["b"]], float(p["score"]) > 0.5) for p in rated]
    )


def _named(texts: list[str]) -> dict[str, str]:
    return {f"U{number:04}.java": text for number, text in enumerate(texts)}
