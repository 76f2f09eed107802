"""One libcurl handle: set it up, gather a reply within its limits, and name what went wrong."""

import os
import re
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

import pycurl

from inkherd.errors import InkherdError
from inkherd.net.addresses import open_public_socket
from inkherd.net.messages import Failure, Network, Request, Response

BYTES_IN_MEMORY = 1 << 20
"""A larger body waits in a temporary file, so that many endless ones at once cannot fill the memory."""

_BINARY = (b"%PDF", b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"PK\x03\x04", b"Rar!", b"ID3", b"RIFF", b"OggS", b"FLV\x01")
_HEADER = re.compile(r"^([\w-]+):[ \t]*(.*)", re.MULTILINE)
_FAILURES: dict[int, Failure] = {
    pycurl.E_COULDNT_RESOLVE_PROXY: "proxy-down",
    pycurl.E_COULDNT_RESOLVE_HOST: "no-such-host",
    pycurl.E_COULDNT_CONNECT: "no-connection",
    pycurl.E_OPERATION_TIMEDOUT: "timeout",
    pycurl.E_PARTIAL_FILE: "cut-short",
    pycurl.E_GOT_NOTHING: "cut-short",
    pycurl.E_RECV_ERROR: "cut-short",
    pycurl.E_SEND_ERROR: "cut-short",
    pycurl.E_PEER_FAILED_VERIFICATION: "certificate",
    pycurl.E_SSL_CONNECT_ERROR: "tls",
}
_SOCKS_ERROR = 97  # CURLE_PROXY
_SOCKS_REFUSALS = frozenset({2, 7, 8, 10, 11, 12, 14, 33})
"""The CURLPX codes of a proxy that speaks no SOCKS or rejects the login. The others concern one host."""


