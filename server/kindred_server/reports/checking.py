"""Selects what a check reports, for the command line and for coding agents alike."""

from collections.abc import Sequence
from pathlib import Path

from kindred_server.engine.engine import Engine
from kindred_server.engine.since import Baseline, new_findings
from kindred_server.engine.snapshot import Snapshot
from kindred_server.errors import KindredError
from kindred_server.reports.check_report import CheckReport
from kindred_server.system.progress import Progress, no_progress


def check_report(
    engine: Engine,
    paths: Sequence[Path] = (),
    baseline: Baseline | None = None,
    min_confidence: float | None = None,
    progress: Progress = no_progress,
) -> CheckReport:
    """With both `paths` and a baseline, it is a new member that must lie in the paths."""
    snapshot = engine.snapshot
    chosen, notes = _files_in(paths, snapshot)
    found = engine.findings(progress)
    new = baseline.new_members(found) if baseline else None
    if new is not None:
        found = new_findings(found, new)
    if paths:
        found = [f for f in found if any(m.path in chosen and (new is None or m in new) for m in f.own_members)]
    threshold = snapshot.settings.min_confidence if min_confidence is None else min_confidence
    shown = [finding for finding in found if finding.confidence >= threshold]
    hidden = len(found) - len(shown)
    notes += engine.notes(snapshot)
    return CheckReport(len(snapshot.files), snapshot.skipped, shown, hidden, notes, new, frozenset(chosen))


def _files_in(paths: Sequence[Path], snapshot: Snapshot) -> tuple[set[str], list[str]]:
    """A Java file that the workspace leaves out gets a note, not an error: a commit hook passes every file."""
    chosen, notes, skipped = set(), [], snapshot.skipped
    for path in paths:
        name = snapshot.name_of(path)
        if name is None:
            raise KindredError(f"{path} is outside the workspace {snapshot.root}. Name its project with --root.")
        if name in snapshot.files or name in skipped:
            chosen.add(name)
        elif path.suffix == ".java" and path.is_file():
            notes.append(f"Not checked, because .gitignore or `exclude` leaves it out: {name}")
        elif inside := {file for file in (*snapshot.files, *skipped) if name == "." or file.startswith(f"{name}/")}:
            chosen |= inside
        else:
            raise KindredError(
                f"No Java source in {path}. Name a .java file, or a folder with some that neither .gitignore nor "
                "`exclude` in kindred.toml leaves out."
            )
    return chosen, notes
