"""Keeps the engine current between an agent's calls."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from mcp.server.mcpserver.exceptions import ToolError

from kindred_server.engine.engine import Engine
from kindred_server.engine.snapshot import Snapshot
from kindred_server.errors import KindredError
from kindred_server.reports.text import printable

LIBRARY_PATIENCE_SECONDS = 25.0
"""Clients give up on a call after a minute or so, and indexing libraries for the first time can take longer."""


class AgentSession:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lock = threading.Lock()
        self._indexing: threading.Thread | None = None
        self._deadline = 0.0
        self._library_trouble = ""
        self._closed = False

    def answer(self, question: Callable[[], str]) -> str:
        """The SDK gives each call a thread, and the engine takes one writer at a time."""
        with self._lock:
            try:
                snapshot = self._engine.workspace.refresh(self._go_on)
                if not snapshot.files:
                    raise KindredError(f"No Java source in {snapshot.root}. Start `kindred mcp` with --root.")
                caveat = self._await_libraries(snapshot)
                return f"{question()}\n{caveat}".rstrip()
            except (KindredError, OSError) as error:
                raise ToolError(printable(str(error))) from error

    def warm_up(self) -> None:
        def index() -> str:
            self._engine.findings(self._go_on)
            self._engine.workspace.save()
            return ""

        with suppress(ToolError):  # The first call meets the same error, and reports it.
            self.answer(index)

    def close(self) -> None:
        """Ends any indexing at its next step, before Python takes its worker processes away."""
        self._closed = True
        with self._lock:
            if self._indexing:
                self._indexing.join()

    def _go_on(self, label: str, done: int, total: int) -> None:
        if self._closed:
            raise KindredError("The server is stopping.")

    def _await_libraries(self, snapshot: Snapshot) -> str:
        """Returns what the agent must be told if they are not there."""
        if not (self._indexing and self._indexing.is_alive()):
            self._deadline = time.monotonic() + LIBRARY_PATIENCE_SECONDS
            self._indexing = threading.Thread(target=self._prepare_libraries, args=[snapshot])
            self._indexing.start()
        self._indexing.join(max(self._deadline - time.monotonic(), 0))
        if self._indexing.is_alive():
            return "Libraries are still being indexed, and were left out. Ask again shortly to include them."
        return self._library_trouble

    def _prepare_libraries(self, snapshot: Snapshot) -> None:
        try:
            self._engine.prepare_libraries(snapshot, self._go_on, in_background=True)
            self._library_trouble = ""
        except (KindredError, OSError) as error:
            self._library_trouble = printable(f"Libraries were left out. {error}")
