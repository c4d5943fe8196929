"""Links that are passed on to somebody else, or to another device."""

from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import segno


def is_loopback(address: str) -> bool:
    """Whether the link is to `localhost` or the like, and so fails on any other machine."""
    host = (urlsplit(address).hostname or "").rstrip(".")
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


class SharedLink(NamedTuple):
    address: str

    @property
    def qr_code(self) -> str:
        # Dark on white in either colour scheme: not every camera reads an inverted code.
        return segno.make_qr(self.address, error="m").svg_data_uri(scale=5, light="#fff")

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.address)
