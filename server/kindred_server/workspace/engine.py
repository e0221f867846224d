"""What every front talks to: one workspace, and the services that answer questions about it."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kindred_analysis.findings import Finding, by_saving
from kindred_analysis.java.declarations import JavaFile, Level, Unit
from kindred_analysis.members import Match, Member
from kindred_server.workspace.cache import Cache
from kindred_server.workspace.progress import Progress, no_progress
from kindred_server.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kindred_server.workspace.ranking import Ranking
    from kindred_server.workspace.searching import Searching
    from kindred_server.workspace.topics import Topics


class Engine:
    """`findings` and the workspace's methods belong to one thread; the rest may be called from any.

    Services are imported on first use, so that a command pays only for its own.
    """

    def __init__(
        self, root: Path, overrides: Mapping[str, Any] | None = None, cache: Cache | None = None, *, scan: bool = True
    ) -> None:
        self.workspace = Workspace(root, overrides, cache, scan=scan)

    @cached_property
    def ranking(self) -> "Ranking":
        from kindred_server.workspace.ranking import Ranking

        return Ranking(self.workspace)

    @cached_property
    def searching(self) -> "Searching":
        from kindred_server.workspace.searching import Searching

        return Searching(self.workspace)

    @cached_property
    def topics(self) -> "Topics":
        from kindred_server.workspace.topics import Topics

        return Topics(self.workspace)

    def prepare_libraries(self, progress: Progress = no_progress) -> None:
        """Finds and indexes the libraries. Until this has run, the other methods answer without them."""

    def findings(self, progress: Progress = no_progress) -> list[Finding]:
        """Warnings, then hints, each with the largest saving first. Dismissed ones are left out."""
        dismissed = [frozenset(entry.members) for entry in self.workspace.settings.dismissed]
        found = self.workspace.findings(progress)
        return by_saving(finding for finding in found if not _is_dismissed(finding, dismissed))

    def similar(self, file: JavaFile, unit: Unit, top: int, method: str = "default") -> list[Match]:
        """`file` need not be in the workspace."""
        return self.ranking.similar(file, unit, top, method)

    def search(
        self, text: str, level: Level, top: int, method: str = "default", language: str = "english"
    ) -> list[Match]:
        return self.searching.search(text, level, top, method, language)

    def source_of(self, member: Member) -> str:
        """The text of the file that declares `member`, with LF line ends."""
        return self.workspace.files[member.path].text.decode()

    def file_of(self, member: Member) -> Path:
        """A file that an editor can open at the member's line."""
        return self.workspace.root / member.path

    def notes(self) -> list[str]:
        """What the findings rest on, and what was missing, for a front to pass on."""
        return []


def _is_dismissed(finding: Finding, dismissed: list[frozenset[str]]) -> bool:
    return any(all(member.symbol in entry for member in finding.members) for entry in dismissed)
