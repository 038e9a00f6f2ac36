"""An OpenAI-compatible server on loopback that says what a test tells it to."""

import json
import os
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from reading.readers.hosted.prompt import DISCLOSURES
from tests.packets import SAMPLE

KEY = "sk-test-0123456789"


def answer(value, entry="", remark="", basis="records", why=""):
    return {"entry": entry, "remark": remark, "basis": basis, "value": value, "why": why}


def disclosing(*disclosures):
    """The part of a reply that lists them, each as a topic, a quote and perhaps a sum."""
    return {DISCLOSURES: [dict(zip(("topic", "quote", "sum"), (*each, ""), strict=False)) for each in disclosures]}


def completion(content, finish_reason="stop", refusal=None):
    message = {"content": content if isinstance(content, str | None) else json.dumps(content), "refusal": refusal}
    usage = {"prompt_tokens": 1000, "completion_tokens": 200}
    return 200, json.dumps({"choices": [{"message": message, "finish_reason": finish_reason}], "usage": usage}), {}


def failure(status, message="", **headers):
    return status, json.dumps({"error": {"message": message}}), headers


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        server.keys.append(self.headers["Authorization"])
        server.headers.append(self.headers)
        server.paths.append(self.path)
        reply = server.script.pop(0) if len(server.script) > 1 else server.script[0]
        with suppress(ConnectionError):
            if callable(reply):
                reply(self)
            else:
                self.send(*reply)

    def send(self, status, body, headers):
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(body.encode()),
            **headers,
        }.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests, self.keys, self.headers, self.paths, self.script = [], [], [], [], [failure(500)]
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def will_say(self, *replies):
        """In turn, and the last for ever."""
        self.script = list(replies)


@contextmanager
def running(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


@contextmanager
def model_server(monkeypatch, data_directory):
    """A running server, named in the environment in place of any that the developer has set."""
    for name in [name for name in os.environ if "OPENAI_" in name or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with running(ModelServer()) as server:
        settings = {"BASE_URL": server.url, "MODEL": f"test-{data_directory.name}", "API_KEY": KEY, "RETRY_PAUSE": "0"}
        for name, value in settings.items():
            monkeypatch.setenv(f"ESTOPPEL_OPENAI_{name}", value)
        monkeypatch.setenv("ESTOPPEL_DATA_DIR", str(data_directory))
        yield server


# The sample packet with no remarks, which the local reader reads exactly, and a true reply to it.
PLAIN_PACKET = re.sub(r"(?s)(TENANT'S REMARKS[^\n]*\n).*?(\nEXECUTION)", r"\1\2", SAMPLE)
TRUE_REPLY = {
    "base-rent": answer("6410.00", "Monthly base rent now payable $6,410.00"),
    "security-deposit": answer("12280.00", "$12,280.00"),
    "prepaid-rent": answer("", "Prepaid rent held by landlord --"),
    "lease-expiration": answer("2030-06-30", "Lease expiration date 2030-06-30"),
    "renewal-options": answer("1", "Renewal options remaining 1"),
    "landlord-default": answer("No", "Landlord in default under the lease No"),
}
