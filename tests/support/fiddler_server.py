"""Just enough of a Fiddler server, on loopback, to see what the real SDK posts."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

_ORGANIZATION = {"id": "00000000-0000-4000-8000-000000000000", "name": "test"}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self._send({"feature_flags": {}, "server_version": "99.0.0", "organization": _ORGANIZATION})

    def do_POST(self):
        self.server.posted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self._send({"scores": [{"name": "label", "label": "yes"}]})

    def _send(self, data):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"data": data}).encode())


@contextlib.contextmanager
def fiddler_server():
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.posted, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
