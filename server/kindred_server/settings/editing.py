"""Changes `kindred.toml` and keeps everything else in it, comments included."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

import tomlkit
from filelock import FileLock
from tomlkit.items import AoT

from kindred_server.errors import KindredError
from kindred_server.settings.schema import SETTINGS_FILE, load_settings, read_settings_text
from kindred_server.system.atomic import write_atomically
from kindred_server.system.cache import Cache, digest


def edit_settings(root: Path, change: Callable[[tomlkit.TOMLDocument], None]) -> None:
    path = (root / SETTINGS_FILE).resolve()
    if path.exists() and not os.access(path, os.W_OK):  # Replacing a file takes no right to write it.
        raise KindredError(f"Cannot write {path}: it is read-only. It is unchanged.")
    try:
        with _lock_for(path):
            load_settings(root)  # A file that we cannot read whole is not ours to rewrite.
            text = read_settings_text(path) if path.exists() else ""
            document = tomlkit.parse(text.replace("\r\n", "\n"))
            change(document)
            edited = tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n")
            write_atomically(path, [edited.encode()], durable=True)
    except OSError as error:
        raise KindredError(f"Cannot write {path}: {error.strerror}. It is unchanged.") from error


def dismiss(root: Path, symbols: Iterable[str]) -> None:
    def add_entry(document: tomlkit.TOMLDocument) -> None:
        entries = document.setdefault("dismissed", tomlkit.aot())
        members = tomlkit.array()
        members.extend(sorted(set(symbols)))
        entry = tomlkit.table() if isinstance(entries, AoT) else tomlkit.inline_table()
        entry["members"] = members.multiline(isinstance(entries, AoT))
        entries.append(entry)
        if isinstance(entries, AoT) and len(entries) > 1 and not entries[-2].as_string().endswith("\n\n"):
            entry.trivia.indent = "\n"

    edit_settings(root, add_entry)


def _lock_for(path: Path) -> FileLock:
    """Two editors may write at once. The lock lies outside the workspace, in a folder that can be written."""
    return FileLock(Cache().scratch_folder() / f"{digest(str(path))}.lock")
