"""Runs the commands of docs/hosting.md, on loopback and with the headers of a proxy."""

import re
import shlex
from urllib.parse import urlsplit

from league.members.attempts import PER_ADDRESS
from tests.installation import ROOT
from tests.league.web.accounts.visitor import Visitor

PAGE = (ROOT / "docs/hosting.md").read_text()
ON_THE_NETWORK, BEHIND_A_PROXY, LOCKED_OUT = (
    shlex.split(line) for line in re.findall(r"^corner-office (.*)$", PAGE, re.MULTILINE)
)
PASSWORD = "stapler in jelly"


class Colleague(Visitor):
    """Connects to loopback, and looks to the server like somebody who used the public address."""

    def __init__(self, server, address="192.0.2.1"):
        super().__init__(server.url)
        public = urlsplit(server.public)
        self.jar = {}
        self.headers.update({"Host": public.netloc, "Origin": server.public})
        if public.scheme == "https":
            self.headers.update({"X-Forwarded-Proto": "https", "X-Forwarded-For": address})

    def send(self, request, **options):
        assert request.url.startswith(self.url)
        # The real jar would keep secure cookies from this last, plain, leg of the way.
        request.headers["Cookie"] = "; ".join(f"{name}={text}" for name, text in self.jar.items())
        response = super().send(request, **options | {"allow_redirects": False})
        self.jar |= response.cookies.get_dict()
        return response


def serve(installation, command):
    options = dict(zip(command[1::2], command[2::2], strict=True))
    del options["--port"]
    if "--host" in options:
        options["--host"] = "127.0.0.1"
    server = installation.serve(*(word for pair in options.items() for word in pair))
    server.public = options["--public-url"]
    return server


def path_of(kind, server, text):
    return re.search(rf"{re.escape(server.public)}(/{kind}/\w+/)", text)[1]


def set_up(server):
    boss = Colleague(server)
    link = path_of("setup", server, server.log.read_text())
    return boss, boss.submit(link, username="boss", password1=PASSWORD, password2=PASSWORD)


def test_on_the_office_network_a_colleague_gets_in_by_the_public_address(installation):
    installation.run("season", "create", "ladder", "--game", "results-only")
    server = serve(installation, ON_THE_NETWORK)
    boss, _ = set_up(server)
    people = "/leagues/office/people/"
    boss.submit(people, f"{people}invitation/", role="player")
    newcomer = Colleague(server)
    newcomer.submit(path_of("join", server, boss.open(people).text), name="Ann")
    assert newcomer.name == "Ann"
    assert newcomer.open("/sign-in/", headers={"Host": "elsewhere.test"}).status_code == 400


def test_behind_a_proxy_cookies_are_secure_limits_are_shared_and_the_operator_gets_back_in(
    installation,
):
    server, second = serve(installation, BEHIND_A_PROXY), serve(installation, BEHIND_A_PROXY)
    _, signed_in = set_up(server)
    assert {cookie.name: cookie.secure for cookie in signed_in.cookies}["sessionid"]

    guesser = Colleague(server, "192.0.2.66")
    assert {guesser.open(f"/enter/{n}/").status_code for n in range(PER_ADDRESS)} == {404}
    link = path_of("enter", server, installation.run(*LOCKED_OUT).stdout)
    assert Colleague(second, "192.0.2.66").open(link).status_code == 429

    boss = Colleague(second)
    boss.submit(link)
    assert boss.name == "boss"
    assert "Administrators: boss." in installation.run("sign-in-link", "bos", ok=False).stderr
