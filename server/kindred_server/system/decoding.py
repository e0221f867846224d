"""Turns the bytes of any file that people write into text."""

import os
import stat
from pathlib import Path

MAX_FILE_BYTES = 8 * 1024 * 1024
NOT_TEXT = "not text: binary, or UTF-16 without a byte order mark"


class UnreadableError(Exception):
    """The message is the reason, as it is shown beside the skipped file's name."""


def read_bytes(path: Path) -> bytes:
    try:
        # Without O_NONBLOCK, opening a FIFO waits for a writer.
        flags = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(path, flags), "rb") as stream:
            status = os.fstat(stream.fileno())
            if not stat.S_ISREG(status.st_mode):
                raise UnreadableError("not a regular file")
            check_size(status.st_size)
            return stream.read()
    except OSError as error:
        raise UnreadableError(f"cannot be read: {error.strerror}") from error


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadableError(f"larger than the limit of {MAX_FILE_BYTES >> 20} MB")


def decode(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # Slow to import, and a run with a warm cache decodes nothing.

    encodings = ["utf-8", "windows-1252", "latin-1"]
    # For no bytes at all, the library would log that some could not be decoded.
    text = UnicodeDammit(data or b"\n", user_encodings=encodings).unicode_markup or ""
    # A comment or a literal may hold some NULs; UTF-16 is half made of them.
    if text.count("\0") * 3 > len(text):
        raise UnreadableError(NOT_TEXT)
    return text


def read_text(path: Path) -> str:
    return decode(read_bytes(path))
