"""A small LSP client for any server on stdio. It needs only the standard library."""

import itertools
import json
import subprocess
import threading
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

TIMEOUT = 120
"""Only reached when something is broken."""

CAPABILITIES = {
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        "hover": {"contentFormat": ["markdown"]},
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
    },
    "workspace": {
        "didChangeWatchedFiles": {"dynamicRegistration": True, "relativePatternSupport": True},
        "codeLens": {"refreshSupport": True},
        "workspaceFolders": True,
    },
    "window": {"workDoneProgress": True},
    "experimental": {"kindred": True},
}


class ResponseError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def uri_of(path):
    return path.as_uri() if isinstance(path, Path) else path


class Client:
    """`diagnostics` has the latest non-empty ones by URI; `received` the parameters of all messages, by method.

    Files are given as a `Path` or as a URI. The server's requests are answered from `replies`, else with null.
    A `ResponseError` there refuses the request.
    """

    def __init__(self, command, **options):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        self.diagnostics = {}
        self.published_versions = {}
        self.published_at = {}
        """By `time.perf_counter`."""
        self.received = defaultdict(list)
        self.replies = {}
        self.responses = {}
        self.versions = {}
        self._ids, self._versions = itertools.count(1), itertools.count(1)
        self._changed, self._writing = threading.Condition(), threading.Lock()
        self._ended = None
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    def initialize(self, *folders, capabilities=CAPABILITIES, options=None):
        named = [{"uri": uri_of(folder), "name": str(folder)} for folder in folders]
        params = {"processId": None, "rootUri": named[0]["uri"] if named else None, "workspaceFolders": named or None}
        result = self.request("initialize", params | {"capabilities": capabilities, "initializationOptions": options})
        self.notify("initialized", {})
        return result

    def shut_down(self):
        """Returns the exit status."""
        self.request("shutdown")
        self.notify("exit")
        return self.process.wait(TIMEOUT)

    def open(self, file, text=None):
        uri = uri_of(file)
        self.versions[uri] = next(self._versions)
        text = file.read_bytes().decode() if text is None else text
        document = {"uri": uri, "languageId": "java", "version": self.versions[uri], "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, file, text, span=None):
        """Replaces `span`, an LSP range, or else the whole text."""
        uri = uri_of(file)
        self.versions[uri] = next(self._versions)
        changes = [{"text": text} | ({"range": span} if span else {})]
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def close(self, file):
        del self.versions[uri_of(file)]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri_of(file)}})

    def touch(self, *files):
        """Reports changes on disk."""
        self.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": uri_of(f), "type": 2} for f in files]})

    def current_diagnostics(self, file):
        """Waits for those of an open file's latest version."""
        uri = uri_of(file)
        self.wait_for(lambda: self.published_versions.get(uri) == self.versions[uri])
        return self.diagnostics.get(uri, [])

    def execute(self, command, *arguments):
        return self.request("workspace/executeCommand", {"command": command, "arguments": list(arguments)})

    def request(self, method, params=None):
        response = self.response_to(self.start_request(method, params))
        if "error" in response:
            raise ResponseError(response["error"])
        return response["result"]

    def start_request(self, method, params=None):
        number = next(self._ids)
        self.send({"id": number, "method": method} | ({} if params is None else {"params": params}))
        return number

    def response_to(self, number):
        return self.wait_for(lambda: self.responses.get(number))

    def notify(self, method, params=None):
        self.send({"method": method} | ({} if params is None else {"params": params}))

    def send(self, message):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def send_bytes(self, body):
        with self._writing:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
            self.process.stdin.flush()

    def wait_for(self, condition, timeout=TIMEOUT):
        """Tries `condition` after each message, and returns its first true value."""
        with self._changed:
            self._changed.wait_for(lambda: condition() or self._ended, timeout)
            if result := condition():
                return result
        raise TimeoutError(f"{self._ended or 'Waited in vain'}. Messages: {self.received['window/showMessage']}")

    def _read(self):
        ended = "The server closed its output"
        try:
            while line := self.process.stdout.readline():
                headers = {}
                while line.strip():
                    name, value = line.decode("ascii").lower().split(": ")
                    headers[name], line = value, self.process.stdout.readline()
                self._handle(json.loads(self.process.stdout.read(int(headers["content-length"]))))
        except Exception as error:
            ended = f"The server broke the protocol: {error!r}"
        with self._changed:
            self._ended = ended
            self._changed.notify_all()

    def _handle(self, message):
        method, params = message.get("method"), message.get("params")
        with self._changed:
            if method is None:
                assert message["id"] not in self.responses, f"a second answer: {message}"
                self.responses[message["id"]] = message
            else:
                self.received[method].append(params)
            if method == "textDocument/publishDiagnostics":
                uri = params["uri"]
                self.published_at[uri], self.published_versions[uri] = time.perf_counter(), params.get("version")
                self.diagnostics[uri] = params["diagnostics"]
                if not params["diagnostics"]:
                    del self.diagnostics[uri]
            self._changed.notify_all()
        if method and "id" in message:
            # This thread must go on reading, or both sides could block on full pipes.
            threading.Thread(target=self._reply, args=(message["id"], self.replies.get(method)), daemon=True).start()

    def _reply(self, number, result):
        with suppress(OSError):
            if isinstance(result, ResponseError):
                self.send({"id": number, "error": {"code": result.code, "message": str(result)}})
            else:
                self.send({"id": number, "result": result})
