"""Servers on loopback that speak TLS, tunnel or misbehave. A proxy here reaches only the server it is given."""

import base64
import selectors
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from inkherd.net import Fetcher, Network, Request

HELLO = b"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello"


@contextmanager
def listening(talk):
    """Give each connection to `talk`, and yield the port."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                talk(self.request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def deaf_port():
    """A port of ours on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def saying(reply, heard=None):
    """`reply` is bytes, or a function that gives pieces."""

    def talk(connection):
        request = connection.recv(65536)
        if heard is not None:
            heard.append(request)
        for piece in reply() if callable(reply) else [reply]:
            connection.sendall(piece)

    return talk


def over_tls(context, talk):
    def secure_talk(connection):
        with context.wrap_socket(connection, server_side=True) as secured:
            talk(secured)

    return secure_talk


def tunnel(port, login=None):
    """An HTTP proxy for CONNECT. With no port, it can reach nothing."""

    def talk(connection):
        head = connection.recv(65536)
        status = 407 if login and base64.b64encode(login.encode()) not in head else 200 if port else 502
        connection.sendall(b"HTTP/1.1 %d X\r\n\r\n" % status)
        if status == 200:
            _relay(connection, port)

    return talk


def socks(port, names, login=None):
    """A SOCKS5 proxy that notes the names it is asked for. With no port, it can reach nothing."""

    def talk(connection):
        connection.recv(300)
        connection.sendall(b"\5\2" if login else b"\5\0")
        if login:
            expected = b"\1" + b"".join(bytes([len(part)]) + part for part in login.encode().split(b":"))
            connection.sendall(b"\1\0" if connection.recv(600) == expected else b"\1\1")
        names.append(connection.recv(300)[5:-2].decode())
        connection.sendall(b"\5" + (b"\0" if port else b"\4") + b"\0\1" + bytes(6))
        if port:
            _relay(connection, port)

    return talk


def _relay(client, port):
    with socket.create_connection(("127.0.0.1", port)) as server, selectors.DefaultSelector() as selector:
        selector.register(client, selectors.EVENT_READ, server)
        selector.register(server, selectors.EVENT_READ, client)
        while True:
            for key, _ in selector.select():
                if not (data := key.fileobj.recv(65536)):
                    return
                key.data.sendall(data)


def get(request, **network):
    with Fetcher(Network(**network)) as fetcher:
        return fetcher.get(Request(request) if isinstance(request, str) else request)
