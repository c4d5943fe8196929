"""A webhook receiver and a mail server on loopback, which a test can take down and bring back."""

import json
import re
import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import quote

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from league.config.notices import mail_settings, webhook_networks
from league.log import store
from league.notices.channels import save_channel
from league.notices.models import Channel
from tests.certificates import serving
from tests.installation import free_port

SITE = "https://cards.example.com"
SENDER = "Corner Office <cards@example.com>"


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Service:
    def __enter__(self):
        self.up()
        return self

    def __exit__(self, *error):
        self.down()


class Receiver(Service):
    """Gives the `answers` in turn, each a status, headers and a body, and after that 200."""

    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.answers, self.attempts, self.accepted = [], [], []
        self.on_post = lambda handler: None
        self.tls = self._server = None

    def up(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                post = Post(self.path, dict(self.headers), body)
                receiver.attempts.append(post)
                if receiver.on_post(self):
                    return
                status, headers, text = receiver.answers.pop(0) if receiver.answers else OK
                if status < 300:
                    receiver.accepted.append(post)
                self.send_response(status)
                for name, value in {**headers, "Content-Length": len(text)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(text)

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        if self.tls:
            self._server.socket = self.tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def down(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def types(self):
        return [post.json["type"] for post in self.accepted]

    def titles(self):
        """Of every notice so far, however it was shaped or merged."""
        found = []
        for post in self.accepted:
            found += dict.fromkeys(re.findall(r'"Spring: ([^"\\]+)', post.body.decode()))
        return found

    def data(self, kind):
        return [post.json["data"] for post in self.accepted if post.json["type"] == kind]

    def channel(self, league, format="webhook", **details):
        channel = Channel(
            league=league, name=format, format=format, url=f"{self.url}/{format}", **details
        )
        save_channel(channel)
        return channel

    def channel_just_before_the_next_append(self, league, monkeypatch):
        """Add a channel when the events have been drafted, but not yet stored."""
        extend = store.extend

        def add_and_extend(drafted):
            monkeypatch.setattr(store, "extend", extend)
            self.channel(league)
            return extend(drafted)

        monkeypatch.setattr(store, "extend", add_and_extend)


OK = (200, {}, b"ok")


class MailServer(Service):
    """`refusals` maps an address to its reply at RCPT, and `late_refusal` answers every DATA.

    With a `certificate` it insists on TLS, and with a `password` on signing in as `cards`.
    """

    def __init__(self, scheme="smtp", certificate=None, password=None):
        self.port = free_port()
        user = f"cards:{quote(password, safe='')}@" if password else ""
        self.url = f"{scheme}://{user}127.0.0.1:{self.port}"
        self.letters, self.refusals, self.late_refusal = [], {}, None
        self.password, self._controller, self._options = password, None, {}
        if scheme == "smtps":
            self._options = {"ssl_context": serving(certificate), "auth_require_tls": False}
        elif scheme == "smtp+tls":
            self._options = {"tls_context": serving(certificate), "require_starttls": True}

    def up(self):
        self._controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="mail",
            ready_timeout=60,
            authenticator=self._sign_in,
            **self._options,
        )
        self._controller.start()

    def _sign_in(self, server, session, envelope, mechanism, given):
        right = (given.login.decode(), given.password.decode()) == ("cards", self.password)
        return AuthResult(success=right, handled=False)

    def down(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.password and not session.authenticated:
            return "530 5.7.0 Authentication required"
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.late_refusal:
            return self.late_refusal
        letter = message_from_bytes(envelope.content, policy=policy.default)
        letter.recipients, letter.raw = envelope.rcpt_tos, envelope.content
        self.letters.append(letter)
        return "250 OK"

    def to(self, name, about=""):
        mine = [each for each in self.letters if each.recipients == [address(name)]]
        return [each for each in mine if about in each["Subject"]]

    def subjects(self, name):
        return [letter["Subject"] for letter in self.to(name)]


def address(name):
    return f"{name.lower()}@example.com"


def with_addresses(office):
    for player in office.league.players.all():
        player.email = address(player.name)
        player.save()
    return office


def use_mail(settings, server):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.PUBLIC_URL = SITE
    for name, value in mail_settings(server.url, SENDER).items():
        setattr(settings, name, value)


def allow_loopback(settings):
    settings.PUBLIC_URL = SITE
    settings.WEBHOOK_NETWORKS = webhook_networks("127.0.0.1")
