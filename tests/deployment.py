"""The compose file's services, run as plain processes with its own commands and environment.

Only addresses differ: each service listens on a free port of loopback.
"""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import yaml

from tests.installation import ROOT, Installation, free_port, wait_until
from tests.servers import Postgres, Redis

SETTINGS = {
    "CORNER_OFFICE_PUBLIC_URL": "https://cards.example.com",
    "POSTGRES_PASSWORD": "p@ss/word#50%",
}
"""The least that docker/.env may hold."""


def compose_file(settings=SETTINGS):
    def value(match):
        name, kind, default = match.groups()
        if name is None:
            return "$"
        return settings[name] if kind == "?" else settings.get(name, default)

    text = (ROOT / "docker/compose.yaml").read_text()
    return yaml.safe_load(re.sub(r"\$\$|\$\{(\w+):([-?])(.*?)\}", value, text))


class Deployment(Installation):
    """Entering starts the two servers and migrates. `up` starts one more of any other service."""

    def __init__(self, folder):
        super().__init__(folder)
        self.services = compose_file()["services"]
        self.env["PYTHONPATH"] = str(ROOT)

    def __enter__(self):
        database = self.services["postgres"]
        password = database["environment"]["POSTGRES_PASSWORD"]
        with ExitStack() as stack:
            options = self._arguments("postgres", "postgres")
            self.postgres = stack.enter_context(Postgres(*options, password=password))
            self.postgres.new_database(database["environment"]["POSTGRES_USER"])
            options = self._arguments("redis", "redis-server")
            self.redis = stack.enter_context(Redis(self.folder, *options))
            environment = self.services["migrate"]["environment"]
            self.env |= {name: self._local(value) for name, value in environment.items()}
            self.run(*self._arguments("migrate"))
            self._servers = stack.pop_all()
        return self

    def __exit__(self, *error):
        with self._servers:
            super().__exit__(*error)

    def up(self, service, port=None):
        port = port or free_port()
        process = self.start(*(self._local(word, port) for word in self._arguments(service)))
        process.port = port
        return process

    def await_workers(self, count):
        with self.redis.client() as client:
            wait_until(lambda: sum(c["cmd"] == "brpop" for c in client.client_list()) >= count)

    def healthy(self, service, web):
        """The verdict of the service's own health check."""
        test = self.services[service]["healthcheck"]["test"]
        form, *words = (self._local(word, web.port) for word in test)
        programs = [Path(sys.executable).parent, self.postgres.programs, self.env["PATH"]]
        done = subprocess.run(
            ["sh", "-c", *words] if form == "CMD-SHELL" else words,
            cwd=self.folder,
            env=self.env | {"PATH": os.pathsep.join(map(str, programs))},
            capture_output=True,
            timeout=120,
        )
        return done.returncode == 0

    def _arguments(self, service, program="corner-office"):
        first, *arguments = self.services[service]["command"]
        assert first == program
        return arguments

    def _local(self, text, web_port=None):
        ports = {"5432": self.postgres.port, "6379": self.redis.port, "8000": web_port}
        text = re.sub(r"\b(postgres|redis|web)(?=:\d)|0\.0\.0\.0", "127.0.0.1", text)
        return re.sub(r"\b(5432|6379|8000)\b", lambda port: str(ports[port[0]]), text)
