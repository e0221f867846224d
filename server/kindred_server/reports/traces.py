"""The links that `kindred trace` found, as text, JSON or CSV."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path

from click import style

from kindred_server.engine.search import Trace
from kindred_server.reports.json import dumps, match_json
from kindred_server.reports.text import printable, rankings_text
from kindred_server.reports.wording import counted

_COLUMNS = ("document", "plausible", "rank", "score", "symbol", "path", "line", "end_line", "evidence")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def traces_text(traces: Mapping[str, Trace], root: Path) -> str:
    untraced = {name: trace for name, trace in traces.items() if not trace.plausible}
    lines = [style(f"No plausible code for {len(untraced):,} of {counted(len(traces), 'document')}:", bold=True)]
    for name, trace in untraced.items():
        reason = "its matches are all weak" if trace.matches else "the code has none of its words"
        lines.append(f"  {printable(name)}: {reason}")
    summary = "\n".join(lines) if untraced else style("Every document has plausible code.", bold=True)
    return rankings_text(((name, trace.matches) for name, trace in traces.items()), root) + "\n\n" + summary


def traces_json(traces: Mapping[str, Trace]) -> str:
    results = [
        {"query": name, "plausible": trace.plausible, "matches": list(map(match_json, trace.matches))}
        for name, trace in traces.items()
    ]
    return dumps({"results": results, "untraced": [name for name, trace in traces.items() if not trace.plausible]})


def traces_csv(traces: Mapping[str, Trace]) -> str:
    """A row for each link. A document without any has one row too, so that none goes missing."""
    stream = io.StringIO()
    writer = csv.DictWriter(stream, _COLUMNS, extrasaction="ignore", lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for name, trace in traces.items():
        links = [
            match_json(match) | {"rank": rank, "evidence": "; ".join(match.evidence)}
            for rank, match in enumerate(trace.matches, 1)
        ]
        for link in links or [{}]:
            row = link | {"document": name, "plausible": "yes" if trace.plausible else "no"}
            writer.writerow({key: _inert(value) if isinstance(value, str) else value for key, value in row.items()})
    return stream.getvalue()


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even in quotes, unless an apostrophe comes first."""
    cell = printable(cell)
    return "'" + cell if cell.lstrip().startswith(_FORMULA_STARTS) else cell
