"""Self-contained methods that a language model wrote: jobs done four times over, and pairs that only look alike."""

import json
import re
from pathlib import Path

from benchmarks.rewrites.planting import OWN_SET
from kindred_analysis.semantics.reading import read_file
from kindred_analysis.syntax.declarations import JavaFile, Span
from kindred_server.system.decoding import read_text

INDEPENDENT = Path(__file__).parent / "independent"
_JOB = re.compile(r"// task (\d+).*")


def independent_jobs() -> list[tuple[Span, str]]:
    """Each method with the number of its job."""
    found = []
    for path in sorted(INDEPENDENT.glob("*.java")):
        text = read_text(path)
        # The judge reads comments, and must not read the answer.
        file = read_file(path.name, _JOB.sub(lambda match: " " * len(match[0].encode()), text))
        for unit in file.units:
            numbers = _JOB.findall(text.encode()[: unit.start].decode())
            if numbers and unit.level == "method" and not unit.is_in_anonymous_class:
                found.append((Span(file, unit), numbers[-1]))
    return found


def look_alike_pairs() -> list[tuple[Span, Span]]:
    """Each method in a file of its own."""
    lines = OWN_SET.with_name("look-alike-utilities.jsonl").read_text("utf-8").splitlines()
    pairs = []
    for number, line in enumerate(lines):
        both = read_file("Both.java", f"class Both {{\n{json.loads(line)['code']}\n}}")
        methods = [both.documented_code(unit).decode() for unit in both.units if unit.parent == 0]
        one, other = (_alone(f"Pair{number}{side}", code) for side, code in zip("AB", methods, strict=True))
        pairs.append((Span(one, one.units[1]), Span(other, other.units[1])))
    return pairs


def _alone(name: str, code: str) -> JavaFile:
    return read_file(f"{name}.java", f"class {name} {{\n{code}\n}}")
