"""Decides which files belong to a workspace."""

import os
import re
import stat
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import rignore

from kindred_server.errors import KindredError
from kindred_server.settings.schema import SETTINGS_FILE
from kindred_server.system.decoding import UnreadableError, read_bytes
from kindred_server.system.git import Repository, Tracked, TreeEntry, repository_top, tracked_java

NOT_CHECKED_OUT = "a submodule that is not checked out"

_ERROR_PATH = re.compile(r"operation on (.*): ([^:]*?)(?: \(os error \d+\))?$", re.DOTALL)


@dataclass(slots=True)
class SourceList:
    found: dict[str, os.stat_result] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    absent: dict[str, tuple[str, TreeEntry]] = field(default_factory=dict)
    """The files that a sparse checkout leaves in git, each with a folder of its repository."""
    left_out: Counter[str] = field(default_factory=Counter)
    """How many there are of `excluded file`, `ignored file` and `ignored folder`."""
    inner_settings: list[str] = field(default_factory=list)


def list_sources(root: Path, exclude: Sequence[str]) -> SourceList:
    """Like git, follows no link to a folder, and never ignores a tracked file."""
    listing = SourceList()
    excluded = exclusion(exclude)
    walked = _walked(root, listing.skipped)
    candidates = {name: stat.S_ISLNK(mode) for name, mode in walked.items() if _may_be_source(name, mode)}
    for name, (folder, tracked) in _tracked(root).items():
        if tracked.entry.is_submodule:
            if not any(other.startswith(f"{name}/") for other in candidates):
                listing.skipped[name] = NOT_CHECKED_OUT
        elif name not in walked and os.path.lexists(root / name):
            candidates[name] = True  # Any folder on the way may have become a link.
        elif name not in walked and tracked.is_sparse and not tracked.entry.is_link and not excluded(name):
            listing.absent[name] = folder, tracked.entry
    wanted = {name: is_indirect for name, is_indirect in candidates.items() if not excluded(name)}
    _admit(root, wanted, listing)
    listing.left_out["excluded file"] = sum(name.endswith(".java") for name in candidates.keys() - wanted.keys())
    listing.left_out += _ignored(root, walked, candidates)
    listing.inner_settings = sorted(n for n in walked if n.endswith(f"/{SETTINGS_FILE}") and not excluded(n))
    listing.skipped = {
        name: why
        for name, why in (listing.skipped | _unread_rules(root, walked)).items()
        if not excluded(name) and not excluded(f"{name}/")
    }
    return listing


def read_absent(root: Path, listing: SourceList) -> dict[str, bytes]:
    contents: dict[str, bytes] = {}
    for folder in {folder for folder, _ in listing.absent.values()}:
        entries = {name: entry for name, (holder, entry) in listing.absent.items() if holder == folder}
        contents.update(zip(entries, Repository(root / folder).contents(list(entries.values())), strict=True))
    return contents


def would_list(root: Path, name: str, exclude: Sequence[str]) -> bool:
    """Whether an untracked file belongs, or will once it is saved."""
    target = root / name
    while not os.path.lexists(target) and target != root:
        target = target.parent
    on_the_way = {target, *target.parents}
    reached = target == root or target in _walk(root, {}, lambda path: path not in on_the_way)
    return name.endswith(".java") and reached and not exclusion(exclude)(name)


def shown_name(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def exclusion(patterns: Sequence[str]) -> Callable[[str], bool]:
    if not patterns:
        return lambda name: False
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns).match_file
    except ValueError as error:
        raise KindredError(f"`exclude` takes patterns as in .gitignore. {error}") from error


def _walked(root: Path, skipped: dict[str, str]) -> dict[str, int]:
    """The mode of everything that is not ignored. The root is the empty name."""
    prefix = len(str(root).rstrip(os.sep)) + 1
    modes = {}
    for path in _walk(root, skipped):
        name = str(path)[prefix:].replace(os.sep, "/")
        modes[name] = 0
        with suppress(OSError):
            modes[name] = path.lstat().st_mode
    return modes


def _may_be_source(name: str, mode: int) -> bool:
    return name.endswith(".java") or stat.S_ISLNK(mode)


def _tracked(root: Path, folder: str = "") -> dict[str, tuple[str, Tracked]]:
    """A submodule that is checked out gives way to its files."""
    found = {}
    for path, tracked in tracked_java(root / folder).items():
        name = folder + path
        if not tracked.entry.is_submodule or not os.path.lexists(root / name / ".git"):
            found[name] = folder, tracked
        elif path != "./" and not os.path.islink(root / name):  # noqa: PTH114 - pathlib's may raise
            found |= _tracked(root, f"{name}/")
    return found


def _admit(root: Path, candidates: dict[str, bool], listing: SourceList) -> None:
    """Each says whether it may lead through a link. A file with several paths is listed under its first real one."""
    seen = set()
    for name in sorted(candidates, key=lambda name: (candidates[name], name)):
        path, is_link = root / name, candidates[name]
        try:
            if is_link and not path.resolve().is_relative_to(root):
                if name.endswith(".java") or path.is_dir():
                    listing.skipped[name] = "a link that leads outside the workspace"
            elif name.endswith(".java") and not stat.S_ISDIR((status := path.stat()).st_mode):
                identity = (status.st_dev, status.st_ino or name)
                if not name.isprintable() and re.search("[\ud800-\udfff]", name):
                    listing.skipped[shown_name(name)] = "its name is not UTF-8"
                elif identity not in seen:
                    seen.add(identity)
                    listing.found[name] = status
        except PermissionError as error:
            listing.skipped[name] = f"cannot be read: {error.strerror}"
        except (OSError, RuntimeError):
            if name.endswith(".java"):
                listing.skipped[name] = "a link that leads nowhere" if is_link else "cannot be reached"


def _ignored(root: Path, walked: dict[str, int], candidates: dict[str, bool]) -> Counter[str]:
    """An ignored folder is not entered: it may be far larger than the workspace."""
    counts: Counter[str] = Counter()
    for folder in (name for name, mode in walked.items() if stat.S_ISDIR(mode)):
        with suppress(OSError), os.scandir(f"{root}/{folder}") as entries:
            for entry in entries:
                name = f"{folder}/{entry.name}" if folder else entry.name
                if name not in walked and name not in candidates and entry.name != ".git":
                    counts["ignored folder"] += entry.is_dir()
                    counts["ignored file"] += name.endswith(".java")
    return counts


def _unread_rules(root: Path, walked: dict[str, int]) -> dict[str, str]:
    """The walk passes over these in silence."""
    paths = [root / name for name in walked if name.rpartition("/")[2] == ".gitignore"]
    if top := repository_top(root):
        above = [folder / ".gitignore" for folder in root.parents if folder.is_relative_to(top)]
        paths += filter(os.path.lexists, [*above, top / ".git/info/exclude"])
    reasons = {}
    for path in paths:
        name = shown_name(Path(os.path.relpath(path, root)).as_posix())
        try:
            read_bytes(path).decode()
        except UnreadableError as error:
            reasons[name] = f"{error}, so its rules do not apply"
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            reasons[name] = f"line {line} is not UTF-8, so its rules from there on do not apply"
    return reasons


def _walk(root: Path, skipped: dict[str, str], prune: Callable[[Path], bool] | None = None) -> Iterator[Path]:
    in_repository = repository_top(root) is not None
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
