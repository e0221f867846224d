"""Decides which files belong to a workspace."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import rignore

from kindred_server.errors import KindredError

_ERROR_PATH = re.compile(r"operation on (.*): ([^:]*?)(?: \(os error \d+\))?$", re.DOTALL)


@dataclass(slots=True)
class SourceList:
    found: dict[str, os.stat_result] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)


def list_sources(root: Path, exclude: Sequence[str]) -> SourceList:
    """Like git, follows no link to a folder. A file with several paths is listed under its first real one."""
    listing = SourceList()
    excluded = exclusion(exclude)
    prefix = len(str(root).rstrip(os.sep)) + 1
    candidates = []
    for path in _walk(root, listing.skipped):
        name = str(path)[prefix:].replace(os.sep, "/")
        is_link = os.path.islink(path)  # noqa: PTH114 - pathlib raises in a folder that cannot be entered.
        if (name.endswith(".java") or is_link) and not excluded(name):
            candidates.append((is_link, name, path))
    seen = set()
    for is_link, name, path in sorted(candidates):
        try:
            if is_link and not path.resolve().is_relative_to(root):
                if name.endswith(".java") or path.is_dir():
                    listing.skipped[name] = "a link that leads outside the workspace"
            elif name.endswith(".java") and not path.is_dir():
                status = path.stat()
                identity = (status.st_dev, status.st_ino or name)
                if not name.isprintable() and re.search("[\ud800-\udfff]", name):
                    listing.skipped[os.fsencode(name).decode(errors="replace")] = "its name is not UTF-8"
                elif identity not in seen:
                    seen.add(identity)
                    listing.found[name] = status
        except PermissionError as error:
            listing.skipped[name] = f"cannot be read: {error.strerror}"
        except (OSError, RuntimeError):
            if name.endswith(".java"):
                listing.skipped[name] = "a link that leads nowhere" if is_link else "cannot be reached"
    listing.skipped = {
        name: why for name, why in listing.skipped.items() if not excluded(name) and not excluded(f"{name}/")
    }
    return listing


def would_list(root: Path, name: str, exclude: Sequence[str]) -> bool:
    """Whether a file belongs, or will once it is saved."""
    target = root / name
    while not os.path.lexists(target) and target != root:
        target = target.parent
    on_the_way = {target, *target.parents}
    reached = target == root or target in _walk(root, {}, lambda path: path not in on_the_way)
    return name.endswith(".java") and reached and not exclusion(exclude)(name)


def exclusion(patterns: Sequence[str]) -> Callable[[str], bool]:
    if not patterns:
        return lambda name: False
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns).match_file
    except ValueError as error:
        raise KindredError(f"`exclude` takes patterns as in .gitignore. {error}") from error


def _walk(root: Path, skipped: dict[str, str], prune: Callable[[Path], bool] | None = None) -> Iterator[Path]:
    in_repository = any((folder / ".git").exists() for folder in (root, *root.parents))
    walker = rignore.walk(
        root,
        ignore_hidden=False,
        read_ignore_files=False,
        read_parents_ignores=in_repository,
        read_global_git_ignore=in_repository,
        require_git=in_repository,
        overrides=["!.git"],
        should_exclude_entry=prune,
    )
    while True:
        try:
            path = next(walker, None)
        except OSError as error:
            if match := _ERROR_PATH.search(str(error)):
                skipped[Path(os.path.relpath(match[1], root)).as_posix()] = f"cannot be read: {match[2]}"
            continue
        if path is None:
            return
        yield path
