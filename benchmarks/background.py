"""Counts how rare each term is in a JDK's methods."""

import io
import re
import zipfile
from pathlib import Path

import numpy as np

from kindred_analysis.features import background
from kindred_analysis.features.channels import Channel
from kindred_analysis.features.counts import COLUMNS
from kindred_analysis.features.extraction import WORD_ROLES, Extraction
from kindred_analysis.syntax.declarations import JavaFile, Span
from kindred_analysis.syntax.tokens import count_tokens
from kindred_server.engine.reading import parse_sources

MIN_BODY_TOKENS = 22
MIN_METHODS = 6
BATCH = 300
PLATFORM = re.compile(r"(?!.*\.spi)(?:java\.(?:lang|util|io|nio|net|math|text|time|security)|javax\.crypto)(?:\..*)?")
CHANNELS = (Channel.API, Channel.LITERALS, Channel.SYNTAX, Channel.SKELETON, Channel.SIGNATURE)
"""Besides words. The others only ever rank within a workspace, which has its own statistics."""


def present_columns(files: list[JavaFile]) -> tuple[int, np.ndarray]:
    """How many methods there are, and each one's terms."""
    extraction = Extraction(
        [
            Span(file, unit)
            for file in files
            for unit in file.units
            if unit.level == "method" and count_tokens(file, unit.body_start, unit.end) >= MIN_BODY_TOKENS
        ]
    )
    words = extraction.counts([Channel.WORDS], dict.fromkeys([*WORD_ROLES, "doc", "comment"], 1.0))
    # Only a name keeps its small words.
    columns = [(words[:, :COLUMNS] + extraction.channel(Channel.NAME)).indices]
    return len(extraction.spans), np.concatenate(columns + [extraction.channel(one).indices for one in CHANNELS])


def platform_names(files: list[JavaFile]) -> set[str]:
    """Nested types are left out: names such as `Entry` and `Builder` are every project's."""
    return {
        unit.name
        for file in files
        if PLATFORM.fullmatch(file.package)
        for unit in file.units
        if unit.access == "public" and (unit.kind == "method" or unit.parent < 0)
    }


def count_background(sources: Path) -> bytes:
    frequency, methods, platform = np.zeros(COLUMNS, dtype=np.int32), 0, set()
    with zipfile.ZipFile(sources) as archive:
        names = sorted(name for name in archive.namelist() if name.endswith(".java"))
        for start in range(0, len(names), BATCH):
            files, _ = parse_sources([(name, archive.read(name)) for name in names[start : start + BATCH]])
            count, columns = present_columns(files)
            methods += count
            platform |= platform_names(files)
            np.add.at(frequency, columns, np.int32(1))
    kept = np.flatnonzero(frequency >= MIN_METHODS)
    below_unseen = background.UNSEEN_RARITY - np.log(methods / np.minimum(frequency[kept], methods))
    commonness = np.clip(np.round(below_unseen * background.STEPS_PER_NAT), 1, 255).astype(np.uint8)
    print(f"{len(kept)} terms from {methods} methods")
    np.savez_compressed(
        table := io.BytesIO(),
        gaps=np.diff(kept, prepend=0).astype(np.uint16),
        commonness=commonness,
        platform=np.frombuffer(" ".join(sorted(platform)).encode(), dtype=np.uint8),
    )
    return table.getvalue()
