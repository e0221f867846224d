"""Reads commits and the index with git's plumbing.

No command here looks at the work tree, so git has no cause to run a filter, a diff driver or a hook that the
repository configures. Fetching, which a partial clone does unasked, is turned off.
"""

import hashlib
import io
import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from kindred_server.errors import KindredError
from kindred_server.system.paths import find_program, real_path

_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
"""The second is for versions of git that do not know the first."""
_SET_FOR_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
"""They would make git take any folder, a submodule too, for the top of the hook's repository."""
_SUBMODULE = "160000"
_DEEPEN = "Run `git fetch --unshallow`; in CI, set `fetch-depth: 0` (GitHub Actions) or `GIT_DEPTH: 0` (GitLab)."


class TreeEntry(NamedTuple):
    mode: str
    id: str

    @property
    def is_link(self) -> bool:
        return self.mode == "120000"

    @property
    def is_submodule(self) -> bool:
        return self.mode == _SUBMODULE

    def holds(self, content: bytes) -> bool:
        digest = hashlib.new("sha1" if len(self.id) == 40 else "sha256", usedforsecurity=False)
        digest.update(b"blob %d\0%b" % (len(content), content))
        return digest.hexdigest() == self.id


class Tracked(NamedTuple):
    entry: TreeEntry
    is_sparse: bool
    """Git does not expect it on disk."""


def repository_top(folder: Path) -> Path | None:
    """Needs no git."""
    return next((outer for outer in (folder, *folder.parents) if os.path.lexists(outer / ".git")), None)


def path_in_repository(folder: Path) -> Path:
    """From the top. Outside a repository, as at its top, that is `.`."""
    return folder.relative_to(repository_top(folder) or folder)


def tracked_java(folder: Path) -> dict[str, Tracked]:
    """The index's Java files and submodules below a folder. Empty where git is missing or refuses."""
    if repository_top(folder) is None or find_program("git") is None:
        return {}
    tracked = {}
    for row in os.fsdecode(_run(folder, "ls-files", "-z", "-t", "--stage").stdout).split("\0"):
        if row.endswith(".java") or row.startswith(_SUBMODULE, 2):
            facts, path = row.split("\t", 1)
            tag, mode, name, _ = facts.split()
            tracked[path] = Tracked(TreeEntry(mode, name), tag == "S")
    return tracked


