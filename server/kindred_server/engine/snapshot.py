"""A workspace at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from kindred_analysis.syntax.declarations import Files
from kindred_server.engine.remarks import Remarks
from kindred_server.project.encodings import Encodings
from kindred_server.project.sources import SourceList
from kindred_server.settings.schema import Settings
from kindred_server.system.paths import real_path


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Never changed, so any thread may keep one. A service answers for the snapshot that it is given."""

    root: Path
    settings: Settings = field(default_factory=Settings)
    files: Files = field(default_factory=dict)
    """Sorted by path."""
    skipped: Mapping[str, str] = field(default_factory=dict)
    """The reason for each file that belongs and was not analysed."""
    listing: SourceList = field(default_factory=SourceList)
    encodings: Encodings = field(default_factory=Encodings)
    remarks: Remarks = field(default_factory=dict)

    def name_of(self, path: Path) -> str | None:
        """The key in `files` for a path; None if it lies outside the root."""
        resolved = real_path(path)
        return resolved.relative_to(self.root).as_posix() if resolved.is_relative_to(self.root) else None
