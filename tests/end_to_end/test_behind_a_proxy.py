"""A match in browsers, on PostgreSQL and Redis, behind nginx as the manual sets it up."""

import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.certificates import write_certificate
from tests.installation import ROOT, Installation, free_port, wait_until
from tests.league.web.play.seats import Seat, play_out, season_table

pytestmark = [pytest.mark.services, pytest.mark.browser]

_AROUND = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    client_body_temp_path .;
    proxy_temp_path .;
    fastcgi_temp_path .;
    scgi_temp_path .;
    uwsgi_temp_path .;
    {site}
}}
"""


@contextmanager
def nginx(folder, port, web_ports):
    """Only the addresses and the certificate differ from the page's."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        pytest.skip("nginx is not installed")
    site = re.search(
        r"```nginx\n(.*?)```", (ROOT / "docs/operators/hosting.md").read_text(), re.DOTALL
    )[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = re.sub(r"/etc/ssl/\S+\.pem", str(write_certificate(folder / "proxy.pem")), site)
    webs = "".join(f"server 127.0.0.1:{each};" for each in web_ports)
    site = site.replace("server 127.0.0.1:8000;", webs)
    (folder / "nginx.conf").write_text(_AROUND.format(site=site))
    process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])

    def listens():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(listens)
        yield
    finally:
        process.kill()
        process.wait()


def test_two_people_finish_a_match_though_a_web_process_dies(tmp_path, postgres, redis, chromium):
    port = free_port()
    url = f"https://127.0.0.1:{port}"
    with Installation(tmp_path) as office:
        office.env |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        office.env["CORNER_OFFICE_PUBLIC_URL"] = url
        short = {"game": "pass-the-buck", "options": {"top_level": 3}, "move_seconds": 600}
        _, cookies = season_table(office, **short)
        office.start("worker", "--concurrency", 1)
        office.start("beat")
        webs = [office.serve(), office.serve()]
        with nginx(tmp_path, port, [web.port for web in webs]):
            ann, bo = (
                Seat(chromium, url, jar, ignore_https_errors=True) for jar in cookies.values()
            )
            for seat in (ann, bo):
                tables = seat.visit("/").page.locator("#agenda")
                tables.get_by_role("link", name="Go to the table").click()
            ann.press("Check in")
            bo.sees("Ann checks in.")
            bo.press("Check in")
            play_out(ann, bo, until=lambda: ann.version > 15)
            assert not ann.over
            office.stop(webs[0], signal.SIGKILL)
            play_out(ann, bo)
            assert ann.errors + bo.errors == []
            ann.context.close()
            bo.context.close()
        assert sum(row["played"] for row in office.json("standings", "spring")) == 4
        office.run("verify")
