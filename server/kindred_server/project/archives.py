"""Reads a library's Java from a folder, jar or zip. Nothing is extracted, and no entry is trusted."""

import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from kindred_server.project.sources import list_sources
from kindred_server.system.decoding import MAX_FILE_BYTES, UnreadableError, check_size, read_bytes

MAX_FILES = 100_000
MAX_LIBRARY_BYTES = 512 << 20
MAX_NAME_LENGTH = 500

_ODD_NAME = re.compile(r"(?:^|/)\.{0,2}/|[\\:]")
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, RuntimeError, ValueError, OverflowError)
# Python inflates the other methods without a bound on the output.
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


@dataclass(slots=True)
class Archive:
    """`sizes` lists the Java files that are within the limits, in order of name; `skipped` explains the others."""

    path: Path
    zip: zipfile.ZipFile | None
    sizes: dict[str, int] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)

    def read(self, name: str) -> bytes:
        if name not in self.sizes:
            raise UnreadableError("not in the library")
        if self.zip is None:
            return read_bytes(self.path / name)
        try:
            with self.zip.open(name) as stream:
                # Output stops at the size that the entry claims; a false claim then fails the checksum.
                return stream.read(MAX_FILE_BYTES + 1)
        except _DAMAGE as error:
            raise UnreadableError(f"damaged: {error}") from error


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    """Raises `UnreadableError` if `path` is neither a folder nor a zip."""
    if path.is_dir():
        listing = list_sources(path, ())
        archive = Archive(path, None, skipped=listing.skipped)
        _admit(archive, {name: status.st_size for name, status in listing.found.items()})
        yield archive
        return
    if not path.is_file():
        raise UnreadableError("not a file or a folder" if path.exists() else "does not exist")
    try:
        opened = zipfile.ZipFile(path)
    except _DAMAGE as error:
        raise UnreadableError(f"not a readable jar or zip: {error}") from error
    with opened:
        archive = Archive(path, opened)
        sizes: dict[str, int] = {}
        for entry in opened.infolist():
            if entry.filename.endswith(".java"):
                if reason := _objection(entry):
                    archive.skipped[entry.filename[:MAX_NAME_LENGTH]] = reason
                    sizes.pop(entry.filename, None)  # Of two entries with one name, the last is the one read.
                else:
                    sizes[entry.filename] = entry.file_size
        _admit(archive, sizes)
        yield archive


def is_plain_name(name: str) -> bool:
    """Whether a path stays below any folder that it is joined to, on any system."""
    return len(name) <= MAX_NAME_LENGTH and name.isprintable() and not _ODD_NAME.search(name)


def _objection(entry: zipfile.ZipInfo) -> str | None:
    if entry.flag_bits & 1:
        return "encrypted"
    return None if entry.compress_type in _SAFE_METHODS else "compressed by a method that jars do not use"


def _admit(archive: Archive, sizes: dict[str, int]) -> None:
    total = 0
    for name, size in sorted(sizes.items()):
        try:
            if not is_plain_name(name):
                raise UnreadableError("its name is not a plain relative path")
            check_size(size)
            if len(archive.sizes) >= MAX_FILES or total + size > MAX_LIBRARY_BYTES:
                raise UnreadableError(f"past a library's limit of {MAX_FILES:,} files and {MAX_LIBRARY_BYTES >> 20} MB")
        except UnreadableError as error:
            archive.skipped[name[:MAX_NAME_LENGTH]] = str(error)
        else:
            archive.sizes[name] = size
            total += size
