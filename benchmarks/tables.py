"""Reads tables of labels."""

import csv
from pathlib import Path


def read_table(path: Path) -> list[dict[str, str]]:
    """Tab-separated, with a line of headings."""
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))
