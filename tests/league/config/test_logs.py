import logging
import re

import pytest
from django.db import OperationalError
from django.test import Client
from django.urls import URLResolver, get_resolver

SECRET = "open" + "-sesame"


def secret_routes(resolver=None, prefix=""):
    for each in (resolver or get_resolver()).url_patterns:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from secret_routes(each, route)
        elif ":secret>" in route:
            yield route


def fail(*_):
    try:
        {}[SECRET]
    except KeyError as error:
        raise ExceptionGroup(SECRET, [ValueError(SECRET)]) from error


@pytest.fixture
def client(db):
    return Client(raise_request_exception=False)


@pytest.mark.parametrize(
    "stage",
    [
        "middleware.common.CommonMiddleware.process_request",
        "core.handlers.base.BaseHandler.make_view_atomic",
    ],
    ids=["before routing", "after"],
)
def test_a_500_on_a_secret_path_logs_its_route_and_place_but_no_secret(
    client, monkeypatch, log, stage
):
    monkeypatch.setattr(f"django.{stage}", fail)
    routes = list(secret_routes())
    assert {route.partition("/")[0] for route in routes} >= {
        *("setup", "join", "enter", "tv", "calendars", "unsubscribe")
    }
    for route in routes:
        path = re.sub("<.*>", SECRET, route)
        assert client.get(f"/{path}?next={SECRET}").status_code == 500
        assert f"500 at GET /{route}\n" in log()
    client.get(f"/join/{SECRET}/mistyped")
    assert all(word in log() for word in ("KeyError", "ValueError", "in fail"))
    assert SECRET not in log()


def test_an_exception_that_a_library_quotes_in_its_message_is_left_out(log):
    error = ValueError(SECRET)
    logging.getLogger("celery.app.trace").error("Task raised %r", error, exc_info=error)
    assert "Task raised ValueError" in log()
    assert SECRET not in log()


def test_a_wrong_host_is_named_since_the_operator_must_mend_it(client, log):
    assert client.get(f"/join/{SECRET}/", headers={"Host": "elsewhere.test"}).status_code == 400
    assert "elsewhere.test" in log()
    assert SECRET not in log()


def test_an_outage_is_a_503_and_one_line(client, monkeypatch, log):
    def away(*_):
        raise OperationalError(SECRET)

    monkeypatch.setattr("django.db.backends.utils.CursorWrapper._execute", away)
    paths = ("/healthz", "/api/v1/seasons/", f"/join/{SECRET}/")
    answers = [client.get(path) for path in paths]
    monkeypatch.undo()
    assert [answer.status_code for answer in answers] == [503] * 3
    assert [answer.get("Retry-After") for answer in answers[1:]] == ["2"] * 2
    assert (len(log().splitlines()), log().count("is unavailable")) == (3, 2)
    assert SECRET not in log()
