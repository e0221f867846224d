"""Hands the editor's latest state to the writer thread. Whatever arrives while it works is taken in one piece."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Condition
from typing import Any

from kindred_server.lsp.options import Options


@dataclass(frozen=True, slots=True, eq=False)
class OpenDocument:
    uri: str
    version: int
    text: str


@dataclass(frozen=True, slots=True)
class EditorState:
    roots: tuple[Path, ...] = ()
    documents: Mapping[str, OpenDocument] = field(default_factory=dict)
    options: Options = field(default_factory=Options)
    number: int = 0
    """Counts everything that was posted."""


class StoppedError(BaseException):
    """Unwinds work when the server closes; no handler of ordinary errors may take it for one."""


class Inbox:
    def __init__(self) -> None:
        self.state = EditorState()
        self.closed = False
        self._touched: set[Path] = set()
        self._taken = self._done = 0
        self._changed = Condition()

    def post(self, *touched: Path, **changes: Any) -> None:
        """`touched` are paths that changed on disk. With no argument it only makes the writer look again."""
        with self._changed:
            self._touched.update(touched)
            self.state = replace(self.state, **changes, number=self.state.number + 1)
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()

    @property
    def has_news(self) -> bool:
        return self.state.number > self._taken

    def take(self, timeout: float | None) -> tuple[EditorState, set[Path]] | None:
        with self._changed:
            if not self._wait(lambda: self.has_news, timeout):
                return None
            touched, self._touched, self._taken = self._touched, set(), self.state.number
            return self.state, touched

    def mark_done(self) -> None:
        with self._changed:
            self._done = self._taken
            self._changed.notify_all()

    def wait_for_writer(self, timeout: float | None = None) -> bool:
        """Returns once all that was posted so far has been analysed; False if that took too long, or never will be."""
        with self._changed:
            number = self.state.number
            return self._wait(lambda: self._done >= number, timeout)

    def _wait(self, is_ready: Callable[[], bool], timeout: float | None) -> bool:
        return self._changed.wait_for(lambda: self.closed or is_ready(), timeout) and not self.closed
