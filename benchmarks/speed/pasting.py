"""Pastes real methods into unsaved buffers of any language server, and times the warnings at the client."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kindred_analysis.matching.eligible import eligible_units
from kindred_analysis.semantics.reading import read_file
from kindred_server.system.decoding import read_text
from tests.lsp.client import Client

PAUSE_SECONDS = 0.2
"""Between edits, as when someone types."""


@dataclass(frozen=True)
class Paste:
    path: Path
    before: str
    after: str
    lines: range
    """Of the pasted method, from 0."""


def choose_pastes(root: Path, count: int, into: Path | None = None) -> list[Paste]:
    """Each puts a method of 15 to 40 lines at the end of another file's class, word for word but for its name."""
    paths = sorted(root.rglob("*.java"))
    random.Random(0).shuffle(paths)
    files = {str(path): read_file(str(path), read_text(path)) for path in paths[: 20 * count]}
    items = eligible_units(list(files.values()))["method"].items
    donors = {
        item.path: unit
        for item in items
        if (unit := files[item.path].units[item.index]).kind == "method" and 15 <= unit.end_line - unit.line <= 40
        if files[item.path].body(unit).count(b";") >= 12
    }
    hosts = [path for path in dict.fromkeys(item.path for item in items) if path not in donors]
    pastes = []
    for (donor, unit), host in zip(donors.items(), hosts[:count], strict=False):
        path = into or Path(host)
        before = read_text(path)
        head = before[: before.rindex("}")]
        code = files[donor].text[unit.name_start + len(unit.name) : unit.end].decode()
        after = f"{head}    {unit.returns} pasted{code}\n}}\n"
        pastes.append(Paste(path, before, after, range(head.count("\n"), after.count("\n") - 1)))
    return pastes


def await_warning(client: Client, paste: Paste) -> None:
    uri = paste.path.as_uri()
    client.wait_for(lambda: any(d["range"]["start"]["line"] in paste.lines for d in client.diagnostics.get(uri, ())))


def first_warning(client: Client, root: Path, paste: Paste) -> float:
    """For a server that was started just now."""
    start = time.perf_counter()
    client.initialize(root)
    client.open(paste.path, paste.after)
    await_warning(client, paste)
    return time.perf_counter() - start


def edit_times(client: Client, pastes: Sequence[Paste]) -> list[float]:
    times = []
    for paste in pastes:
        _settled(client, paste.path, paste.before)
        start = time.perf_counter()
        client.change(paste.path, paste.after)
        await_warning(client, paste)
        times.append(time.perf_counter() - start)
        _settled(client, paste.path, paste.before)
        client.close(paste.path)
    return times


def _settled(client: Client, path: Path, text: str) -> None:
    uri, sent = path.as_uri(), time.perf_counter()
    (client.change if uri in client.versions else client.open)(path, text)
    client.wait_for(lambda: client.published_at.get(uri, 0) > sent)
    time.sleep(PAUSE_SECONDS)
