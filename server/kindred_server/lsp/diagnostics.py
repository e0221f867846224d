"""Findings as diagnostics, and the record of what the editor has been sent."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from lsprotocol import types

from kindred_analysis.findings import Finding
from kindred_analysis.matching.advice import advise
from kindred_analysis.members import Member
from kindred_server.errors import KindredError
from kindred_server.lsp.editor import Editor
from kindred_server.lsp.inbox import Inbox, OpenDocument
from kindred_server.lsp.view import View
from kindred_server.reports.text import printable
from kindred_server.reports.wording import message
from kindred_server.settings.schema import SETTINGS_FILE

SOURCE = "kindred"

_LINKED_IN_FULL = 50
_LINKED_OF_MORE = 5
"""Every member linking every other is quadratic. The lens lists them all."""
_FILE_START = types.Range(start=types.Position(line=0, character=0), end=types.Position(line=0, character=0))


def diagnostics_of(view: View, name: str, editor: Editor) -> list[types.Diagnostic]:
    result = [diagnostic_of(view, finding, member, editor) for finding, member in view.shown_in(name)]
    if problem := view.problems.get(name):
        code, severity = "settings", types.DiagnosticSeverity.Error
        if name != SETTINGS_FILE:
            code, severity, problem = "skipped", types.DiagnosticSeverity.Information, f"Not analysed: {problem}."
        text = printable(problem)
        result.append(types.Diagnostic(range=_FILE_START, message=text, severity=severity, code=code, source=SOURCE))
    return result


def diagnostic_of(view: View, finding: Finding, member: Member, editor: Editor) -> types.Diagnostic:
    advice = advise(finding, member, _LINKED_IN_FULL)
    linked = advice.others if len(finding.members) <= _LINKED_IN_FULL + 1 else advice.others[:_LINKED_OF_MORE]
    evidence = "; ".join(finding.evidence)
    lines = [message(finding, member, advice), evidence[:1].upper() + evidence[1:]]
    return types.Diagnostic(
        range=view.name_range(member),
        message="\n".join(printable(line) for line in lines if line),
        severity=types.DiagnosticSeverity.Warning if view.warns(finding, member) else types.DiagnosticSeverity.Hint,
        code=finding.kind,
        source=SOURCE,
        related_information=list(_links(view, linked)) if editor.shows_links else None,
    )


def _links(view: View, members: Iterable[Member]) -> Iterator[types.DiagnosticRelatedInformation]:
    for member in members:
        with suppress(KindredError):  # A library's source that cannot be unpacked costs the link, not the warning.
            yield types.DiagnosticRelatedInformation(location=view.location(member), message=printable(member.symbol))


class Publisher:
    """One for each folder. Only the writer thread calls."""

    def __init__(self, editor: Editor, inbox: Inbox) -> None:
        self._editor, self._inbox = editor, inbox
        self._due: set[str] = set()
        self._sent: dict[str, tuple[str, OpenDocument | None, list[types.Diagnostic]]] = {}

    def mark(self, names: Iterable[str]) -> None:
        self._due.update(names)

    def publish_open(self, view: View) -> bool:
        """The edited files go first. Returns whether the diagnostics of any other changed."""
        edited = {name for name, document in view.documents.items() if self._sent_for(name) is not document}
        others_changed = False
        for name in sorted(self._due & view.documents.keys(), key=lambda name: (name not in edited, name)):
            document = view.documents[name]
            diagnostics = diagnostics_of(view, name, self._editor)
            if self._inbox.state.documents.get(document.uri) is document:
                others_changed |= self._send(view, name, diagnostics) and name not in edited
        return others_changed

    def publish_closed(self, view: View) -> bool:
        """Gives way to anything new from the editor, and then returns False; the rest stays due."""
        for name in sorted(self._due - view.documents.keys()):
            if self._inbox.has_news or self._inbox.closed:
                return False
            self._send(view, name, diagnostics_of(view, name, self._editor))
        return True

    def clear(self, prefix: str = "") -> None:
        """Takes back what was sent for the files whose names start so."""
        for name in [name for name in self._sent if name.startswith(prefix)]:
            uri, _, diagnostics = self._sent.pop(name)
            if diagnostics:
                self._notify(uri, None, [])

    def _sent_for(self, name: str) -> OpenDocument | None:
        return self._sent[name][1] if name in self._sent else None

    def _send(self, view: View, name: str, diagnostics: list[types.Diagnostic]) -> bool:
        """A new version always gets an answer: editors move or drop what was sent for an older one."""
        self._due.discard(name)
        uri, document = view.uri(name), view.documents.get(name)
        old_uri, old_document, old = self._sent.pop(name, (uri, None, []))
        if old_uri != uri and old:
            self._notify(old_uri, None, [])
            old = []
        if document or diagnostics:
            self._sent[name] = uri, document, diagnostics
        is_news = diagnostics != old or (document is not old_document and bool(document or diagnostics))
        if is_news:
            self._notify(uri, document.version if document else None, diagnostics)
        return is_news

    def _notify(self, uri: str, version: int | None, diagnostics: list[types.Diagnostic]) -> None:
        params = types.PublishDiagnosticsParams(uri=uri, version=version, diagnostics=diagnostics)
        self._editor.server.text_document_publish_diagnostics(params)
