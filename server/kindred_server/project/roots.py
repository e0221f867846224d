"""Tells which folder is the workspace when the user has not said."""

import os
from collections.abc import Sequence
from pathlib import Path

from kindred_server.project.sources import list_sources, would_list
from kindred_server.settings.schema import SETTINGS_FILE
from kindred_server.system.git import repository_top, tracked_java
from kindred_server.system.paths import real_path


def find_root(paths: Sequence[Path] = ()) -> Path:
    """The nearest folder with a `kindred.toml`, else the git repository, else the folder named."""
    here = real_path(Path.cwd())
    folders = {path if path.is_dir() else Path(os.path.realpath(path)).parent for path in paths} or {here}
    common = Path(os.path.commonpath(list(map(real_path, folders))))
    names_files = any(not path.is_dir() for path in paths)
    top = repository_top(common)
    for folder in (common, *common.parents):
        if (folder / SETTINGS_FILE).is_file():
            return folder
        if folder == top:
            return top if names_files or _belongs(common, top) else common
    return here if names_files and common.is_relative_to(here) else common


def find_gate_root(paths: Sequence[Path]) -> Path:
    """Which files a commit happens to touch must not decide what they are compared with.

    So a `kindred.toml` between them and the current folder's workspace counts only if all the Java is below it.
    """
    inner, outer = find_root(paths), find_root()
    if outer not in inner.parents or repository_top(inner) != repository_top(outer) or any(map(Path.is_dir, paths)):
        return inner
    listing = list_sources(outer, ())
    return inner if all(inner in (outer / name).parents for name in (*listing.found, *listing.absent)) else outer


def _belongs(folder: Path, top: Path) -> bool:
    """A project that lies in an ignored folder, as under a home folder that is kept in git, is on its own."""
    return would_list(top, (folder / "Any.java").relative_to(top).as_posix(), ()) or bool(tracked_java(folder))
