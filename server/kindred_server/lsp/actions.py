"""Code actions: what to do about a finding, and the way to similar code for editors that show no lenses."""

from collections.abc import Iterator

from lsprotocol import types

from kindred_analysis.detection.reach import advise
from kindred_analysis.findings import Finding
from kindred_analysis.members import Member, member_of
from kindred_server.lsp import commands
from kindred_server.lsp.cursor import Cursor
from kindred_server.lsp.diagnostics import diagnostic_of
from kindred_server.lsp.editor import Editor
from kindred_server.lsp.suppression import insertions
from kindred_server.reports.text import printable
from kindred_server.workspace.settings import SETTINGS_FILE


def actions_at(cursor: Cursor, params: types.CodeActionParams, editor: Editor) -> list[types.CodeAction]:
    """Offered on a declaration's header alone, so that no light bulb follows the cursor through every body."""
    unit = cursor.unit()
    actions: list[types.CodeAction] = []
    for finding, member in cursor.occurrences():
        if member.start_line <= cursor.line <= member.line or _is_asked_for(params):
            actions += [action for action in _fixes(cursor, finding, member, editor) if not _is_among(action, actions)]
    if unit and (unit.start_line <= cursor.line <= unit.line or _is_asked_for(params)):
        title = "Find similar implementations"
        command = commands.command(title, commands.SIMILAR, params.text_document.uri, params.range.start)
        actions.append(types.CodeAction(title=title, kind=types.CodeActionKind.Empty, command=command))
    only = params.context.only
    return [action for action in actions if not only or action.kind in only]


def _is_asked_for(params: types.CodeActionParams) -> bool:
    return params.context.trigger_kind != types.CodeActionTriggerKind.Automatic


def _is_among(action: types.CodeAction, actions: list[types.CodeAction]) -> bool:
    return action.edit is not None and any(other.edit for other in actions)


def _fixes(cursor: Cursor, finding: Finding, member: Member, editor: Editor) -> Iterator[types.CodeAction]:
    view = cursor.view
    location, diagnostics = view.location(member), [diagnostic_of(view, finding, member)]
    target = printable(advise(finding, member).others[0].short_symbol)

    def fix(title: str, name: str = "", edit: types.WorkspaceEdit | None = None) -> types.CodeAction:
        command = commands.command(title, name, location.uri, location.range.start, finding) if name else None
        kind = types.CodeActionKind.QuickFix
        return types.CodeAction(title=title, kind=kind, diagnostics=diagnostics, command=command, edit=edit)

    yield fix(f"Go to {target}", commands.EXISTING)
    if editor.is_kindred_client:
        yield fix(f"Compare with {target}", commands.COMPARE)
    yield fix('Dismiss with @SuppressWarnings("kindred")', edit=_suppression(cursor, member, editor))
    if view.is_project:
        yield fix(f"Dismiss in {SETTINGS_FILE}", commands.DISMISS)


def _suppression(cursor: Cursor, member: Member, editor: Editor) -> types.WorkspaceEdit:
    view, file = cursor.view, cursor.file
    unit = next(unit for unit in file.units if unit.line == member.line and member_of(file, unit) == member)
    document = view.documents.get(file.path)
    line_end = "\r\n" if document and "\r\n" in document.text else "\n"
    edits: list[types.TextEdit] = []
    for offset, text in insertions(file, unit):
        before = file.text[:offset].decode()
        column = len(before) - before.rfind("\n") - 1
        place = view.range(file.path, before.count("\n"), column, column)
        edits.append(types.TextEdit(range=place, new_text=text.replace("\n", line_end)))
    uri = view.uri(file.path)
    if not editor.supports("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes={uri: edits})
    identifier = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=document.version if document else None)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(text_document=identifier, edits=edits)])
