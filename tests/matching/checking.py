"""Runs detection on Java strings."""

import re

from kindred_analysis.findings import by_saving
from kindred_analysis.matching.detector import Detector
from kindred_analysis.matching.eligible import eligible_units
from kindred_analysis.semantics.reading import read_file
from kindred_server.system.progress import no_progress


def detect(sources, independent=(), disabled=()):
    files = {path: read_file(path, source) for path, source in sources.items()}
    detector = Detector(independent, frozenset(disabled))
    detector.replace(files, eligible_units(list(files.values()), frozenset(disabled)))
    return by_saving(detector.findings(files, no_progress))


def groups(sources, **options):
    return [sorted(member.short_symbol for member in finding.members) for finding in detect(sources, **options)]


def check(*sources):
    """A `// kin: LABEL` on the line of a name puts it in the warning of that label; nothing else may be found."""
    files = {f"F{number}.java": source for number, source in enumerate(sources)}
    expected = {}
    for path, source in files.items():
        for number, line in enumerate(source.split("\n"), 1):
            if marker := re.search(r"// kin: (\w+)", line):
                expected.setdefault(marker[1], set()).add((path, number))
    findings = detect(files)
    found = [{(member.path, member.line) for member in finding.members} for finding in findings]
    assert sorted(map(sorted, found)) == sorted(map(sorted, expected.values()))
    assert all(finding.is_warning for finding in findings)
    return findings


def marked(code, label="a"):
    return code.replace("{\n", f"{{ // kin: {label}\n", 1)
