"""Tell the public internet from the user's own machine and network."""

import ipaddress
import socket
from functools import lru_cache
from typing import Any

import pycurl

from inkherd import urls

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_LOCAL_NAMES = (".localhost", ".localdomain", ".local", ".internal", ".home.arpa")


@lru_cache(maxsize=4096)
def is_private(name: str) -> bool:
    """Whether an address or a host name is not public, as far as can be told without a look-up."""
    try:
        address = ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        # A proxy resolves these within its own network.
        return "." not in name.rstrip(".") or name.rstrip(".").endswith(_LOCAL_NAMES)
    if isinstance(address, ipaddress.IPv6Address):
        if address.is_site_local:
            return True
        inner = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or inner or address
    return not address.is_global or address.is_multicast or address.is_reserved


def is_private_url(url: str) -> bool:
    return is_private(urls.hostname(url))


def open_public_socket(refused: list[str], _purpose: int, target: Any) -> socket.socket | int:
    """libcurl's socket hook, which sees the address that a name really resolved to."""
    if is_private(target.addr[0]):
        refused.append(target.addr[0])
        return pycurl.SOCKET_BAD
    return socket.socket(target.family, target.socktype, target.protocol)
