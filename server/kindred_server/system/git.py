"""Reads commits with git's plumbing.

No command here looks at the work tree, so git has no cause to run a filter, a diff driver or a hook that the
repository configures. Fetching, which a partial clone does unasked, is turned off.
"""

import hashlib
import io
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kindred_server.errors import KindredError

_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
"""The second is for versions of git that do not know the first."""
_SET_FOR_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
"""They would make git take any folder, a submodule too, for the top of the hook's repository."""
_DEEPEN = "Run `git fetch --unshallow`; in CI, set `fetch-depth: 0` (GitHub Actions) or `GIT_DEPTH: 0` (GitLab)."


class TreeEntry(NamedTuple):
    mode: str
    id: str

    @property
    def is_link(self) -> bool:
        return self.mode == "120000"

    @property
    def is_submodule(self) -> bool:
        return self.mode == "160000"

    def holds(self, content: bytes) -> bool:
        digest = hashlib.new("sha1" if len(self.id) == 40 else "sha256", usedforsecurity=False)
        digest.update(b"blob %d\0%b" % (len(content), content))
        return digest.hexdigest() == self.id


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
        self.top = Path(os.fsdecode(result.stdout.removesuffix(b"\n"))).resolve()

    def merge_base(self, ref: str) -> str | None:
        """Where the work in hand left `ref`. None before the first commit, when `ref` is HEAD."""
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
        if ref.startswith(("-", "^")) or "\0" in ref:  # Git would read an option, or a commit to leave out.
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

    def _incomplete(self, complaint: str) -> KindredError:
        return KindredError(
            f"{self.top} lacks files of the commit to compare with, and Kindred never fetches. If it is a partial "
            f"clone, clone without --filter, or run `git fetch --refetch --no-filter`. {complaint}".rstrip()
        )

    def _shallowness(self) -> str:
        is_shallow = self._answer("rev-parse", "--is-shallow-repository") == "true"
        return f"This clone is shallow, so it lacks older commits. {_DEEPEN}" if is_shallow else ""

    def _answer(self, *arguments: str) -> str:
        result = self._run(*arguments)
        return "" if result.returncode else os.fsdecode(result.stdout).strip()

    def _run(self, *arguments: str, feed: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        environment = {name: value for name, value in os.environ.items() if name not in _SET_FOR_HOOKS} | _OFFLINE
        # A ref such as `:name` makes git read the index, and with it start the file monitor.
        command = ["git", "-C", str(self._folder), "-c", "core.fsmonitor=", *arguments]
        try:
            return subprocess.run(command, input=feed, capture_output=True, env=environment, check=False)
        except FileNotFoundError as error:
            raise KindredError("Comparing with a commit needs git. Install it, and put it on the PATH.") from error


def _complaint(result: subprocess.CompletedProcess[bytes]) -> str:
    return " ".join(result.stderr.decode(errors="replace").split())
