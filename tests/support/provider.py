"""A loopback server that speaks OpenAI's, Anthropic's, Gemini's, Bedrock's and Ollama's chat protocols."""

import contextlib
import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support import wire_rules

DROP = object()  # as an answer: close the connection with no reply
ENDLESS = object()  # as an answer: send until the client hangs up


@dataclass
class Call:
    path: str
    headers: dict
    body: dict
    time: float

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def last(self):
        return wire_rules.text_of(self.messages[-1]["content"])

    @property
    def text(self):
        return "\n".join(wire_rules.text_of(message["content"]) for message in self.messages)

    @property
    def schema(self):
        return self.body["response_format"]["json_schema"]["schema"]


@dataclass
class Status:
    code: int
    message: str = "no"
    headers: dict = field(default_factory=dict)
    body: object = None  # in place of the usual one, which holds only the message


@dataclass
class Completion:
    text: str | None
    finish_reason: str = "stop"
    refusal: str | None = None
    tokens: tuple[int, int] = (100, 20)  # in and out
    cached: tuple[int, int] = (0, 0)  # of those in: read from the prompt cache, and written to it
    model: str | None = None  # that served it, if not the one asked for
    beside: dict = field(default_factory=dict)  # more keys of OpenAI's message, such as reasoning_content


def first_values(call):
    """A reply that fits whatever schema was sent."""
    plain = {"string": "because", "boolean": True, "integer": 1, "number": 1.0}
    fields = call.schema["properties"].items()
    return {name: f["enum"][0] if "enum" in f else f.get("maximum", plain[f["type"]]) for name, f in fields}


def in_turn(*answers):
    waiting = iter(answers)
    return lambda call: next(waiting)


def slowly(answer):
    """Slow enough for calls to overlap."""
    return lambda call: time.sleep(0.03) or answer(call)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Provider(ThreadingHTTPServer):
    """`answer` takes a call, and gives a dict, a text, a `Completion`, a `Status`, `DROP` or `ENDLESS`."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, answer=first_values, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.calls, self.other_requests = answer, [], []
        self.in_flight = self.most_in_flight = 0
        self.sent_it_all = False  # of an endless reply, which does end at 100 MB
        self.sign_in = 200, {"access_token": "a-token-from-the-mock", "expires_in": 3600}
        self.lock = threading.Lock()
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.root = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.url = f"{self.root}/v1"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        with contextlib.suppress(ConnectionError):  # a client that was killed or timed out
            raise


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.other_requests.append(self.path)
        self._send(404, {})

    def do_POST(self):
        server, data = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        if len(data) < int(self.headers["Content-Length"]):
            raise ConnectionResetError
        if self.path == "/token":  # where a service account's key file says that Google signs it in
            return self._send(*server.sign_in)
        call = Call(self.path, {k.lower(): v for k, v in self.headers.items()}, json.loads(data), time.monotonic())
        protocol = wire_rules.protocol_of(self.path)
        if protocol is None:
            return self.do_GET()
        with server.lock:
            server.calls.append(call)
            server.in_flight += 1
            server.most_in_flight = max(server.most_in_flight, server.in_flight)
        try:
            broken = next(protocol.broken_rules(call), None)
            answer = Status(400, broken) if broken else server.answer(call)
        finally:
            with server.lock:
                server.in_flight -= 1
        if answer is DROP:
            self.close_connection = True
            return None
        if answer is ENDLESS:
            return self._send_for_ever()
        if isinstance(answer, Status):
            body = answer.body or {"error": {"message": answer.message, "type": "error"}}
            return self._send(answer.code, body, answer.headers)
        if not isinstance(answer, Completion):
            answer = Completion(answer if isinstance(answer, str) else json.dumps(answer))
        return self._send(200, protocol.reply(call, answer))

    def _send_for_ever(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"choices": [{"message": {"content": "')
        for _ in range(1_000):
            self.wfile.write(b"on and on " * 10_000)
        self.server.sent_it_all = True

    def _send(self, code, body, headers=()):
        data = json.dumps(body).encode()
        self.send_response(code)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)
