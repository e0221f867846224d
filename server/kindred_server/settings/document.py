"""`kindred.toml` as text that turns back into the very bytes that were read."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from kindred_server.errors import KindredError
from kindred_server.system.decoding import UnreadableError, decode, read_bytes

_WIDE_CODECS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_RAW_BYTE = re.compile("[\udc80-\udcff]")
"""What stands in the text for a byte that is not UTF-8."""


class SettingsText(NamedTuple):
    text: str = ""
    codec: str = "utf-8"

    @property
    def is_unicode(self) -> bool:
        return not _RAW_BYTE.search(self.text)

    def to_bytes(self) -> bytes:
        return self.text.encode(self.codec, "surrogateescape")

    def table(self) -> dict[str, Any]:
        """Raises `ValueError` if it is not TOML."""
        table: dict[str, Any] = _decoded(tomllib.loads(re.sub(r"\r(?!\n)", "\n", self.text.removeprefix("\ufeff"))))
        return table


def read_document(path: Path) -> tuple[SettingsText, dict[str, Any]]:
    """With its values. A missing file is an empty one."""
    try:
        data = read_bytes(path) if path.exists() else b""
        codec = _WIDE_CODECS.get(data[:2])
        document = (
            SettingsText(data.decode(codec), codec) if codec else SettingsText(data.decode(errors="surrogateescape"))
        )
        return document, document.table()
    except (UnreadableError, UnicodeError) as error:
        raise KindredError(f"{path}: {error}. Make it a readable UTF-8 text file, or remove it.") from error
    except (ValueError, RecursionError) as error:
        raise KindredError(f"{path} is not valid TOML: {error}. Correct it there, and save it as UTF-8.") from error


def _decoded(value: Any) -> Any:
    """String by string, so that a stray byte in a comment or another value spoils nothing."""
    if isinstance(value, dict):
        return {_decoded(key): _decoded(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_decoded, value))
    if isinstance(value, str) and _RAW_BYTE.search(value):
        return decode(value.encode(errors="surrogateescape"))
    return value
