"""A Hugging Face hub on loopback, with a tiny model pinned in place of the real one and a cache of its own."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from huggingface_hub import constants
from safetensors.numpy import save

from reading.encoder import base_files, hub

FILES = {"tokenizer.json": b'{"a": "tokenizer"}', "model.safetensors": save({"tensor": np.ones(4, np.float32)})}
HASHES = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
ZEROED = save({"tensor": np.zeros(4, np.float32)})


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.command, self.path, {k.lower(): v for k, v in self.headers.items()}))
        name = self.path.rpartition("/")[2]
        content = self.server.files.get(name, b"")
        self.send_response(200 if content else 403)
        self.send_header("Content-Length", len(content))
        if content:
            self.send_header("ETag", f'"{HASHES[name]}"')
            self.send_header("X-Repo-Commit", base_files.REVISION)
            self.send_header("X-Xet-Hash", HASHES[name])
            self.send_header("X-Xet-Refresh-Route", f"{self.server.address}/xet-read-token")
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@contextmanager
def mock_hub(monkeypatch, cache):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.address = dict(FILES), [], f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, server.address)
        as_installed = {"HF_HUB_OFFLINE": False, "HF_HUB_DISABLE_XET": False, "HF_HUB_DISABLE_TELEMETRY": False}
        here = {"ENDPOINT": server.address, "HUGGINGFACE_CO_URL_TEMPLATE": template, "HF_HUB_CACHE": str(cache)}
        for name, value in (as_installed | here).items():
            monkeypatch.setattr(constants, name, value, raising=False)
        monkeypatch.delenv(base_files.FOLDER_SETTING, raising=False)
        monkeypatch.setattr(base_files, "SHA256", HASHES)
        monkeypatch.setattr(hub, "_failures", {})
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
