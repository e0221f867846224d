"""The library findings of each file, brought up to date file by file and method by method."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from kindred_analysis.findings import Finding
from kindred_analysis.libraries.matching.shelf import Shelf
from kindred_analysis.libraries.matching.subjects import Method, context_of, replaceable_methods
from kindred_analysis.libraries.matching.verdicts import Verdict, judge
from kindred_analysis.syntax.declarations import Files, JavaFile, Unit
from kindred_analysis.syntax.versions import changes_since
from kindred_server.system.progress import Progress

_BATCH = 96


class FileVerdicts(Struct, frozen=True, array_like=True, gc=False):
    """What is known of one file."""

    content: int
    verdicts: dict[int, Verdict | None]
    """By a hash of all that a method's verdict depends on."""
    findings: list[Finding]


@dataclass(frozen=True, slots=True)
class LibraryFindings:
    """Never changed, so a background thread can write the next one while edits are answered from this."""

    files: Files = field(default_factory=dict)
    pages: dict[str, FileVerdicts] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    def updated(
        self, files: Files, shelf_of: Callable[[str], Shelf | None], progress: Progress, *, include_tests: bool
    ) -> "LibraryFindings":
        if files is self.files:
            return self
        pages = {path: page for path, page in self.pages.items() if path in files}
        verdicts: dict[int, Verdict | None] = {}
        changed: list[tuple[JavaFile, int, list[tuple[int, Unit]]]] = []
        waiting: dict[Shelf, dict[int, Method]] = {}
        for file in changes_since({path: page.content for path, page in pages.items()}, files).written:
            content, page = file.digest, pages.get(file.path)
            if (shelf := shelf_of(file.path)) is None:
                continue
            units = replaceable_methods(file, shelf.types, include_tests=include_tests)
            keyed = [(_key(file, unit), unit) for unit in units]
            changed.append((file, content, keyed))
            verdicts |= page.verdicts if page else {}
            waiting.setdefault(shelf, {}).update((key, (file, unit)) for key, unit in keyed if key not in verdicts)
        done, total = 0, sum(map(len, waiting.values()))
        for shelf, methods in waiting.items():
            keys = list(methods)
            for batch in (keys[start : start + _BATCH] for start in range(0, len(keys), _BATCH)):
                verdicts.update(zip(batch, judge(shelf, [methods[key] for key in batch]), strict=True))
                progress("Matching libraries", done := done + len(batch), total)
        for file, content, keyed in changed:
            findings = [verdict.finding((file, unit)) for key, unit in keyed if (verdict := verdicts[key])]
            pages[file.path] = FileVerdicts(content, {key: verdicts[key] for key, _ in keyed}, findings)
        return LibraryFindings(files, pages, [finding for page in pages.values() for finding in page.findings])


def _key(file: JavaFile, unit: Unit) -> int:
    return xxh3_64_intdigest(file.documented_code(unit) + repr((file.path, context_of(file, unit))).encode())
