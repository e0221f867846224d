"""Tells what `--since HEAD` stands for when the pre-commit framework runs it."""

import os
from collections.abc import Sequence
from pathlib import Path

from kindred_server.system.git import Repository
from kindred_server.system.paths import real_path


def base_under_pre_commit(root: Path, paths: Sequence[Path]) -> str | None:
    """In CI everything is committed, so nothing would ever be new since HEAD. None stands for all the code."""
    if from_ref := os.environ.get("PRE_COMMIT_FROM_REF"):
        return from_ref
    if not os.environ.get("PRE_COMMIT"):
        return "HEAD"
    repository = Repository(root)
    if repository.commit("HEAD") is None or repository.commit("MERGE_HEAD"):
        return "HEAD"
    # Nothing announces --all-files or --files, but only they pass files that are not staged.
    files = {real_path(path.parent) / path.name for path in paths if not path.is_dir()}
    return "HEAD" if files <= repository.staged() else None
