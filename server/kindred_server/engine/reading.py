"""The work done on each file's content. It runs in worker processes too, so it imports little."""

from collections.abc import Sequence
from dataclasses import dataclass

from kindred_analysis.matching.profiles import Profiles, profile
from kindred_analysis.syntax.declarations import JavaFile
from kindred_analysis.syntax.outline import TooDeepError
from kindred_analysis.syntax.parsing import parse
from kindred_server.engine.remarks import Remarks, remarks_on
from kindred_server.engine.source_text import source_text
from kindred_server.project.encodings import Encodings
from kindred_server.system.decoding import NOT_TEXT, UnreadableError, check_size, decode

Source = tuple[str, bytes | str]
"""A path with the bytes on disk, or with an editor's text."""


@dataclass(frozen=True, slots=True)
class Reading:
    files: list[JavaFile]
    skipped: dict[str, str]
    profiles: Profiles
    remarks: Remarks


def parse_sources(sources: Sequence[Source]) -> tuple[list[JavaFile], dict[str, str]]:
    """The files that could be read, and the reason for each other."""
    files, skipped = [], {}
    for path, content in sources:
        try:
            check_size(len(content))
            file = parse(path, content if isinstance(content, str) else decode(content))
            if not file.units and b"\0" in file.text:
                raise UnreadableError(NOT_TEXT)
            files.append(file)
        except (UnreadableError, TooDeepError) as error:
            skipped[path] = str(error)
    return files, skipped


def parse_own_sources(
    sources: Sequence[Source], encodings: Encodings
) -> tuple[list[JavaFile], dict[str, str], set[str]]:
    """For a workspace's files, which have its encodings. Also names those whose encoding was guessed."""
    texts, undecoded = {}, {}
    for path, content in sources:
        try:
            texts[path] = source_text(content, encodings.of(path))
        except UnreadableError as error:
            undecoded[path] = str(error)
    files, skipped = parse_sources([(path, text) for path, (text, _) in texts.items()])
    return files, skipped | undecoded, {path for path, (_, is_guess) in texts.items() if is_guess}


def read_sources(sources: Sequence[Source], *, encodings: Encodings, include_tests: bool) -> Reading:
    files, skipped, guessed = parse_own_sources(sources, encodings)
    remarks = remarks_on(files, guessed, include_tests=include_tests)
    return Reading(files, skipped, profile(files, include_tests=include_tests), remarks)
