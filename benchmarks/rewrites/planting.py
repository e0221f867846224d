"""Puts each rewrite where someone might have written it: into a class in another package of the original's module."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from kindred_analysis.matching.quiet_units import declaration_rules
from kindred_analysis.semantics.reading import read_file
from kindred_analysis.syntax.declarations import Files, JavaFile, Span
from kindred_analysis.syntax.layout import module_of

OWN_SET = Path(__file__).parent / "rewrites.jsonl"
_MODIFIERS = re.compile(r"\A(\s*(?:/\*.*?\*/\s*|@\w+(?:\(.*?\))?\s+)*)(?:private\s+|public\s+)?(static\s+)?", re.DOTALL)
_PACKAGE = re.compile(r"^\s*package\s[^;]*;", re.MULTILINE)


class Rewrite(msgspec.Struct, frozen=True):
    repo: str
    commit: str
    path: str
    method: str
    line: int
    code: str
    imports: tuple[str, ...] = ()
    kind: str = "rewrite"
    """Any other is a look-alike that does another job."""


@dataclass(frozen=True)
class Plant:
    rewrite: Rewrite
    span: Span

    def is_original(self, path: str, name: str) -> bool:
        """Any overload counts."""
        return (path, name) == (self.rewrite.path, self.rewrite.method)


def load_rewrites(path: Path) -> dict[str, list[Rewrite]]:
    """By repository."""
    found = defaultdict(list)
    for rewrite in msgspec.json.Decoder(Rewrite).decode_lines(path.read_bytes()):
        found[rewrite.repo].append(rewrite)
    return found


def plant(rewrites: Sequence[Rewrite], files: Files, public_share: float = 0) -> list[Plant]:
    """Each gets a host of its own, and is private but for a share that become public instance methods."""
    chance, originals = random.Random(0), {rewrite.path for rewrite in rewrites}
    hosts = [file for path, file in sorted(files.items()) if path not in originals and _can_host(file)]
    chance.shuffle(hosts)
    plants = []
    for rewrite in rewrites:
        package, module = files[rewrite.path].package, module_of(rewrite.path)
        host = min(hosts, key=lambda file: (file.package == package, module_of(file.path) != module))
        hosts.remove(host)
        plants.append(Plant(rewrite, _added(rewrite, host, is_public=chance.random() < public_share)))
    return plants


def without_originals(rewrites: Sequence[Rewrite], files: Files) -> dict[str, str]:
    """The new text of each file that held one."""
    texts = {}
    for path in {rewrite.path for rewrite in rewrites}:
        names, text = {rewrite.method for rewrite in rewrites if rewrite.path == path}, files[path].text
        for unit in reversed(files[path].units):
            if unit.kind == "method" and unit.name in names and not unit.is_in_anonymous_class:
                text = text[: unit.doc_start] + text[unit.end :]
        texts[path] = text.decode()
    return texts


def _can_host(file: JavaFile) -> bool:
    is_class = bool(file.units) and file.units[0].kind == "class" and bool(file.package) and not file.has_errors
    return is_class and declaration_rules(file)[0] is None


def _added(rewrite: Rewrite, host: JavaFile, *, is_public: bool) -> Span:
    end = host.units[0].end - 1
    before = _PACKAGE.sub(lambda match: " ".join([match[0], *rewrite.imports]), host.text[:end].decode(), count=1)
    code = _MODIFIERS.sub(r"\1public " if is_public else r"\1private \2", rewrite.code, count=1)
    file = read_file(host.path, f"{before}\n{code}\n{host.text[end:].decode()}")
    return Span(file, next(unit for unit in file.units if unit.start >= len(before.encode())))
