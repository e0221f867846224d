"""An editor's side of positions and edits, written without the server's code."""

import re

from tests.lsp.client import uri_of

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def position_at(text, offset, encoding="utf-16"):
    *earlier, last = re.split(r"\r\n|\r|\n", text[:offset])
    codec, unit = CODECS[encoding]
    return {"line": len(earlier), "character": len(last.encode(codec)) // unit}


def span_of(text, part, encoding="utf-16"):
    start = text.index(part)
    return {"start": position_at(text, start, encoding), "end": position_at(text, start + len(part), encoding)}


def cut_points(text):
    """An editor never puts the cursor between CR and LF."""
    return [offset for offset in range(len(text) + 1) if text[max(offset - 1, 0) : offset + 1] != "\r\n" or not offset]


def applied(text, edits):
    offsets = {tuple(position_at(text, offset).values()): offset for offset in cut_points(text)}
    for edit in reversed(edits):
        start, end = (offsets[point["line"], point["character"]] for point in edit["range"].values())
        text = text[:start] + edit["newText"] + text[end:]
    return text


def place_of(file, part, text=None):
    """A command's argument."""
    return {"uri": uri_of(file), "position": span_of(text or file.read_bytes().decode(), part)["start"]}


def hover(client, file, part, text=None):
    place = place_of(file, part, text)
    answer = client.request(
        "textDocument/hover", {"textDocument": {"uri": place["uri"]}, "position": place["position"]}
    )
    return answer and answer["contents"]["value"]


def lenses(client, file):
    found = client.request("textDocument/codeLens", {"textDocument": {"uri": uri_of(file)}})
    return {lens["command"]["title"]: lens["command"] for lens in found}


def actions(client, file, part, text=None, **context):
    place = place_of(file, part, text)
    params = {
        "textDocument": {"uri": place["uri"]},
        "range": {"start": place["position"], "end": place["position"]},
        "context": {"diagnostics": [], **context},
    }
    return {action["title"]: action for action in client.request("textDocument/codeAction", params)}


def run(client, command):
    return client.execute(command["command"], *command["arguments"])


def marked(client):
    """The names of the files that have diagnostics."""
    return sorted(uri.rpartition("/")[2] for uri in client.diagnostics)


def wait_until_marked(client, *names):
    client.wait_for(lambda: marked(client) == sorted(names))
