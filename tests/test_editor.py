"""What an editor gets from `lake serve`."""

import json
import os
import signal
import subprocess

import pytest
from conftest import ROOT


class Server:
    def __init__(self, process):
        self.process, self.diagnostics, self.count = process, None, 0

    def notify(self, method, params, **extra):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **extra}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method, params):
        self.count += 1
        self.notify(method, params, id=self.count)
        while True:
            length = int(self.process.stdout.readline().split()[1])
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(length))
            if message.get("method") == "textDocument/publishDiagnostics":
                self.diagnostics = message["params"]["diagnostics"]
            if message.get("id") == self.count and "method" not in message:
                return message["result"]


@pytest.fixture
def server(checkout):
    command, pipe = [checkout.toolchain.bin / "lake", "serve"], subprocess.PIPE
    with subprocess.Popen(
        command, cwd=ROOT, stdin=pipe, stdout=pipe, start_new_session=True
    ) as child:
        try:
            yield Server(child)
        finally:
            os.killpg(child.pid, signal.SIGKILL)


def test_a_proof_opens_cleanly_with_hover_and_go_to_definition(server):
    path = ROOT / "XuMannorRobust/Solution.lean"
    text, document = path.read_text(), {"uri": path.as_uri()}
    server.request("initialize", {"rootUri": ROOT.as_uri(), "capabilities": {}})
    server.notify("initialized", {})
    opened = {**document, "languageId": "lean4", "version": 1, "text": text}
    server.notify("textDocument/didOpen", {"textDocument": opened})
    server.request("textDocument/waitForDiagnostics", {**document, "version": 1})
    assert server.diagnostics == []
    before = text[: text.index(": Challenge.Theorem1Sharp")].split("\n")
    position = {"line": len(before) - 1, "character": len(before[-1]) + len(": Challenge.The")}
    place = {"textDocument": document, "position": position}
    assert "Theorem 1 with half" in server.request("textDocument/hover", place)["contents"]["value"]
    [link] = server.request("textDocument/definition", place)
    assert link["targetUri"].endswith("XuMannorRobust/Challenge.lean")
