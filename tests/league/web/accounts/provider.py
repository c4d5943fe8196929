"""An OpenID Connect provider on loopback, which signs in whoever the test says is there."""

import hashlib
import json
import secrets
import time
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

CLIENT_ID = "corner-office"
CLIENT_SECRET = "a client secret of thirty-two bytes"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.grants = {}
        self.expect(None)
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def expect(self, email, *, down=False, **claims):
        """With no address, the person declines. Claims that are None are left out."""
        self.down = down
        claims = {"sub": f"id-{email}", "email": email, "email_verified": True} | claims
        self.person = email and {name: said for name, said in claims.items() if said is not None}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, url = self.server, urlsplit(self.path)
        if provider.down:
            self.answer({}, 503)
        elif url.path == "/.well-known/openid-configuration":
            endpoints = (
                "authorization_endpoint",
                "token_endpoint",
                "userinfo_endpoint",
                "jwks_uri",
            )
            self.answer({"issuer": provider.url} | {e: f"{provider.url}/{e}" for e in endpoints})
        elif url.path == "/authorization_endpoint":
            asked, code = dict(parse_qsl(url.query)), secrets.token_hex()
            provider.grants[code] = asked
            outcome = {"code": code} if provider.person else {"error": "access_denied"}
            query = urlencode(outcome | {"state": asked["state"]})
            self.answer({}, 302, Location=f"{asked['redirect_uri']}?{query}")
        else:
            self.answer(provider.person)

    def do_POST(self):
        provider = self.server
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        asked = provider.grants.pop(sent["code"], {})
        proof = urlsafe_b64encode(hashlib.sha256(sent["code_verifier"].encode()).digest())
        if (asked.get("code_challenge"), asked.get("redirect_uri"), CLIENT_SECRET) != (
            proof.decode().rstrip("="),
            sent["redirect_uri"],
            sent["client_secret"],
        ):
            return self.answer({"error": "invalid_grant"}, 400)
        claims = {"iss": provider.url, "aud": CLIENT_ID, "exp": time.time() + 600} | provider.person
        return self.answer({"access_token": "t", "id_token": jwt.encode(claims, CLIENT_SECRET)})

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass
