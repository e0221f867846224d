"""Walks a workspace's build files, from the root down to each module."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from os.path import isfile
from pathlib import Path
from typing import TypeVar

from kindred_analysis.java.layout import module_of
from kindred_server.workspace.decoding import UnreadableError, read_text
from kindred_server.workspace.libraries.build_files import Build, read_catalog, read_gradle, read_pom, read_properties

T = TypeVar("T")

_SCRIPTS = ("build.gradle", "build.gradle.kts")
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


def read_builds(root: Path, folders: Iterable[str]) -> Builds:
    builds = Builds()

    def read(path: Path, reader: Callable[[str], T]) -> T | None:
        try:
            return reader(read_text(path)) if isfile(path) else None  # noqa: PTH113 - pathlib's may raise
        except UnreadableError as error:
            builds.skipped[path.relative_to(root).as_posix()] = str(error)
            return None

    catalog = read(root / "gradle" / "libs.versions.toml", read_catalog) or {}
    shared = Build()
    for path in (path for pattern in _SHARED_SCRIPTS for path in sorted(root.glob(pattern))):
        if path.name.endswith((".gradle", ".gradle.kts")) and path.name not in _SCRIPTS:
            shared = read(path, partial(read_gradle, parent=shared, catalog=catalog)) or shared
    for folder in sorted({outer for inner in folders for outer in lineage(inner)}):
        parent = builds.by_folder[folder.rpartition("/")[0]] if folder else shared
        variables = parent.variables | (read(root / folder / "gradle.properties", read_properties) or {})
        build = Build([], variables, parent.managed, parent.release)
        for name in ("pom.xml", *_SCRIPTS):
            reader = partial(read_gradle, catalog=catalog) if name in _SCRIPTS else partial(read_pom)
            if stated := read(root / folder / name, partial(reader, parent=build)):
                builds.tools.add("gradle" if name in _SCRIPTS else "maven")
                dependencies = [*build.dependencies, *stated.dependencies]
                build = replace(stated, dependencies=dependencies, produces=stated.produces or build.produces)
        builds.by_folder[folder] = build
    return builds
