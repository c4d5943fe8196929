"""Somebody who uses a running server's forms, without a browser."""

import re

import requests


class Visitor(requests.Session):
    def __init__(self, url):
        super().__init__()
        self.url, self.trust_env = url, False

    def open(self, path, **options):
        return self.get(self.url + path, timeout=60, **options)

    def submit(self, page, action=None, *, follow=True, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.open(page).text)[1]
        fields["csrfmiddlewaretoken"] = token
        return self.post(self.url + (action or page), fields, allow_redirects=follow, timeout=60)

    @property
    def name(self):
        """Whom the server takes them for."""
        page = self.open("/profile/", allow_redirects=False)
        return re.search("<h1>(.*)</h1>", page.text)[1] if page.status_code == 200 else None
