"""Where git keeps a folder's history, and which files there matter. See `git help repository-layout`."""

import os
import re
from contextlib import suppress
from pathlib import Path

_REVISIONS = re.compile(r"(?:^|/)(?:\w*HEAD|packed-refs|shallow|(?:refs|reftable)/.*)$")


def git_folder_of(root: Path) -> Path | None:
    """It lies outside a worktree, a submodule and a subfolder. A worktree's own files are within it too."""
    with suppress(OSError, ValueError):
        for top in (root, *root.parents):
            folder = top / ".git"
            if folder.is_file():
                folder = top / _line_of(folder).removeprefix("gitdir: ")
            if (folder / "commondir").is_file():
                folder /= _line_of(folder / "commondir")
            if folder.is_dir():
                return folder.resolve()
    return None


def decides_what_is_ignored(name: str) -> bool:
    """The index does too: git ignores no file that it tracks."""
    return f"/{name}".endswith(("/info/exclude", "/index"))


def may_move_a_revision(name: str) -> bool:
    return bool(_REVISIONS.search(name)) and not name.endswith(".lock")


def _line_of(file: Path) -> str:
    return os.fsdecode(file.read_bytes()).rstrip("\r\n")
