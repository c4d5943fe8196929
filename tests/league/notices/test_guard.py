"""No test here opens a socket: both the resolver and the connection are stubs."""

import socket

import pytest

from league.config.notices import webhook_networks
from league.errors import Refusal
from league.notices import posting
from league.notices.failures import Down, Rejected

PUBLIC = "93.184.215.14"


class Network:
    def __init__(self):
        self.answers, self.lookups, self.dialled = [], 0, []

    def resolve(self, host, port, **options):
        self.lookups += 1
        if not self.answers:
            raise socket.gaierror
        return [(0, 0, 0, "", (address, port)) for address in self.answers]

    def connect(self, address, timeout):
        self.dialled.append(address[0])
        raise ConnectionRefusedError

    def post(self, *answers, url="https://hooks.example.com/a"):
        self.answers = answers
        posting.post(url, b"{}", {})


@pytest.fixture(autouse=True)
def network(monkeypatch):
    def forbidden(*arguments):
        raise AssertionError("the code went round the stubs")

    stub = Network()
    monkeypatch.setattr(posting, "getaddrinfo", stub.resolve)
    monkeypatch.setattr(posting, "create_connection", stub.connect)
    monkeypatch.setattr(socket, "getaddrinfo", forbidden)
    monkeypatch.setattr(socket.socket, "connect", forbidden)
    return stub


NOT_PUBLIC = """
    127.0.0.1 127.8.9.1 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.7 100.64.0.1 192.0.0.100
    198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fec0::1
    ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1::1 2001::1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_never_dialled(network, address):
    with pytest.raises(Rejected, match="not public"):
        network.post(address)
    assert network.dialled == []


def test_one_private_address_among_public_ones_refuses_them_all(network):
    with pytest.raises(Rejected):
        network.post(PUBLIC, "10.0.0.1")
    assert network.dialled == []


def test_the_very_addresses_that_were_checked_are_dialled_in_turn(network):
    addresses = ["2606:2800:21f::1", "64:ff9b::5db8:d70e", PUBLIC]
    with pytest.raises(Down):
        network.post(*addresses)
    assert (network.lookups, network.dialled) == (1, addresses)


def test_the_operator_allows_one_network_and_no_other(network, settings):
    settings.WEBHOOK_NETWORKS = webhook_networks("10.1.0.0/16, fd00::/8")
    with pytest.raises(Down):
        network.post("10.1.2.3", url="http://tools.example.com/")
    with pytest.raises(Rejected):
        network.post("10.2.0.1")
    assert network.dialled == ["10.1.2.3"]


def test_nothing_goes_to_a_public_address_unencrypted(network):
    with pytest.raises(Rejected, match="https"):
        network.post(PUBLIC, url="http://hooks.example.com/")
    assert network.dialled == []


def test_a_name_that_does_not_resolve_may_do_so_later(network):
    with pytest.raises(Down, match="resolved"):
        network.post()


@pytest.mark.parametrize(
    "url",
    [
        "",
        "hooks.example.com",
        "ftp://example.com/",
        "https://",
        "https://user:pass@example.com/",
        "https://example.com:99999/",
        "https://example.com/a b",
        "https://example.com/\r\nHost: other",
        "https://a..example.com/",
        "https://[::/",
    ],
)
def test_a_malformed_address_is_refused(url):
    with pytest.raises(Refusal, match="must look like"):
        posting.parse_target(url)
