"""The API as a script sees it, in this process."""

import json

from django.test import Client

from league.members.models import Role
from league.members.tokens import issue_token

# A client is slow to start, and callers with tokens leave nothing in it.
_CLIENT = Client(enforce_csrf_checks=True)


class Caller:
    def __init__(self, account=None, *, token=None, read_only=False):
        self.account = account
        self.token = issue_token(account, read_only=read_only).secret if account else token

    def send(self, method, path, body=None, *, kind="application/json", **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        content = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body)
        url = path if path.startswith("http") else f"/api/v1/{path}"
        return _CLIENT.generic(method, url, content, kind, headers=headers)

    def ok(self, method, path, body=None, **headers):
        response = self.send(method, path, body, **headers)
        assert response.status_code in (200, 201, 204), response.content
        return response.json() if response.content else None

    def get(self, path):
        return self.ok("GET", path)

    def rows(self, path):
        return self.get(path)["results"]

    def post(self, path, body=None, **headers):
        return self.ok("POST", path, body, **headers)

    def refused(self, method, path, body=None, **headers):
        """The problem that the request meets."""
        response = self.send(method, path, body, **headers)
        assert response["Content-Type"] == "application/problem+json", response.content
        assert response.json()["status"] == response.status_code
        return response.json()

    def fault(self, method, path, body=None, **headers):
        problem = self.refused(method, path, body, **headers)
        return problem["status"], problem["rule"]


def organiser_of(office):
    return Caller(office.account("Boss", Role.ORGANISER))


def places(*names):
    return [{"player": name, "place": place} for place, name in enumerate(names, start=1)]
