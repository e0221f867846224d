"""pygls' protocol, brought in line with LSP 3.17 where it leaves a request unanswered or a message in memory."""

import json
import logging
import os
import sys
from concurrent.futures import Future
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol

from kindred_server.errors import KindredError

_REPLACED = (
    # pygls splits lines at form feeds too, and takes `%2541` and `%41` in a URI for the same document.
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.EXIT,
)


class Protocol(LanguageServerProtocol):
    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in _REPLACED:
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
        started = self._workspace is not None
        if method in (None, types.EXIT) or (not self._shutdown and started != (method == types.INITIALIZE)):
            super().handle_message(message)
        elif hasattr(message, "id") and started:
            self._refuse(message.id, types.ErrorCodes.InvalidRequest, f"{method} is not allowed any more.")
        elif hasattr(message, "id"):
            self._refuse(message.id, types.ErrorCodes.ServerNotInitialized, "Send `initialize` first.")

    def report_unreadable(self, error: Exception, source: object) -> None:
        if isinstance(error, json.JSONDecodeError | UnicodeDecodeError):
            self._refuse(None, types.ErrorCodes.ParseError, "The message is not JSON in UTF-8.")

    @property
    def is_shut_down(self) -> bool:
        return self._shutdown

    def _execute_handler(self, msg_id: Any, handler: Any, callback: Any, args: Any = None, kwargs: Any = None) -> None:
        def finish(future: Future[Any]) -> None:
            self._request_futures.pop(msg_id, None)
            callback(future)

        super()._execute_handler(msg_id, handler, finish, args, kwargs)

    def _send_handler_result(self, future: Future[Any], *, msg_id: Any) -> None:
        if not future.cancelled() and isinstance(error := future.exception(), KindredError):
            self._refuse(msg_id, types.LSPErrorCodes.RequestFailed, str(error))
        else:
            super()._send_handler_result(future, msg_id=msg_id)

    def _refuse(self, msg_id: int | str | None, code: int, message: str) -> None:
        self._send_data({"jsonrpc": "2.0", "id": msg_id, "error": {"code": code, "message": message}})


def claim_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Leaves no way for a `print`, a native library or a child process to reach the protocol's streams."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    logging.basicConfig(stream=sys.stderr, level=logging.ERROR, format="%(name)s: %(message)s")
    return streams
