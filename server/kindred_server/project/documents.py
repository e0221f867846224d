"""Reads the documents that `kindred trace` is given."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from kindred_server.errors import KindredError
from kindred_server.project.sources import shown_name
from kindred_server.system.decoding import UnreadableError, read_text

_NOT_PLAIN = frozenset(".doc .docx .odt .pdf .rtf .xls .xlsx .ods .ppt .pptx".split())


def read_documents(paths: Sequence[str], output: Path | None = None) -> tuple[dict[str, str], dict[str, str]]:
    """The text of each document by the name it was given under, and why each other file of a folder is left out.

    A file that was named must be readable. `output` is never a document.
    """
    documents: dict[str, str] = {}
    skipped: dict[str, str] = {}
    seen = {output.resolve()} if output else set()
    for given in paths:
        is_folder = Path(given).is_dir()
        if output and Path(given).resolve() == output.resolve():
            raise KindredError(f"--output would overwrite the document {given}. Name another file.")
        for name in _files_in(given, skipped) if is_folder else [given]:
            # `Path.resolve` raises at a link that leads to itself.
            path, shown, real = Path(name), shown_name(name), Path(os.path.realpath(name))
            if real in seen:
                continue
            seen.add(real)
            try:
                documents[shown] = _read(path)
            except UnreadableError as error:
                if not is_folder:
                    raise KindredError(f"{shown}: {error}. Save it as a plain text or Markdown file.") from error
                skipped[shown] = str(error)
    if not documents:
        reasons = "".join(f" Skipped {name}: {reason}." for name, reason in list(skipped.items())[:5])
        raise KindredError(f"No document in {', '.join(paths)}.{reasons} Name text or Markdown files, or their folder.")
    return documents, skipped


def _read(path: Path) -> str:
    if path.suffix.lower() in _NOT_PLAIN:
        raise UnreadableError("not plain text")
    return read_text(path)


def _files_in(folder: str, skipped: dict[str, str]) -> list[str]:
    """At any depth, without hidden files, in the order that people number them: UC2 before UC10."""

    def skip(error: OSError) -> None:
        skipped[shown_name(Path(error.filename).as_posix())] = f"cannot be read: {error.strerror}"

    names: list[str] = []
    for parent, folders, files in os.walk(folder, onerror=skip):
        folders[:] = [name for name in folders if not name.startswith(".")]
        names += (Path(parent, name).as_posix() for name in files if not name.startswith("."))
    return sorted(names, key=lambda name: (re.sub(r"\d+", lambda number: number[0].zfill(12), name), name))
