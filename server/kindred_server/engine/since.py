"""Compares the workspace with a merge base. Only the files that differ from it are read from git."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from kindred_analysis.changes import novelty
from kindred_analysis.changes.lineage import Edit, Version, pair_files
from kindred_analysis.findings import Finding
from kindred_analysis.members import Member
from kindred_analysis.syntax.declarations import Files, Span
from kindred_analysis.syntax.layout import is_generated_path, is_test_path
from kindred_analysis.syntax.versions import changes_since
from kindred_server.engine.engine import Engine
from kindred_server.engine.reading import parse_own_sources
from kindred_server.errors import KindredError
from kindred_server.project.sources import NOT_CHECKED_OUT, shown_name
from kindred_server.system.git import Repository, TreeEntry, tracked_java
from kindred_server.system.paths import real_path


class Baseline:
    """Belongs to the engine's writer. Any call may raise `KindredError`, with the remedy."""

    def __init__(self, engine: Engine, ref: str) -> None:
        self.ref = ref
        self._workspace = engine.workspace
        self._repository = Repository(self._workspace.root)
        self._commit: str | None = None
        self._encodings = self._workspace.snapshot.encodings
        self._before: dict[str, Version | None] = {}
        self._now: dict[str, Version] = {}
        self._changed: set[str] = set()
        self._edits: dict[tuple[Version | None, Version | None], Edit] = {}
        self.refresh()

    def refresh(self) -> bool:
        """Follows commits, checkouts and fetches. Tells whether the merge base has moved."""
        commit, encodings = self._repository.merge_base(self.ref), self._workspace.snapshot.encodings
        vars(self).pop("_sparse", None)
        if encodings != self._encodings:
            self._encodings, self._before = encodings, {}
        if commit == self._commit:
            return False
        vars(self).pop("_stored", None)
        self._commit, self._before, self._now, self._changed = commit, {}, {}, set()
        return True

    def new_members(self, findings: Iterable[Finding]) -> frozenset[Member]:
        """Give it all the current findings, and filter afterwards: moved code is inherited only once."""
        files = self._workspace.snapshot.files
        self._follow(files)
        earlier = {path for path in self._changed if path in self._stored} | self._gone(files)
        self._read(earlier - self._before.keys())
        pairs = [
            (self._before[old] if old else None, self._now[new] if new else None)
            for old, new in pair_files(earlier, self._changed)
        ]
        self._edits = {pair: self._edits.get(pair) or Edit(*pair) for pair in pairs}
        return novelty.new_members(
            list(findings), self._edits.values(), self._now.__getitem__, self._workspace.comparisons()
        )

    def added_methods(self) -> list[Span]:
        """After `new_members`."""
        return novelty.added_methods(self._edits.values())

    def changed_files(self) -> list[str]:
        """After `new_members`."""
        return list(filter(self._may_hide_a_change, self._changed))

    def require_readable(self, chosen: Collection[str] | None) -> None:
        """After `new_members`: refuses to pass a change whose code, or whose possible originals, nobody has read."""
        skipped, stored = self._workspace.snapshot.skipped, {shown_name(path): path for path in self._stored}
        disabled = self._workspace.snapshot.settings.disabled
        for name, reason in skipped.items():
            if reason == NOT_CHECKED_OUT:
                if any(chosen is None or path in chosen for path in self.changed_files()):
                    raise KindredError(
                        f"Cannot tell whether the change copies from {name}: it is {reason}. Run `git submodule "
                        "update --init --recursive`, or add it to `exclude` in kindred.toml."
                    )
            elif (is_generated_path(name) and "generated" not in disabled) or (
                is_test_path(name) and "test" not in disabled
            ):
                continue
            elif (chosen is None or name in chosen) and self._may_hide_a_change(stored.get(name, name)):
                raise KindredError(
                    f"Cannot check {name}, which may have changed since `{self.ref}`: {reason}. "
                    "If it is not to be checked, add it to `exclude` in kindred.toml."
                )

    def _may_hide_a_change(self, name: str) -> bool:
        """A link holds no code: an editor's lock file is one."""
        path = self._workspace.root / name
        if os.path.islink(path) or not (name.endswith(".java") or os.path.isdir(path)):  # noqa: PTH112, PTH114
            return False
        if name in self._stored and (absent := self._workspace.snapshot.listing.absent.get(name)):
            return absent[1] != self._stored[name][1]
        with suppress(OSError):
            if name in self._stored and path.is_file():
                content = path.read_bytes()
                return not any(map(self._stored[name][1].holds, (content, content.replace(b"\r\n", b"\n"))))
        return True

    @cached_property
    def _sparse(self) -> set[Path]:
        top = self._repository.top
        return {top / path for path, tracked in tracked_java(top).items() if tracked.is_sparse}

    @cached_property
    def _stored(self) -> dict[str, tuple[Repository, TreeEntry]]:
        """The merge base's Java files, by their paths from the root."""
        return dict(self._java_in(self._repository, self._commit)) if self._commit else {}

    def _follow(self, files: Files) -> None:
        changes = changes_since({path: version.file.digest for path, version in self._now.items()}, files)
        self._changed -= changes.paths
        for path in changes.removed:
            del self._now[path]
        for file in changes.written:
            self._now[file.path] = Version(file)
            if not self._is_stored(file.path, file.text):
                self._changed.add(file.path)

    def _is_stored(self, path: str, text: bytes) -> bool:
        """A file in another encoding counts as changed, and then proves to have the same methods."""
        if path not in self._stored:
            return False
        entry = self._stored[path][1]
        return entry.is_link or entry.holds(text) or entry.holds(text.replace(b"\n", b"\r\n"))

    def _gone(self, files: Files) -> set[str]:
        """Of files outside the root, only those that may have been moved into it."""
        added = {path.rpartition("/")[2] for path in self._changed if path not in self._stored}
        return {
            path
            for path in self._stored.keys() - files.keys()
            if (not path.startswith("../") or path.rpartition("/")[2] in added) and not self._is_still_there(path)
        }

    def _is_still_there(self, name: str) -> bool:
        path = Path(os.path.normpath(self._workspace.root / name))
        if os.path.lexists(path):
            return real_path(path) == path  # Where letter case is ignored, a renamed file answers to its old name.
        return name in self._workspace.snapshot.listing.absent or path in self._sparse

    def _read(self, paths: set[str]) -> None:
        wanted = defaultdict(list)
        for path in paths:
            wanted[self._stored[path][0]].append(path)
        for repository, names in wanted.items():
            contents = repository.contents([self._stored[name][1] for name in names])
            files, skipped, _ = parse_own_sources(list(zip(names, contents, strict=True)), self._encodings)
            self._before |= dict.fromkeys(skipped) | {file.path: Version(file) for file in files}

    def _java_in(self, repository: Repository, commit: str) -> Iterator[tuple[str, tuple[Repository, TreeEntry]]]:
        root = self._workspace.root
        inside = root.relative_to(repository.top).as_posix() + "/" if root.is_relative_to(repository.top) else ""
        to_top = f"{Path(os.path.relpath(repository.top, root)).as_posix()}/".removeprefix("./")
        entries = repository.entries(commit)
        for path, entry in entries.items():
            name = path.removeprefix(inside) if inside and path.startswith(inside) else to_top + path
            if not entry.is_submodule:
                if name.endswith(".java"):
                    yield (
                        name,
                        (repository, entries.get(_hidden_target(repository, path), entry) if entry.is_link else entry),
                    )
            elif (root / name / ".git").exists() and any(
                own.startswith(f"{name}/") for own in self._workspace.snapshot.files
            ):
                submodule = Repository(root / name)
                if submodule.commit(entry.id) is None:
                    raise KindredError(
                        f"The submodule {name} lacks commit {entry.id}, which it had at `{self.ref}`. "
                        "Run `git fetch --unshallow` in it, or add it to `exclude` in kindred.toml."
                    )
                yield from self._java_in(submodule, entry.id)


def _hidden_target(repository: Repository, link: str) -> str:
    """Where a link leads, if that is a file which is read under the link's name alone."""
    target = real_path(repository.top / link)
    is_hidden = target.suffix != ".java" and target.is_relative_to(repository.top)
    return target.relative_to(repository.top).as_posix() if is_hidden else link


def new_findings(findings: Sequence[Finding], new: frozenset[Member]) -> list[Finding]:
    """Those with a new member. Where an old type has gained a duplicate method, the evidence names it."""
    kept = []
    listed = {member for finding in findings for member in finding.members}
    hidden = sorted(new - listed, key=lambda method: (method.path, method.line))
    for finding in findings:
        if members := [member for member in finding.members if member in new]:
            gained = [
                f"{method.short_symbol} (line {method.line})"
                for method in hidden
                if any(m.path == method.path and m.start_line <= method.line <= m.end_line for m in members)
            ]
            evidence = (f"the change adds {', '.join(gained)}",) if gained else ()
            kept.append(replace(finding, evidence=evidence + finding.evidence))
    return kept
