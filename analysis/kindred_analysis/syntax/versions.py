"""The one way to follow files through changes: remember their digests, and ask later what differs."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from kindred_analysis.syntax.declarations import Files, JavaFile

Digests: TypeAlias = Mapping[str, int]
"""`JavaFile.digest` by path. It can be stored, so a restart is followed like an edit."""


class Changes(NamedTuple):
    written: list[JavaFile]
    """New or edited."""
    removed: list[str]

    @property
    def paths(self) -> set[str]:
        return {*self.removed, *(file.path for file in self.written)}


def digests_of(files: Files) -> dict[str, int]:
    return {path: file.digest for path, file in files.items()}


def changes_since(known: Digests, files: Files) -> Changes:
    written = [file for path, file in files.items() if known.get(path) != file.digest]
    return Changes(written, [path for path in known if path not in files])
