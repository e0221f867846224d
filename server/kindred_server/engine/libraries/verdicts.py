"""The library findings of each file, brought up to date file by file and method by method."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from kindred_analysis.findings import Finding
from kindred_analysis.libraries.matching.classpath import Classpath
from kindred_analysis.libraries.matching.own_methods import is_utility, replaceable_methods
from kindred_analysis.libraries.matching.verdicts import Verdict, judge
from kindred_analysis.matching.rule_names import Disabled
from kindred_analysis.semantics.surroundings import Surroundings
from kindred_analysis.syntax.declarations import Files, JavaFile, Span, Unit
from kindred_analysis.syntax.versions import changes_since
from kindred_server.system.progress import Progress

_BATCH = 192


class FileVerdicts(Struct, frozen=True, array_like=True, gc=False):
    digest: int
    verdicts: dict[int, Verdict | None]
    """By a hash of all that a method's verdict depends on."""
    findings: list[Finding]


@dataclass(frozen=True, slots=True)
class LibraryFindings:
    """Never changed, so a background thread can make the next while edits are answered from this one."""

    by_file: dict[str, FileVerdicts] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    @classmethod
    def of(cls, by_file: dict[str, FileVerdicts]) -> "LibraryFindings":
        return cls(by_file, [finding for own in by_file.values() for finding in own.findings])

    def updated(
        self, files: Files, classpath_of: Callable[[str], Classpath | None], progress: Progress, disabled: Disabled
    ) -> "LibraryFindings":
        changes = changes_since({path: own.digest for path, own in self.by_file.items()}, files)
        if not changes.paths:
            return self
        verdicts: dict[int, Verdict | None] = {}
        changed: list[tuple[JavaFile, list[tuple[int, Span]]]] = []
        waiting: dict[Classpath, dict[int, Span]] = {}
        for file in changes.written:
            keyed = []
            if classpath := classpath_of(file.path):
                keyed = _keyed(file, replaceable_methods(file, classpath.types, disabled))
                verdicts |= self.by_file[file.path].verdicts if file.path in self.by_file else {}
                waiting.setdefault(classpath, {}).update(entry for entry in keyed if entry[0] not in verdicts)
            changed.append((file, keyed))
        done, total = 0, sum(map(len, waiting.values()))
        for classpath, methods in waiting.items():
            keys = list(methods)
            for batch in (keys[start : start + _BATCH] for start in range(0, len(keys), _BATCH)):
                verdicts.update(zip(batch, judge(classpath, [methods[key] for key in batch]), strict=True))
                progress("Matching libraries", done := done + len(batch), total)
        by_file = {path: own for path, own in self.by_file.items() if path in files}
        for file, keyed in changed:
            findings = [verdict.finding(method) for key, method in keyed if (verdict := verdicts[key])]
            by_file[file.path] = FileVerdicts(file.digest, {key: verdicts[key] for key, _ in keyed}, findings)
        return LibraryFindings.of(by_file)


def _keyed(file: JavaFile, methods: list[Unit]) -> list[tuple[int, Span]]:
    if not methods:
        return []
    surroundings, whole = Surroundings(file), (file.path, is_utility(file))
    texts = (file.documented_code(unit) + repr((whole, surroundings.of(unit))).encode() for unit in methods)
    return [(xxh3_64_intdigest(text), Span(file, unit)) for text, unit in zip(texts, methods, strict=True)]