class Repository:
    """The one that holds `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        result = self._run("rev-parse", "--show-toplevel")
        if result.returncode:
            raise KindredError(
                f"Cannot compare {folder} with an earlier commit. Run Kindred in a git repository, or leave "
                f"`since` out to check all the code. Git says: {_complaint(result)}"
            )
        self.top = real_path(Path(os.fsdecode(result.stdout.removesuffix(b"\n"))))

    def merge_base(self, ref: str) -> str | None:
        """Where the work in hand left `ref`. None before the first commit, when `ref` is HEAD."""
        self._refuse_ambiguous(ref)
        commit, head = self.commit(ref), self.commit("HEAD")
        if head is None and ref == "HEAD":
            return None
        if commit is None:
            raise KindredError(
                f"Git knows no commit `{ref}` in {self.top}. Correct the name or, for a branch that is not fetched, "
                f"run `git fetch origin BRANCH:refs/remotes/origin/BRANCH` and name `origin/BRANCH`. "
                f"{self._shallowness()}".rstrip()
            )
        # During a merge the files already hold the other side's commits.
        heads = [found for found in (head, self.commit("MERGE_HEAD")) if found]
        if base := self._answer("merge-base", commit, *heads):
            return base
        remedy = self._shallowness() or "Name the branch that this one started from."
        raise KindredError(f"`{ref}` and HEAD have no commit in common. {remedy}")

    def commit(self, ref: str) -> str | None:
        if not _is_name(ref):
            return None
        # In two steps, since a suffix would become part of a search such as `:/fix`.
        named = self._answer("rev-parse", "--quiet", "--verify", ref)
        return (named and self._answer("rev-parse", "--quiet", "--verify", f"{named}^{{commit}}")) or None

    def entries(self, commit: str) -> dict[str, TreeEntry]:
        """Every file and submodule, by its path from the top."""
        result = self._run("ls-tree", "-r", "-z", "--full-tree", commit)
        if result.returncode:
            raise self._incomplete(_complaint(result))
        rows = (row.split("\t", 1) for row in os.fsdecode(result.stdout).split("\0")[:-1])
        return {path: TreeEntry(*facts.split()[::2]) for facts, path in rows}

    def contents(self, entries: Sequence[TreeEntry]) -> list[bytes]:
        result = self._run("cat-file", "--batch", feed="".join(f"{entry.id}\n" for entry in entries).encode())
        stream, contents = io.BytesIO(result.stdout), []
        for _ in entries:
            heading = stream.readline().split()
            if len(heading) != 3:
                raise self._incomplete(_complaint(result))
            contents.append(stream.read(int(heading[2]) + 1)[:-1])
        return contents

    def staged(self) -> set[Path]:
        """What the commit in the making changes. `git commit --all` gives its hooks an index of their own."""
        index = {name: str(Path(value).absolute()) for name, value in os.environ.items() if name == "GIT_INDEX_FILE"}
        result = _run(self.top, "diff-index", "--cached", "--name-only", "-z", "HEAD", "--", variables=index)
        return {self.top / name for name in os.fsdecode(result.stdout).split("\0")[:-1]}

    def _refuse_ambiguous(self, ref: str) -> None:
        """Git only warns, and takes the tag."""
        arguments = ("-c", "core.warnAmbiguousRefs=true", "rev-parse", "--verify", ref)
        if _is_name(ref) and (found := re.search("refname '(.*)' is ambiguous", _complaint(self._run(*arguments)))):
            patterns = (f"refs/{kind}/{found[1]}" for kind in ("heads", "remotes", "tags"))
            names = self._answer("for-each-ref", "--format=%(refname)", *patterns).split()
            raise KindredError(f"`{found[1]}` has several meanings in {self.top}. Name one: {', '.join(names)}.")

    def _incomplete(self, complaint: str) -> KindredError:
        return KindredError(
            f"{self.top} lacks files to compare with, and Kindred never fetches. If it is a partial "
            f"clone, clone without --filter, or run `git fetch --refetch --no-filter`. "
            f"In a sparse checkout, --root can name a folder that is there. {complaint}".rstrip()
        )

    def _shallowness(self) -> str:
        is_shallow = self._answer("rev-parse", "--is-shallow-repository") == "true"
        return f"This clone is shallow, so it lacks older commits. {_DEEPEN}" if is_shallow else ""

    def _answer(self, *arguments: str) -> str:
        result = self._run(*arguments)
        return "" if result.returncode else os.fsdecode(result.stdout).strip()

    def _run(self, *arguments: str, feed: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        return _run(self._folder, *arguments, feed=feed)


def _run(
    folder: Path, *arguments: str, feed: bytes = b"", variables: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[bytes]:
    if (program := find_program("git")) is None:
        raise KindredError("Comparing with a commit needs git. Install it, and put it on the PATH.")
    environment = {name: value for name, value in os.environ.items() if name not in _SET_FOR_HOOKS}
    environment |= {**_OFFLINE, "LC_ALL": "C", **(variables or {})}  # One of git's messages is read.
    # Reading the index would start the file monitor.
    command = [program, "-C", str(folder), "-c", "core.fsmonitor=", *arguments]
    return subprocess.run(command, input=feed, capture_output=True, env=environment, check=False)


def _is_name(ref: str) -> bool:
    """Not what git would take for an option, or for a commit to leave out."""
    return not ref.startswith(("-", "^")) and "\0" not in ref


def _complaint(result: subprocess.CompletedProcess[bytes]) -> str:
    return " ".join(result.stderr.decode(errors="replace").split())
