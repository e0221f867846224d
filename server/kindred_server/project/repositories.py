"""Looks for sources jars in what Maven and Gradle have already downloaded."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path

from kindred_server.project.build_files import Coordinate, parse_xml
from kindred_server.system.decoding import UnreadableError, decode, read_bytes

_SUFFIX = "-sources.jar"
_VERSION = re.compile(r"[vr]?\d")


class Repositories:
    """Remembers the folders that it has listed, so one instance serves one look."""

    def __init__(self) -> None:
        home = Path(os.path.expanduser("~"))  # noqa: PTH111 - pathlib's raises where there is no home
        self._maven = _maven_repository(home)
        self._gradle = Path(os.environ.get("GRADLE_USER_HOME") or home / ".gradle") / "caches/modules-2/files-2.1"
        self._names = cache(_names)

    def sources_of(self, wanted: Coordinate) -> tuple[Coordinate, Path] | None:
        """The version that is named, else the newest that is not newer: a later one may offer too much."""
        found = dict(self._versions(wanted.group, wanted.artifact))
        allowed = [version for version in found if not wanted.version or _order(version) <= _order(wanted.version)]
        version = wanted.version if wanted.version in found else max(sorted(allowed), key=_order, default=None)
        return None if version is None else (wanted._replace(version=version), found[version])

    def near(self, package: str) -> list[Coordinate]:
        """Artifacts that may hold a package, going by their names. A whole repository is too slow to search."""
        words = package.split(".")[:4]
        groups = {*map("-".join, pairwise(words)), words[0]} - {"com", "org", "net", "io"}
        stem = ".".join(words[:2])
        groups.update(group for group in self._names(self._gradle) if f"{group}.".startswith(f"{stem}."))
        depth = 0
        while depth < len(words) and words[depth] in self._below(".".join(words[:depth])):
            depth += 1
        if depth > 1:  # One level further too: `com.google.common` is in the group `com.google.guava`.
            known = ".".join(words[:depth])
            groups.update([known, *(f"{known}.{name}" for name in self._below(known))])
        itself = [Coordinate(".".join(words[: depth - 1]), words[depth - 1])] if depth > 1 else []
        return itself + [
            Coordinate(group, artifact)
            for group in sorted(groups)
            for artifact in sorted({*self._below(group), *self._names(f"{self._gradle}/{group}")})
        ]

    def _below(self, group: str) -> tuple[str, ...]:
        return self._names(f"{self._maven}/{group.replace('.', '/')}")

    def _versions(self, group: str, artifact: str) -> Iterator[tuple[str, Path]]:
        in_gradle, in_maven = self._gradle / group / artifact, self._maven.joinpath(*group.split("."), artifact)
        for folder in (in_gradle, in_maven):
            for version in filter(_VERSION.match, self._names(folder)):
                if sources := _sources_in(folder / version, f"{artifact}-{version}", folder is in_gradle):
                    yield version, sources


def sources_beside(jar: Path) -> Path | None:
    """The sources of a jar on a classpath."""
    if jar.name.endswith(_SUFFIX):
        return jar if os.path.isfile(jar) else None  # noqa: PTH113
    in_gradle = jar.parent.parent.name in jar.stem
    return _sources_in(jar.parent, jar.stem, False) or (
        _sources_in(jar.parent.parent, jar.stem, True) if in_gradle else None
    )


def _sources_in(folder: Path, stem: str, by_hash: bool) -> Path | None:
    """Gradle keeps each file of a version in a folder named for its hash."""
    folders = [folder / name for name in _names(folder)] if by_hash else [folder]
    return next(filter(os.path.isfile, (place / (stem + _SUFFIX) for place in folders)), None)


def _names(folder: Path | str) -> tuple[str, ...]:
    with suppress(OSError, ValueError), os.scandir(folder) as entries:
        return tuple(sorted(entry.name for entry in entries if entry.is_dir()))
    return ()


def _order(version: str) -> tuple[list[int], bool]:
    numbers, _, qualifier = re.sub(r"(?<=\d)\.(?=\D)", "-", version).partition("-")
    is_final = not re.match(r"(?i)alpha|beta|rc|cr|m\d|snapshot|android", qualifier)
    return [int(number[:9]) for number in re.findall(r"[0-9]+", numbers)], is_final


def _maven_repository(home: Path) -> Path:
    with suppress(UnreadableError):
        content = read_bytes(home / ".m2" / "settings.xml")
        is_moved = b"localRepository" in content.replace(b"\0", b"")
        if is_moved and (named := parse_xml(decode(content)).findtext("{*}localRepository", "").strip()):
            return Path(named.replace("${user.home}", str(home)))
    return home / ".m2" / "repository"