class Transfer:
    def __init__(self, network: Network) -> None:
        self.curl = curl = pycurl.Curl()
        self._network = network
        self._request = Request("")
        self._head: list[bytes] = []
        self._body = _new_body()
        self._refused: list[str] = []
        self._size = 0
        self._failure: Failure | None = None
        self._sink_error: Exception | None = None
        self._has_certificates = False
        self._proxy_scheme = network.proxy_url().partition(":")[0]
        # Always set, or libcurl would obey proxy variables in the environment.
        curl.setopt(pycurl.PROXY, network.proxy_url())
        curl.setopt(pycurl.NOPROXY, "")
        curl.setopt(pycurl.PROTOCOLS, pycurl.PROTO_HTTP | pycurl.PROTO_HTTPS)
        curl.setopt(pycurl.USERAGENT, network.user_agent())
        curl.setopt(pycurl.ACCEPT_ENCODING, "")
        curl.setopt(pycurl.NOSIGNAL, True)
        curl.setopt(pycurl.BUFFERSIZE, 1 << 16)
        curl.setopt(pycurl.CONNECTTIMEOUT_MS, self._milliseconds)
        curl.setopt(pycurl.HEADERFUNCTION, self._head.append)
        curl.setopt(pycurl.WRITEFUNCTION, self._receive)
        if not network.allow_private and not network.proxy:
            curl.setopt(pycurl.OPENSOCKETFUNCTION, partial(open_public_socket, self._refused))
        if network.insecure:
            curl.setopt(pycurl.SSL_VERIFYPEER, 0)
            curl.setopt(pycurl.SSL_VERIFYHOST, 0)
            curl.setopt(pycurl.SSLVERSION, pycurl.SSLVERSION_TLSv1_0)
            if "OpenSSL" in pycurl.version:
                curl.setopt(pycurl.SSL_CIPHER_LIST, "DEFAULT:@SECLEVEL=0")
        self._set_method(self._request)

    def close(self) -> None:
        self.curl.close()
        self._body.close()

    @property
    def _milliseconds(self) -> int:
        return max(1, int(1000 * self._network.timeout))

    def prepare(self, request: Request) -> None:
        before, self._request = self._request, request
        self.curl.setopt(pycurl.URL, request.url)
        if not (_is_plain_get(request) and _is_plain_get(before)):
            self._set_method(request)
        if not self._has_certificates and (request.url.startswith("https:") or self._proxy_scheme == "https"):
            for option in (pycurl.CAINFO, pycurl.PROXY_CAINFO):
                self.curl.setopt(option, _authorities())
            self._has_certificates = True

    def _set_method(self, request: Request) -> None:
        # Values such as ETags come from servers: a line break in one must not become a header.
        lines = [re.sub(r"[\r\n\0]", " ", f"{name}: {value}").encode() for name, value in request.headers.items()]
        self.curl.setopt(pycurl.HTTPHEADER, [*lines, b"Expect:"])
        if request.body is None:
            self.curl.setopt(pycurl.HTTPGET, True)
        else:
            self.curl.setopt(pycurl.POSTFIELDS, request.body)
        self.curl.setopt(pycurl.TIMEOUT_MS, 0 if request.sink else self._milliseconds)
        self.curl.setopt(pycurl.LOW_SPEED_LIMIT, 1024 if request.sink else 0)
        self.curl.setopt(pycurl.LOW_SPEED_TIME, self._milliseconds // 1000 + 1)

    def _receive(self, chunk: bytes) -> int | None:
        """Returning 0 hangs up."""
        try:
            return self._keep(chunk)
        except Exception as error:  # noqa: BLE001 - It cannot cross libcurl; `finish` raises it.
            self._sink_error = error
            return 0

    def _keep(self, chunk: bytes) -> int | None:
        request = self._request
        if request.sink and self._last_head().partition(" ")[2].startswith("2"):
            request.sink(chunk)
            return None
        if request.text_only and not self._size and (chunk.startswith(_BINARY) or chunk[4:8] == b"ftyp"):
            self._failure = "not-text"
            return 0
        self._body.write(chunk)
        self._size += len(chunk)
        if self._size > request.max_bytes:
            self._failure = "too-large"
            return 0
        return None

    def _last_head(self) -> str:
        head = b"".join(self._head)
        # Bytes that are not UTF-8 are kept, so that a Location in GB can be escaped as it came.
        return head[head.rfind(b"\nHTTP/") + 1 :].decode("utf-8", "surrogateescape")

    def finish(self, error: int) -> Response:
        """The reply; the handle is then free for another request."""
        headers: dict[str, str] = {}
        for name, value in _HEADER.findall(self._last_head()):
            name, value = name.lower(), _escape_stray_bytes(value.strip())  # noqa: PLW2901
            headers[name] = f"{headers[name]}, {value}" if name == "x-robots-tag" and name in headers else value
        status = self.curl.getinfo(pycurl.RESPONSE_CODE)
        with self._body as gathered:
            gathered.seek(0)
            body = gathered.read(BYTES_IN_MEMORY if error else -1)
        response = Response(
            self._request.url,
            status,
            headers,
            body,
            self.curl.getinfo(pycurl.TOTAL_TIME),
            None if self._network.proxy or not status else self.curl.getinfo(pycurl.PRIMARY_IP),
            self._name_failure(error, status),
        )
        self._head.clear()
        self._refused.clear()
        self._body = _new_body()
        sink_error, self._sink_error, self._size, self._failure = self._sink_error, None, 0, None
        if sink_error:
            raise sink_error
        return response

    def _name_failure(self, error: int, status: int) -> Failure | None:
        if self._proxy_scheme and (error or status == 407) and (failure := self._proxy_failure(error, status)):
            return failure
        if not error:
            return None
        if self._refused and error == pycurl.E_COULDNT_CONNECT:
            return "private-address"
        return self._failure or _FAILURES.get(error, "bad-reply")

    def _proxy_failure(self, error: int, status: int) -> Failure | None:
        """A fault of the proxy must not count against a host, nor a host's against the proxy."""
        if error == _SOCKS_ERROR:
            return "proxy-down" if self.curl.getinfo(pycurl.PROXY_ERROR) in _SOCKS_REFUSALS else "no-connection"
        tunnel = self.curl.getinfo(pycurl.HTTP_CONNECTCODE)
        speaks_for_host = self._proxy_scheme.startswith("http") and self._request.url.startswith("http:")
        if tunnel == 407 or (status == 407 and speaks_for_host):
            return "proxy-down"
        if tunnel:
            return "no-connection" if tunnel >= 300 else None
        no_handshake = self._proxy_scheme == "https" and _FAILURES.get(error) in ("certificate", "tls")
        return "proxy-down" if error == pycurl.E_COULDNT_CONNECT or no_handshake else None


def _is_plain_get(request: Request) -> bool:
    return not (request.headers or request.sink) and request.body is None


def _new_body() -> IO[bytes]:
    return SpooledTemporaryFile(BYTES_IN_MEMORY)


def _authorities() -> bytes:
    """The file of trusted certificates."""
    import certifi

    path = Path(os.environ.get("SSL_CERT_FILE") or certifi.where())
    if not path.is_file():
        raise InkherdError(f"SSL_CERT_FILE names {path}, which is not a file.")
    return os.fsencode(path)


def _escape_stray_bytes(value: str) -> str:
    return value if value.isascii() else re.sub("[\udc80-\udcff]", lambda byte: f"%{ord(byte[0]) & 0xFF:02X}", value)
