"""Connects LSP's methods to the session. The main thread only reads messages; requests are answered by a pool."""

import logging
import os
import signal
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from threading import Event
from typing import Any, NoReturn

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.io_ import StdoutWriter, run
from pygls.lsp.server import LanguageServer

from kindred_server.errors import KindredError
from kindred_server.lsp.actions import actions_at
from kindred_server.lsp.answers import ANSWERS
from kindred_server.lsp.cursor import Cursor
from kindred_server.lsp.hover import hover_at
from kindred_server.lsp.lenses import lenses_of
from kindred_server.lsp.listings import Listing
from kindred_server.lsp.presenting import present
from kindred_server.lsp.protocol import Protocol, RequestFailedError, claim_standard_streams
from kindred_server.lsp.session import Session

_NOTIFICATIONS: dict[str, Callable[[Session, Any], None]] = {
    types.INITIALIZED: lambda session, params: session.start(),
    types.SHUTDOWN: lambda session, params: session.close(),
    types.TEXT_DOCUMENT_DID_OPEN: Session.did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: Session.did_change,
    types.TEXT_DOCUMENT_DID_CLOSE: Session.did_close,
    types.TEXT_DOCUMENT_DID_SAVE: Session.did_save,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: Session.did_change_files,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: Session.did_change_folders,
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: Session.did_change_settings,
    types.WINDOW_WORK_DONE_PROGRESS_CANCEL: Session.did_cancel_progress,
}
_REQUEST_THREADS = 32
"""Commands that wait for the index must not use up the threads that hover needs."""


class KindredServer(LanguageServer):
    protocol: Protocol

    def __init__(self, root: Path | None, overrides: Mapping[str, Any]) -> None:
        super().__init__("kindred", version("kindred-ls"), protocol_cls=Protocol, max_workers=_REQUEST_THREADS)
        self.session: Session

        @self.feature(types.INITIALIZE)
        def initialize(params: types.InitializeParams) -> None:
            self.session = Session(self, params, root, overrides)

        self.feature(types.EXIT)(lambda params: self.exit())
        for method, handler in _NOTIFICATIONS.items():
            self.feature(method)(self._with_session(handler))
        requests: list[tuple[str, Callable[[Session, Any], object]]] = [
            (types.TEXT_DOCUMENT_HOVER, _hover),
            (types.TEXT_DOCUMENT_CODE_LENS, _lenses),
            (types.TEXT_DOCUMENT_CODE_ACTION, _actions),
            (types.WORKSPACE_EXECUTE_COMMAND, _execute),
        ]
        for method, answer in requests:
            self.feature(method)(self.thread()(self._with_session(answer)))
        self.protocol.fm.commands.update(ANSWERS)  # pygls announces them, and `_execute` runs them.

    def exit(self) -> NoReturn:
        """Does not wait for other threads. Worker processes notice that their parent is gone."""
        with suppress(AttributeError):
            self.session.close()
        os._exit(0 if self.protocol.is_shut_down else 1)

    def _with_session(self, handler: Callable[[Session, Any], object]) -> Callable[[Any], object]:
        def handle(params: Any) -> object:
            try:
                return handler(self.session, params)
            except KindredError as error:
                raise RequestFailedError(str(error)) from error

        return handle


def serve(root: Path | None, overrides: Mapping[str, Any]) -> NoReturn:
    incoming, outgoing = claim_standard_streams()
    server = KindredServer(root, overrides)
    server.protocol.set_writer(StdoutWriter(outgoing))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt, BrokenPipeError):
        run(Event(), incoming, server.protocol, logging.getLogger(__name__), server.protocol.report_unreadable)
    server.exit()


def _hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    found = session.current_file(params.text_document.uri)
    formats = session.editor.supports("text_document.hover.content_format") or ()
    return hover_at(Cursor.at(*found, params.position), formats) if found else None


def _lenses(session: Session, params: types.CodeLensParams) -> list[types.CodeLens]:
    found = session.current_file(params.text_document.uri)
    return lenses_of(*found) if found else []


def _actions(session: Session, params: types.CodeActionParams) -> Sequence[types.CodeAction | types.Command]:
    found = session.current_file(params.text_document.uri)
    actions = actions_at(Cursor.at(*found, params.range.start), params, session.editor) if found else []
    if session.editor.supports("text_document.code_action.code_action_literal_support"):
        return actions
    return [action.command for action in actions if action.command]


def _execute(session: Session, params: types.ExecuteCommandParams) -> list[Listing]:
    if params.command not in ANSWERS:
        raise JsonRpcInvalidParams(f"There is no command {params.command}.")
    listings = ANSWERS[params.command](session, params.arguments or ())
    if not session.editor.is_kindred_client:
        present(session.editor, listings)
    return listings
