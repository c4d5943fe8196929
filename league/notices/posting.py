"""One HTTP POST to an address that an organiser typed, and so that cannot be trusted.

The name is resolved once, every address is checked, and the connection goes to a checked address,
so a name that changes its answer gains nothing. No redirect is followed and no proxy is used.
"""

import socket
import ssl
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from socket import create_connection, getaddrinfo
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings

from league.errors import Refusal
from league.notices.failures import Down, Rejected

Address = IPv4Address | IPv6Address

CONNECT_SECONDS = 5
ANSWER_SECONDS = 15
_ADDRESSES_TRIED = 3
_PORTS = {"https": 443, "http": 80}

_NAT64 = ip_network("64:ff9b::/96")
_IPV6_UNICAST = ip_network("2000::/3")
# Not public, though `is_global` says so in some or all versions of Python. The single address is
# Azure's platform endpoint.
_SPECIAL = [
    ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16", "2002::/16", "3fff::/20")
]


class Target(NamedTuple):
    secure: bool
    host: str
    port: int
    path: str


class Answer(NamedTuple):
    status: int
    retry_after: str
    start_of_body: bytes


def parse_target(url: str) -> Target:
    with suppress(ValueError):
        parts = urlsplit(url)
        plain = url.isascii() and url.isprintable() and " " not in url
        if plain and parts.scheme in _PORTS and parts.hostname and "@" not in parts.netloc:
            host = parts.hostname.encode("idna").decode()
            path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
            return Target(parts.scheme == "https", host, parts.port or _PORTS[parts.scheme], path)
    raise Refusal(
        "The address must look like https://example.com/hook, in ASCII, with no space or password."
    )


def post(url: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    target = parse_target(url)
    try:
        with _connect(target) as plain, _cut_off(plain):
            return _exchange(plain, target, body, headers)
    except socket.gaierror:
        raise Down("The host name cannot be resolved.") from None
    except ssl.SSLCertVerificationError:
        raise Down("The receiver’s certificate is not trusted.") from None
    except (OSError, HTTPException) as error:
        raise Down(f"The receiver did not answer ({type(error).__name__}).") from None


def _connect(target: Target) -> socket.socket:
    found = getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))
    for address in addresses:
        _require_permitted(address, target.secure)
    *others, last = addresses[:_ADDRESSES_TRIED]
    for address in others:
        with suppress(OSError):
            return create_connection((str(address), target.port), CONNECT_SECONDS)
    return create_connection((str(last), target.port), CONNECT_SECONDS)


def _require_permitted(address: Address, secure: bool) -> None:
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        address = IPv4Address(address.packed[-4:])
    if any(address in network for network in settings.WEBHOOK_NETWORKS):
        return
    if not _is_public(address):
        raise Rejected(
            "The address is not public. The operator can allow its network in "
            "CORNER_OFFICE_WEBHOOK_NETWORKS."
        )
    if not secure:
        raise Rejected("A public address must start with https://.")


def _is_public(address: Address) -> bool:
    unicast = address in _IPV6_UNICAST if address.version == 6 else not address.is_multicast
    return unicast and address.is_global and not any(address in each for each in _SPECIAL)


@contextmanager
def _cut_off(connection: socket.socket) -> Iterator[None]:
    """Limit the whole exchange: a socket's timeout starts again with every byte that comes."""

    def cut() -> None:
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    connection.settimeout(None)
    # A duplicate, because TLS takes over the original.
    with connection.dup() as handle:
        timer = threading.Timer(ANSWER_SECONDS, cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


def _exchange(
    plain: socket.socket, target: Target, body: bytes, headers: Mapping[str, str]
) -> Answer:
    with closing(HTTPConnection(target.host, target.port)) as http:
        http.default_port = _PORTS["https" if target.secure else "http"]
        http.auto_open = False
        http.sock = (
            _tls().wrap_socket(plain, server_hostname=target.host) if target.secure else plain
        )
        http.request("POST", target.path, body, dict(headers))
        with http.getresponse() as response:
            start = b""
            # The status is the verdict: a body that breaks off must not cause a second sending.
            with suppress(OSError, HTTPException):
                start = b"" if response.status < 300 else response.read(64)
            return Answer(response.status, response.getheader("Retry-After", ""), start)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
