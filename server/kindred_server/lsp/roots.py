"""Decides which of the editor's folders are analysed, and which of them a file belongs to."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kindred_server.project.sources import would_list
from kindred_server.system.paths import real_path


def analysed_roots(roots: Sequence[Path]) -> list[Path]:
    """A folder inside another is already part of it, unless git ignores it there."""
    by_real = {resolved(root): root for root in roots}
    return [
        root
        for real, root in by_real.items()
        if not any(outer in by_real and _reaches(outer, real) for outer in real.parents)
    ]


def innermost(roots: Sequence[Path], real: Path) -> Path | None:
    around = [root for root in roots if real.is_relative_to(resolved(root))]
    return max(around, key=lambda root: len(resolved(root).parts), default=None)


def resolved(path: Path) -> Path:
    with suppress(OSError, RuntimeError, ValueError):
        return real_path(path)
    return path


def _reaches(outer: Path, inner: Path) -> bool:
    """Asks about the entries, since a rule such as `inner/**` spares the folder itself."""
    entries = (entry.relative_to(outer).as_posix() for entry in inner.glob("[!.]*"))
    return any(would_list(outer, f"{entry}/Any.java", ()) for entry in entries)
