"""Selects what a check reports, for the command line and for coding agents alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from kindred_server.engine.dismissals import Sifted, sift
from kindred_server.engine.engine import Engine
from kindred_server.engine.remarks import LEFT_OUT, change_notes, damage_notes, encoding_notes, some_of
from kindred_server.engine.since import Baseline, new_findings
from kindred_server.engine.snapshot import Snapshot
from kindred_server.errors import KindredError
from kindred_server.reports.check_report import CheckReport
from kindred_server.reports.wording import counted
from kindred_server.system.git import path_in_repository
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
    chosen, caveats = _files_in(paths, snapshot)
    everything = engine.all_findings(progress)
    new = None
    if baseline:
        new = baseline.new_members(everything)
        baseline.require_readable(chosen if paths else None)
    sifted = sift(everything, snapshot.settings.dismissed, new or frozenset())
    found = sifted.kept if new is None else new_findings(sifted.kept, new)
    if paths:
        found = [f for f in found if any(m.path in chosen and (new is None or m in new) for m in f.own_members)]
    threshold = snapshot.settings.min_confidence if min_confidence is None else min_confidence
    shown = [finding for finding in found if finding.confidence >= threshold]
    added = [span for span in baseline.added_methods() if not paths or span.file.path in chosen] if baseline else []
    counts = snapshot.listing.left_out + Counter(chain.from_iterable(snapshot.remarks.values()))
    left_out = {noun: counts[noun] for noun in LEFT_OUT} | {"dismissed finding": len(everything) - len(sifted.kept)}
    return CheckReport(
        files=len(snapshot.files),
        skipped=snapshot.skipped,
        findings=shown,
        hidden=len(found) - len(shown),
        notes=engine.notes(snapshot),
        new=new,
        chosen=frozenset(chosen),
        caveats=[
            *caveats,
            *_limits_of_scope(snapshot, chosen if paths else None),
            *encoding_notes(snapshot.remarks),
            *damage_notes(snapshot.remarks),
            *change_notes(snapshot.remarks, baseline.changed_files() if baseline else ()),
            *_dismissal_notes(sifted, snapshot),
        ],
        left_out=left_out,
        closest=engine.explainer(everything).closest_existing(added, threshold) if added else [],
    )


def _limits_of_scope(snapshot: Snapshot, chosen: set[str] | None) -> Iterator[str]:
    if (part := path_in_repository(snapshot.root)).parts:
        yield f"Only part of the repository was read: {part.as_posix()}. Name its top with --root to compare all."
    if absent := snapshot.listing.absent.keys() - snapshot.files.keys() - snapshot.skipped.keys():
        yield f"Only part of the repository was read: the sparse checkout lacks {counted(len(absent), 'Java file')}."
    if chosen is not None and not chosen.issuperset(snapshot.files):
        yield f"Only part of the workspace is reported on: {counted(len(chosen), 'file')}, compared with all the rest."
    if inner := snapshot.listing.inner_settings:
        yield f"Not used, because only the root's settings count: {some_of(inner)}."


def _dismissal_notes(sifted: Sifted, snapshot: Snapshot) -> Iterator[str]:
    remedy = "Update or remove it."
    if not snapshot.settings.libraries.enabled:
        remedy = "Update or remove it, unless it is about a library: this run uses none."
    for entry in sifted.unused:
        yield f"A dismissal in kindred.toml matches nothing: {', '.join(entry.members)}. {remedy}"
    for entry in sifted.outgrown:
        yield f"The finding that was dismissed for {', '.join(entry.members)} has gained a member, and so is back."
    for name in sifted.ambiguous:
        yield (
            f"The dismissed `{name}` is the name of several declarations. It covers all but those that --since "
            f"finds new. Put each one's module or file before it, as `PATH:{name}`."
        )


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
