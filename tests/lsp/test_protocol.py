"""The rules of LSP 3.17 that do not depend on Java."""

import gc
import inspect
import re
import subprocess
import sys
import time
from concurrent.futures import Future
from unittest.mock import Mock

import psutil
import pytest
from pygls.lsp.server import LanguageServer

from kindred_server.lsp.protocol import Protocol
from kindred_server.lsp.server import KindredServer
from tests.lsp.client import TIMEOUT, Client, ResponseError
from tests.lsp.editing import hover, place_of, wait_until_marked
from tests.support import KINDRED


def error_of(client, method, params=None):
    with pytest.raises(ResponseError) as raised:
        client.request(method, params)
    return raised.value.code


def test_every_request_is_answered_in_every_phase(shop):
    at = {"textDocument": {"uri": (shop / "Text.java").as_uri()}, "position": {"line": 0, "character": 0}}
    with Client([*KINDRED, "server", "--stdio", "--no-tune", "--no-libraries"], stderr=subprocess.DEVNULL) as client:
        client.open(shop / "Text.java")
        assert error_of(client, "textDocument/hover", at) == -32002
        offered = client.initialize(shop, capabilities={})["capabilities"]
        assert {name for name, value in offered.items() if name.endswith("Provider") and value} == {
            "codeActionProvider",
            "codeLensProvider",
            "executeCommandProvider",
            "hoverProvider",
        }
        assert "kindred.similar" in offered["executeCommandProvider"]["commands"]
        assert error_of(client, "initialize", {"capabilities": {}}) == -32600
        assert error_of(client, "textDocument/definition", at) == -32601
        assert error_of(client, "$/unknown") == -32601
        assert error_of(client, "textDocument/hover", at | {"position": {"line": -1, "character": 0}}) == -32602
        assert error_of(client, "textDocument/hover") == -32602
        for command, code in [("kindred.similar", -32602), ("unknown", -32602)]:
            assert error_of(client, "workspace/executeCommand", {"command": command, "arguments": [7]}) == code
        nowhere = {"command": "kindred.compare", "arguments": [place_of(shop / "Stats.java", "median")]}
        assert error_of(client, "workspace/executeCommand", nowhere) == -32803
        client.send_bytes(b"{not json")
        assert client.response_to(None)["error"]["code"] == -32700
        client.notify("$/unknown", {})
        client.notify("$/cancelRequest", {"id": "never sent"})
        client.change(shop / "Unopened.java", "class")
        wait_until_marked(client, "Pages.java", "Text.java")

        assert client.request("shutdown") is None
        assert error_of(client, "textDocument/hover", at) == -32600
        client.notify("exit")
        assert client.process.wait(TIMEOUT) == 0
    assert {method for method, sent in client.received.items() if sent} <= {
        "textDocument/publishDiagnostics",
        "window/logMessage",
    }


def test_no_message_stays_in_memory():
    server, editor = KindredServer(None, {}), Mock()
    server.protocol.set_writer(editor)

    def send(method, params, **fields):
        message = {"jsonrpc": "2.0", "method": method, "params": params, **fields}
        server.protocol.handle_message(server.protocol.structure_message(message))

    def futures():
        gc.collect()
        return sum(type(held) is Future for held in gc.get_objects())

    send("initialize", {"capabilities": {}}, id="first")
    before = futures()
    for number in range(20):
        send("workspace/executeCommand", {"command": "kindred.cancel"}, id=number)
        send("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": []}})
        send("window/workDoneProgress/cancel", {"token": number})
    server.thread_pool.shutdown()
    assert sum(b'"result": []' in call.args[0] for call in editor.write.call_args_list) == 20
    assert futures() <= before


def test_no_private_member_of_pygls_is_used_or_overridden():
    plain = LanguageServer("plain", "1")
    source = inspect.getsource(Protocol) + inspect.getsource(KindredServer)
    assert set(re.findall(r"\b_[a-z]\w*", source)) & {*dir(plain), *dir(plain.protocol)} == set()


def test_initialize_needs_no_numpy():
    check = "import sys, kindred_server.cli.server, kindred_server.lsp.server; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_nothing_but_the_protocol_reaches_standard_output():
    program = """if True:
        import os, subprocess, sys
        from kindred_server.lsp.protocol import claim_standard_streams
        incoming, outgoing = claim_standard_streams()
        print("print", flush=True)
        os.write(1, b"native ")
        subprocess.run([sys.executable, "-c", "import sys; print('child', sys.stdin.read())"])
        outgoing.write(incoming.read())
        outgoing.flush()
    """
    result = subprocess.run([sys.executable, "-c", program], input=b"protocol", capture_output=True)
    assert (result.stdout, result.stderr.split()) == (b"protocol", [b"print", b"native", b"child"])


@pytest.mark.skipif(sys.platform != "linux", reason="counts context switches by thread")
def test_an_idle_server_does_not_wake(start, shop):
    client = start(shop)
    client.wait_for(lambda: client.received["workspace/codeLens/refresh"][1:])
    assert hover(client, shop / "Text.java", "Text")
    server = psutil.Process(client.process.pid)

    def wakes():
        return [psutil.Process(thread.id).num_ctx_switches() for thread in server.threads()]

    def is_still():
        try:
            before = wakes()
            time.sleep(1.1)
            return wakes() == before
        except psutil.NoSuchProcess:
            return False

    assert any(is_still() for _ in range(60))
