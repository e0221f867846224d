"""Walks a workspace's build files, from the root down to each module."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from os.path import isfile
from pathlib import Path
from posixpath import join
from typing import TypeVar

from kindred_analysis.syntax.layout import module_of
from kindred_server.project.build_files import Build, read_catalog, read_gradle, read_pom, read_properties
from kindred_server.system.cache import Cache, code_version, digest
from kindred_server.system.decoding import UnreadableError, decode, read_bytes

T = TypeVar("T")

_SCRIPTS = ("build.gradle", "build.gradle.kts")
_POM, _PROPERTIES, _CATALOG = "pom.xml", "gradle.properties", "gradle/libs.versions.toml"
_FILES = (_POM, _PROPERTIES, *_SCRIPTS)
# Where a Gradle build keeps what all its modules share.
_SHARED_SCRIPTS = ("*.gradle*", "gradle/*.gradle*", "buildSrc/src/main/*/*.gradle*", "build-logic/src/main/*/*.gradle*")
_MAX_DEPTH = 3
"""Of a module that does not keep its sources in `src`."""


@dataclass(slots=True)
class Builds:
    by_folder: dict[str, Build] = field(default_factory=dict)
    """The root is the empty name. A folder without a build file passes on what it inherits."""
    tools: set[str] = field(default_factory=set)
    skipped: dict[str, str] = field(default_factory=dict)


def folder_of(path: str) -> str:
    """The deepest folder whose build file may be a source file's."""
    return module_of(path) if "/src/" in f"/{path}" else "/".join(path.split("/")[:-1][:_MAX_DEPTH])


def lineage(folder: str) -> list[str]:
    """From the root down to `folder`."""
    parts = folder.split("/") if folder else []
    return ["/".join(parts[:depth]) for depth in range(len(parts) + 1)]


def read_builds(root: Path, folders: Iterable[str], cache: Cache) -> Builds:
    ordered = sorted({outer for inner in folders for outer in lineage(inner)})
    shared = [path.relative_to(root).as_posix() for pattern in _SHARED_SCRIPTS for path in sorted(root.glob(pattern))]
    shared = [name for name in shared if name.endswith((".gradle", ".gradle.kts")) and name not in _SCRIPTS]
    contents, unreadable = {}, {}
    for name in [_CATALOG, *shared, *(join(folder, name) for folder in ordered for name in _FILES)]:
        try:
            if name.isprintable() and isfile(f"{root}/{name}"):  # noqa: PTH113 - pathlib's may raise
                contents[name] = read_bytes(root / name)
        except UnreadableError as error:
            unreadable[name] = str(error)
    key = digest("builds", code_version(), ordered, contents)
    stored = cache.load(key, Builds)
    builds = stored[0] if stored else _parse(contents, shared, ordered)
    if contents and not stored:
        cache.save(key, builds)
    builds.skipped |= unreadable
    return builds


def _parse(contents: Mapping[str, bytes], shared_scripts: list[str], folders: list[str]) -> Builds:
    builds = Builds()

    def read(name: str, reader: Callable[[str], T]) -> T | None:
        try:
            return reader(decode(contents[name])) if name in contents else None
        except UnreadableError as error:
            builds.skipped[name] = str(error)
            return None

    catalog = read(_CATALOG, read_catalog) or {}
    shared = Build()
    for name in shared_scripts:
        shared = read(name, partial(read_gradle, parent=shared, catalog=catalog)) or shared
    for folder in folders:
        parent = builds.by_folder[folder.rpartition("/")[0]] if folder else shared
        variables = parent.variables | (read(join(folder, _PROPERTIES), read_properties) or {})
        build = Build([], variables, parent.managed, parent.release, parent.encoding)
        for name in (_POM, *_SCRIPTS):
            reader = partial(read_gradle, catalog=catalog) if name in _SCRIPTS else partial(read_pom)
            if stated := read(join(folder, name), partial(reader, parent=build)):
                builds.tools.add("gradle" if name in _SCRIPTS else "maven")
                dependencies = [*build.dependencies, *stated.dependencies]
                build = replace(stated, dependencies=dependencies, produces=stated.produces or build.produces)
        builds.by_folder[folder] = build
    return builds


def is_build_file(name: str) -> bool:
    """Whether `read_builds` may read a file of this name."""
    return any(map(Path(name).match, (_CATALOG, *_SHARED_SCRIPTS, *_FILES)))
