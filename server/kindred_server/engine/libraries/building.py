"""Reads a library's sources into an index."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from kindred_analysis.libraries.api import exported_packages, looks_private
from kindred_analysis.libraries.index import LibraryIndex
from kindred_analysis.libraries.indexing import Part, join_parts, read_part
from kindred_server.engine.reading import Source, parse_sources
from kindred_server.project.archives import Archive, open_archive
from kindred_server.system.decoding import UnreadableError
from kindred_server.system.workers import batches, map_tasks, worker_pool

_MODULE_INFO = "module-info.java"
# Exported, but a project cannot use them without a compiler flag or a warning.
_UNSUPPORTED_MODULES = ("jdk.incubator.", "jdk.unsupported", "jdk.internal.")

_Exports = Mapping[str, frozenset[str]]
"""Each module's public packages, by the folder of its declaration."""
_Result = tuple[Part, dict[str, str], int]


def build_index(
    path: Path, report: Callable[[int, int], None], *, in_background: bool = False
) -> tuple[LibraryIndex, dict[str, str]]:
    """The index, and the reason for each file that was skipped."""
    with open_archive(path) as archive:
        is_jdk = any(name.startswith(("java.base/", "java/lang/")) for name in archive.sizes)
        exports = {
            name.removesuffix(_MODULE_INFO): exported_packages(content)
            for name, content in _read(archive, [name for name in archive.sizes if _is_module_info(name)])
        }
        names = [name for name in archive.sizes if not _is_module_info(name)]
        # Most of a JDK is private, and its paths say which part.
        unread = {name for name in names if is_jdk and not _is_jdk_api(name, exports)}
        sources: list[Source] = list(_read(archive, [name for name in names if name not in unread]))
    parts, skipped, done = [], archive.skipped, 0
    report(0, len(sources))
    tasks = batches(sources, lambda source: len(source[1]))
    run = _run_elsewhere if in_background and len(tasks) > 1 else map_tasks
    for part, unparsed, count in run(partial(_read_batch, exports=exports), tasks):
        parts.append(part)
        skipped |= unparsed
        report(done := done + count, len(sources))
    unread_types = (_split_jdk_path(name)[1].removesuffix(".java").replace("/", ".") for name in unread)
    return join_parts(parts, unread_types, is_jdk=is_jdk), dict(sorted(skipped.items()))


def _read(archive: Archive, names: list[str]) -> Iterator[tuple[str, bytes]]:
    for name in names:
        try:
            yield name, archive.read(name)
        except UnreadableError as error:
            archive.skipped[name] = str(error)


def _is_module_info(name: str) -> bool:
    return name.rpartition("/")[2] == _MODULE_INFO


def _split_jdk_path(name: str) -> tuple[str, str]:
    """The module, which Java 8 does not have, and the rest."""
    module, _, rest = name.partition("/")
    return (module, rest) if "." in module else ("", name)


def _is_jdk_api(name: str, exports: _Exports) -> bool:
    module, rest = _split_jdk_path(name)
    package = rest.rpartition("/")[0].replace("/", ".")
    declared = exports.get(f"{module}/" if module else "")
    if declared is None:
        return package.startswith(("java.", "javax."))
    return package in declared and not module.startswith(_UNSUPPORTED_MODULES)


def _is_exported(path: str, package: str, exports: _Exports) -> bool:
    # A multi-release jar keeps its one declaration apart from the packages.
    folders = [folder for folder in exports if path.startswith(folder) or folder.startswith("META-INF/")]
    return package in exports[max(folders, key=len)] if folders else not looks_private(package)


def _read_batch(sources: Sequence[Source], exports: _Exports) -> _Result:
    files, skipped = parse_sources(sources)
    is_public = {file.path: _is_exported(file.path, file.package, exports) for file in files}
    public, private = ([file for file in files if is_public[file.path] == wanted] for wanted in (True, False))
    return read_part(public, private), skipped, len(sources)


def _run_elsewhere(work: Callable[[Sequence[Source]], _Result], tasks: Sequence[Sequence[Source]]) -> Iterator[_Result]:
    """Hands all the work to a process: holding the interpreter's lock would slow every edit."""
    done = 0
    with suppress(BrokenExecutor, OSError), worker_pool(1) as pool:
        for task in tasks:
            yield pool.submit(work, task).result()
            done += 1
    yield from map_tasks(work, tasks[done:])
