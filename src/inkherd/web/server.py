"""Listen on a socket and serve a collection."""

import logging
import os
import re
import socket
import threading
import time
import webbrowser
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from pathlib import Path
from typing import Any, NamedTuple

from waitress import wasyncore
from waitress.server import create_server

from inkherd import urls
from inkherd.errors import InkherdError
from inkherd.web.app import MAX_BODY_BYTES, create_app
from inkherd.web.guard import Guard
from inkherd.web.shelf import Shelf

DEFAULT_PORT = 8000
_MAX_HEADER_BYTES = 64 << 10


class Address(NamedTuple):
    url: str
    unlock_url: str | None
    """Opening it lets that browser make corrections. None if the server is read-only."""


def serve(
    folder: str | os.PathLike[str], *, open_browser: bool = False, say: Callable[[str], None] = print, **options: Any
) -> None:
    """Serve until Ctrl-C, after telling `say` where. The other options are those of `running`."""
    with running(folder, **options) as at:
        say(f"Serving {folder} at {at.url} until Ctrl-C.")
        say(f"To make corrections too, open {at.unlock_url}" if at.unlock_url else "It is read-only.")
        if open_browser:
            webbrowser.open(at.unlock_url or at.url)
        try:
            while True:
                time.sleep(3600)  # Unlike waiting for a thread, this ends at Ctrl-C on Windows too.
        except KeyboardInterrupt:
            return


@contextmanager
def running(
    folder: str | os.PathLike[str],
    *,
    host: str = "127.0.0.1",
    port: int = DEFAULT_PORT,
    read_only: bool = False,
    allowed_hosts: Iterable[str] = (),
    prefix: str = "",
) -> Iterator[Address]:
    """Serve from other threads while the block runs. Port 0 is any free one.

    `allowed_hosts` are the names under which it is published, and `prefix` is the path, such as `/texts`.
    """
    names = {_host_name(name) for name in allowed_hosts}
    prefix = f"/{prefix.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(?:/[\w~-][\w.~-]*)*", prefix, re.ASCII):
        raise InkherdError(f'"{prefix}" cannot be a prefix: give a plain path, such as /texts.')
    with _listen(host, port) as listener, Shelf.open(Path(folder)) as shelf:
        bound, port = listener.getsockname()[:2]
        reached = ip_address(bound)
        name = "localhost" if reached.is_unspecified else f"[{bound}]" if reached.version == 6 else bound
        read_only = read_only or not os.access(folder, os.W_OK)
        guard = Guard(names={*names, host.lower()}, public=not reached.is_loopback, read_only=read_only)
        with _answering(create_app(shelf, guard), listener, prefix):
            url = f"http://{name}:{port}{prefix}/"
            yield Address(url, guard.key and f"{url}unlock?key={guard.key}")


def _host_name(text: str) -> str:
    if "*" in text or not (url := urls.normalise(text if "://" in text else f"http://{text}")):
        raise InkherdError(f'"{text}" is not a host name, such as texts.example.org.')
    return urls.hostname(url)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port < 1 << 16:
        raise InkherdError(f"There is no port {port}: ports go up to 65535.")
    host = host.removeprefix("[").removesuffix("]")
    try:
        # An empty name would mean every address, which nobody should get by accident.
        family, *_, place = min(socket.getaddrinfo(host or "127.0.0.1", port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError):
        raise InkherdError(f'Cannot listen on "{host}": it is not an address or a known name.') from None
    try:
        return socket.create_server(place, family=family)
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise InkherdError(f"Cannot listen on {host}, port {port} ({cause}): try another --port or --host.") from error


@contextmanager
def _answering(app: Any, listener: socket.socket, prefix: str) -> Iterator[None]:
    # A short queue is normal, and waitress would warn of each.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    channels: dict[int, Any] = {}
    server: Any = create_server(
        app,
        map=channels,
        sockets=[listener],
        url_prefix=prefix,
        ident="inkherd",
        max_request_header_size=_MAX_HEADER_BYTES,
        # Above the app's own limit, so that a paste somewhat too long gets the app's explanation.
        max_request_body_size=2 * MAX_BODY_BYTES,
        # Nothing trusts these headers, but the guard takes them as a sign of a proxy.
        clear_untrusted_proxy_headers=False,
    )
    thread = threading.Thread(target=server.run, name="inkherd-web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        thread.join()
