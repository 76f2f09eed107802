"""A web server on loopback that also acts as a proxy, so that made-up host names need no DNS."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Reply:
    body: bytes | Iterable[bytes] = b""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


Answer = Callable[[str, Mapping[str, str]], Reply]
"""From a request's whole URL and its headers to the reply."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, answer: Answer, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.answer: Answer | None = answer


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Server

    def handle(self) -> None:
        with suppress(OSError):  # Clients may hang up whenever they like.
            super().handle()

    def do_GET(self) -> None:
        if not self.server.answer:
            self.close_connection = True
            return
        url = f"http://{self.headers['Host']}{self.path}" if self.path.startswith("/") else self.path
        reply = self.server.answer(url, dict(self.headers))
        framing = {"Content-Length": str(len(reply.body))} if isinstance(reply.body, bytes) else {"Connection": "close"}
        self.send_response_only(reply.status)
        for name, value in {"Content-Type": "text/html", **framing, **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.writelines([reply.body] if isinstance(reply.body, bytes) else reply.body)


@contextmanager
def serving(answer: Answer, *, port: int = 0) -> Iterator[str]:
    """Serve in the background, and give the server's URL."""
    with _Server(answer, port) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.answer = None  # Connections that were kept alive end too.
            server.shutdown()
