"""Tells which folder is the workspace when the user has not said."""

import os
from collections.abc import Sequence
from pathlib import Path

from kindred_server.settings.schema import SETTINGS_FILE


def find_root(paths: Sequence[Path] = ()) -> Path:
    """The nearest folder with a `kindred.toml`. Failing that, the folder named, or the files' project."""
    here = Path.cwd().resolve()
    folders = [path.resolve() if path.is_dir() else path.resolve().parent for path in paths] or [here]
    common = Path(os.path.commonpath(folders))
    names_files = any(not path.is_dir() for path in paths)
    for folder in (common, *common.parents):
        if (folder / SETTINGS_FILE).is_file():
            return folder
        if (folder / ".git").exists():
            return folder if names_files else common
    return here if names_files and common.is_relative_to(here) else common
