"""What every front talks to: one workspace, and the services that answer questions about it."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from kindred_analysis.findings import Finding, by_saving
from kindred_analysis.java.declarations import JavaFile, Level, Unit
from kindred_analysis.members import Match, Member
from kindred_server.workspace.cache import Cache
from kindred_server.workspace.progress import Progress, no_progress
from kindred_server.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kindred_analysis.libraries.matching.shelf import Shelf
    from kindred_server.workspace.libraries.service import Libraries
    from kindred_server.workspace.ranking import Ranking
    from kindred_server.workspace.searching import Searching
    from kindred_server.workspace.topics import Topics

T = TypeVar("T")


class Engine:
    """`findings` and the workspace's methods belong to one thread; the rest may be called from any.

    Services are imported on first use, so that a command pays only for its own.
    """

    def __init__(
        self, root: Path, overrides: Mapping[str, Any] | None = None, cache: Cache | None = None, *, scan: bool = True
    ) -> None:
        self.workspace = Workspace(root, overrides, cache, scan=scan)
        self._services: dict[object, object] = {}
        self._creating = threading.Lock()
        self._libraries: Libraries | None = None
        self._shows_findings = False

    @property
    def ranking(self) -> "Ranking":
        from kindred_server.workspace.ranking import Ranking

        return self._service(Ranking)

    @property
    def searching(self) -> "Searching":
        from kindred_server.workspace.searching import Searching

        return self._service(Searching)

    @property
    def topics(self) -> "Topics":
        from kindred_server.workspace.topics import Topics

        return self._service(Topics)

    def prepare_libraries(self, progress: Progress = no_progress) -> None:
        """Finds and indexes the libraries. Until this has run, the other methods answer without them.

        Call it again after settings or build files change; it is quick if nothing did.
        """
        if self.workspace.settings.libraries.enabled:
            from kindred_server.workspace.libraries.service import Libraries

            self._libraries = self._service(Libraries)
            in_background = threading.current_thread() is not threading.main_thread()
            self._libraries.prepare(progress, match=in_background or self._shows_findings)

    def findings(self, progress: Progress = no_progress) -> list[Finding]:
        """Warnings, then hints, each with the largest saving first. Dismissed ones are left out."""
        self._shows_findings = True
        dismissed = [frozenset(entry.members) for entry in self.workspace.settings.dismissed]
        found = self.workspace.findings(progress)
        if libraries := self._active_libraries():
            found = [*found, *libraries.findings(progress)]
        return by_saving(finding for finding in found if not _is_dismissed(finding, dismissed))

    def similar(self, file: JavaFile, unit: Unit, top: int, method: str = "default") -> list[Match]:
        """`file` need not be in the workspace."""
        matches = self.ranking.similar(file, unit, top, method)
        if shelf := self._shelf(file.path if file.path in self.workspace.files else None, method):
            from kindred_analysis.libraries.matching.rankings import similar_in_libraries

            return _merged(matches, similar_in_libraries(shelf, file, unit, top), top)
        return matches

    def search(
        self, text: str, level: Level, top: int, method: str = "default", language: str = "english"
    ) -> list[Match]:
        shelf = self._shelf(None, method) if language == "english" else None
        if shelf is None:
            return self.searching.search(text, level, top, method, language)
        from kindred_analysis.libraries.matching.rankings import search_libraries
        from kindred_server.workspace.searching import UnknownWordsError

        offered = search_libraries(shelf, text, level, top)
        try:
            matches = self.searching.search(text, level, top, method, language)
        except UnknownWordsError:
            if not offered:
                raise
            matches = []
        return _merged(matches, offered, top)

    def source_of(self, member: Member) -> str:
        """The text of the file that declares `member`, with LF line ends."""
        if member.library is not None and self._libraries:
            return self._libraries.source_of(member)
        return self.workspace.files[member.path].text.decode()

    def file_of(self, member: Member) -> Path:
        """A file that an editor can open at the member's line. A library's is a read-only copy in the cache."""
        if member.library is not None and self._libraries:
            return self._libraries.file_of(member)
        return self.workspace.root / member.path

    def notes(self) -> list[str]:
        """What the findings rest on, and what was missing, for a front to pass on."""
        libraries = self._active_libraries()
        parameters = "shipped defaults"
        if self.workspace.settings.index is not None:
            parameters = "shipped defaults for findings; [index] from kindred.toml for ranking"
        return [*(libraries.notes() if libraries else ()), f"Parameters: {parameters}."]

    def _service(self, kind: Callable[[Workspace], T]) -> T:
        with self._creating:
            if kind not in self._services:
                self._services[kind] = kind(self.workspace)
            return cast(T, self._services[kind])

    def _active_libraries(self) -> "Libraries | None":
        return self._libraries if self.workspace.settings.libraries.enabled else None

    def _shelf(self, path: str | None, method: str) -> "Shelf | None":
        """Other ranking methods have scales of their own, on which library scores would mean nothing."""
        libraries = self._active_libraries()
        return libraries.shelf_of(path) if libraries and method == "default" else None


def _merged(own: list[Match], offered: list[Match], top: int) -> list[Match]:
    """Libraries get from a quarter to half of the rows. They are so large that something in them matches anything."""
    least, most = min(top // 4, len(offered)), max(top - len(own), -(-top // 2))
    return sorted([*own[: top - least], *offered[:most]], key=lambda match: -match.score)[:top]


def _is_dismissed(finding: Finding, dismissed: list[frozenset[str]]) -> bool:
    return any(all(member.symbol in entry for member in finding.members) for entry in dismissed)
