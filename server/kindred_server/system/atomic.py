"""Replaces a file in one step, so that a crash or a full disk leaves the old one whole."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, parts: Iterable[bytes | memoryview], *, durable: bool = False) -> None:
    """`durable` also waits for the disk and insists on the old owner, which a disposable file is not worth."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as stream:
            with suppress(FileNotFoundError):
                shutil.copystat(path, draft)  # Before the writing, which then sets the time.
                _copy_owner(path, draft, insist=durable)
            stream.writelines(parts)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_owner(path: Path, draft: Path, *, insist: bool) -> None:
    old, new = path.stat(), draft.stat()
    if sys.platform != "win32" and (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except OSError as error:
            if insist:
                raise OSError(error.errno, "its owner or group would change, so its owner must do this") from error
