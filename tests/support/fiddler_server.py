"""Just enough of a Fiddler server, on loopback, to see what the real SDK posts."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

ID = "00000000-0000-4000-8000-000000000000"
_NAMED = {"id": ID, "name": "test"}
_DATED = {"id": ID, "created_at": "2026-01-01T00:00:00Z", "updated_at": "2026-01-01T00:00:00Z"}
# As a dataset, an experiment, the server's own description and a judge's reply, since the SDK ignores extra keys.
_ANYTHING = {
    **_NAMED,
    **_DATED,
    **dict.fromkeys(("organization", "project", "application", "dataset"), _NAMED),
    **{key: {"id": ID, "full_name": "test", "email": "test@example.invalid"} for key in ("created_by", "updated_by")},
    **dict.fromkeys(("description", "duration_ms", "error_reason", "error_message", "traceback")),
    "metadata": {},
    "active": True,
    "status": "PENDING",
    "feature_flags": {},
    "server_version": "99.0.0",
    "scores": [{"name": "label", "label": "yes"}],
}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        items = [_DATED | {"inputs": inputs} for inputs in self.server.items]
        page = dict.fromkeys(("page_size", "item_count", "total", "page_count", "page_index"), 1) | {"offset": 0}
        self._send(page | {"items": items} if "/items" in self.path else _ANYTHING)

    def do_POST(self):
        self.server.posted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self._send(_ANYTHING)

    do_PATCH = do_POST

    def _send(self, data):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"data": data}).encode())


@contextlib.contextmanager
def fiddler_server(items=()):
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.posted, server.items, server.url = [], items, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
