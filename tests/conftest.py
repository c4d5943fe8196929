import gc
import logging
import os
import shutil

import pytest
from hypothesis import settings

from league import clock
from tests.installation import Installation
from tests.office import Clock
from tests.servers import Postgres, Redis

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests spend their time waiting for a server."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_collection_finish():
    """Spares the garbage collector from going through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """With NO_SKIPS=1, as in CI, a missing program is a failure and not a quiet gap."""
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is forbidden: {report.longrepr}"
    return report


@pytest.fixture
def time(monkeypatch):
    """A clock that stands still on Monday 1 March 2027 at 09:00 UTC until a test moves it."""
    fake = Clock("2027-03-01T09:00Z")
    monkeypatch.setattr(clock, "now", fake.now)
    return fake


@pytest.fixture
def log(caplog):
    """A function that returns the log so far as the product writes it, which `caplog` does not."""
    (stderr,) = [each for each in logging.getLogger().handlers if each.name == "stderr"]
    return lambda: "\n".join(map(stderr.format, caplog.records))


@pytest.fixture(scope="session")
def migrated_home(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("migrated"))
    installation.run("season", "list")
    return installation.home


@pytest.fixture
def installation(tmp_path, migrated_home):
    """An empty installation, used through real processes."""
    with Installation(tmp_path) as made:
        shutil.copytree(migrated_home, made.home)
        yield made


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def chromium():
    """Playwright's browser. Its event loop makes Django refuse queries, so that is switched off."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser
        browser.close()
