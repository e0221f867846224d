"""Builds an index with the help of the cache and of worker processes."""

from collections.abc import Iterator
from functools import partial
from zlib import crc32

from kindred_analysis.features.extraction import Extraction
from kindred_analysis.index.index import Index, spans_in
from kindred_analysis.index.postings import Postings
from kindred_analysis.index.ranker import Ranker
from kindred_analysis.index.statistics import LatentSpace, Rarities, Statistics
from kindred_analysis.syntax.declarations import Files, JavaFile, Level, Span
from kindred_server.system.cache import Cache, code_version, digest
from kindred_server.system.progress import Progress
from kindred_server.system.workers import BATCH_BYTES, map_tasks


def build_index(files: Files, level: Level, ranker: Ranker, cache: Cache, progress: Progress) -> Index:
    """The same with any cache or none. After a change on disk, only the changed file's group is counted again."""
    recipe = digest("index", code_version(), level, repr(ranker))
    groups = {
        digest(recipe, [file.digest for file in group], [file.path for file in group]): group
        for group in _groups(files)
    }
    counts = {key: found for key in groups if (found := _load_counts(cache, key))}
    missing = [(key, group) for key, group in groups.items() if key not in counts]
    for key, counted in map_tasks(partial(_count_group, level, ranker), missing):
        counts[key] = counted
        cache.save(key, counted.units, counted.arrays())
        progress(f"Indexing {level}s", len(counts), len(groups))
    statistics = _statistics(cache, digest("statistics", list(groups)), ranker, [counts[key] for key in groups])

    def parts() -> Iterator[tuple[list[Span], Postings]]:
        for done, (key, group) in enumerate(groups.items()):
            progress(f"Weighing {level}s", done, len(groups))
            yield spans_in(group, level), counts.pop(key)

    return Index.of(files, level, ranker, statistics, parts())


def _groups(files: Files) -> list[list[JavaFile]]:
    """By a hash of the path, so that a file stays in its group, and any group is a fair sample."""
    size = sum(len(file.text) for file in files.values())
    groups: list[list[JavaFile]] = [[] for _ in range(1 << (size // (2 * BATCH_BYTES)).bit_length())]
    for path, file in files.items():
        groups[crc32(path.encode(errors="replace")) % len(groups)].append(file)
    return groups


def _count_group(level: Level, ranker: Ranker, task: tuple[str, list[JavaFile]]) -> tuple[str, Postings]:
    return task[0], ranker.count(Extraction(spans_in(task[1], level)))


def _load_counts(cache: Cache, key: str) -> Postings | None:
    entry = cache.load(key, int)
    return Postings.from_arrays(entry[1], entry[0]) if entry else None


def _statistics(cache: Cache, key: str, ranker: Ranker, counts: list[Postings]) -> Statistics:
    if entry := cache.load(key, int):
        units, (terms, values, latent_terms, basis) = entry[0], entry[1].values()
        return Statistics(Rarities(units, terms, values), LatentSpace(latent_terms, basis))
    statistics = ranker.fit(counts)
    rarities, space = statistics.rarities, statistics.space
    arrays = {"terms": rarities.terms, "values": rarities.values, "latent_terms": space.terms, "basis": space.basis}
    cache.save(key, rarities.units, arrays)
    return statistics
