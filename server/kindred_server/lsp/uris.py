"""File URIs, as editors spell them."""

from pathlib import Path

from pygls.uris import to_fs_path


def path_of(uri: str) -> Path | None:
    """None for anything but a file that this system can name."""
    try:
        path = to_fs_path(uri.replace("file://localhost/", "file:///", 1))
    except ValueError:
        return None
    return Path(path) if path and "\0" not in path and Path(path).is_absolute() else None
