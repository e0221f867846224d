"""pygls' protocol, brought in line with LSP 3.17 where it leaves a request unanswered or a message in memory."""

import json
import logging
import os
import sys
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol

_LEFT_TO_PYGLS = (types.INITIALIZE, types.SHUTDOWN)
"""Its other handlers keep every message's result for good. They also split lines at form feeds, and take `%2541`
and `%41` in a URI for the same document."""


class RequestFailedError(JsonRpcException):
    """The user can put it right, so it is an answer and not a fault to log."""

    CODE = types.LSPErrorCodes.RequestFailed


class Protocol(LanguageServerProtocol):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.is_started = self.is_shut_down = False
        for method in self.fm.builtin_features.keys() - _LEFT_TO_PYGLS:
            del self.fm.builtin_features[method]

    def structure_message(self, data: dict[str, Any]) -> Any:
        if "jsonrpc" in data and "method" in data:
            data.setdefault("params", None)
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data:
                self._refuse(data["id"], types.ErrorCodes.InvalidParams, f"Invalid parameters for {data['method']}.")
            raise

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        if self._allows(method):
            super().handle_message(message)
            self.is_started |= method == types.INITIALIZE
            self.is_shut_down |= method == types.SHUTDOWN
        elif hasattr(message, "id") and self.is_started:
            self._refuse(message.id, types.ErrorCodes.InvalidRequest, f"{method} is not allowed any more.")
        elif hasattr(message, "id"):
            self._refuse(message.id, types.ErrorCodes.ServerNotInitialized, "Send `initialize` first.")

    def report_unreadable(self, error: Exception, source: object) -> None:
        if isinstance(error, json.JSONDecodeError | UnicodeDecodeError):
            self._refuse(None, types.ErrorCodes.ParseError, "The message is not JSON in UTF-8.")

    def _allows(self, method: str | None) -> bool:
        """A response has no method."""
        if method == types.INITIALIZE:
            return not self.is_started
        return method in (None, types.EXIT) or (self.is_started and not self.is_shut_down)

    def _refuse(self, msg_id: int | str | None, code: int, message: str) -> None:
        """pygls answers only what has reached a handler."""
        body = json.dumps({"jsonrpc": "2.0", "id": msg_id, "error": {"code": code, "message": message}}).encode()
        if self.writer:
            self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))


def claim_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Leaves no way for a `print`, a native library or a child process to reach the protocol's streams."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    log = logging.StreamHandler(sys.stderr)
    log.addFilter(lambda record: not (record.exc_info and record.exc_info[0] is RequestFailedError))
    logging.basicConfig(handlers=[log], level=logging.ERROR, format="%(name)s: %(message)s")
    return streams
