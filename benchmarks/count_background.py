"""Counts the shipped table of term rarities from a JDK's `lib/src.zip`."""

import argparse
import re
import zipfile
from pathlib import Path

import numpy as np

from kindred_analysis.features import background, signals
from kindred_analysis.features.counts import COLUMNS, count_terms, sequence_columns
from kindred_analysis.features.tokens import DECLARED, Role, tokenize
from kindred_analysis.syntax.declarations import JavaFile
from kindred_analysis.syntax.parsing import parse
from kindred_server.system.decoding import decode

MIN_BODY_BYTES = 100
MIN_METHODS = 6
BATCH = 300
PLATFORM = re.compile(r"(?!.*\.spi)(?:java\.(?:lang|util|io|nio|net|math|text|time|security)|javax\.crypto)(?:\..*)?")


def present_columns(files: list[JavaFile]) -> tuple[int, np.ndarray]:
    methods = [
        (file, unit)
        for file in files
        for unit in file.units
        if unit.level == "method" and unit.end - unit.body_start >= MIN_BODY_BYTES
    ]
    tokens = tokenize([file.documented_code(unit) for file, unit in methods])
    words = count_terms(tokens, {role: 1.0 for role in Role if role not in (Role.SYNTAX, Role.MODIFIER)})
    matrices = [
        # A sequence of one word shares that word's column, and must count once.
        words + count_terms(tokens, dict.fromkeys(DECLARED, 1.0), sequence_columns),
        signals.count_api(tokens),
        signals.count_literals(tokens),
        signals.count_shape(tokens),
        signals.count_skeleton(tokens),
        signals.count_signatures([unit for _, unit in methods]),
    ]
    return len(methods), np.concatenate([matrix.indices for matrix in matrices])


def platform_names(files: list[JavaFile]) -> set[str]:
    """Nested types are left out: names such as `Entry` and `Builder` are every project's."""
    return {
        unit.name
        for file in files
        if PLATFORM.fullmatch(file.package)
        for unit in file.units
        if unit.access == "public" and (unit.kind == "method" or unit.parent < 0)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="a JDK's lib/src.zip")
    frequency, methods, platform = np.zeros(COLUMNS, dtype=np.int32), 0, set()
    with zipfile.ZipFile(parser.parse_args().sources) as archive:
        names = sorted(name for name in archive.namelist() if name.endswith(".java"))
        for start in range(0, len(names), BATCH):
            files = [parse(name, decode(archive.read(name))) for name in names[start : start + BATCH]]
            count, columns = present_columns(files)
            methods += count
            platform |= platform_names(files)
            np.add.at(frequency, columns, np.int32(1))
    kept = np.flatnonzero(frequency >= MIN_METHODS)
    below_unseen = background.UNSEEN_RARITY - np.log(methods / np.minimum(frequency[kept], methods))
    commonness = np.clip(np.round(below_unseen * background.STEPS_PER_NAT), 1, 255).astype(np.uint8)
    target = Path(background.__file__).with_name(background.TABLE)
    np.savez_compressed(
        target,
        gaps=np.diff(kept, prepend=0).astype(np.uint16),
        commonness=commonness,
        platform=np.frombuffer(" ".join(sorted(platform)).encode(), dtype=np.uint8),
    )
    print(f"{len(kept)} terms from {methods} methods, {target.stat().st_size} bytes")


if __name__ == "__main__":
    main()
