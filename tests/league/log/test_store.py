"""The store's contract. It runs on SQLite, and again on PostgreSQL from tests/end_to_end."""

from uuid import uuid4

import pytest
from django.db import DatabaseError, connection, transaction

from games.records import Codec, Record
from league.log import store, subscriptions
from league.log.chain import checked
from league.log.envelope import SYSTEM, Actor, NewEvent
from league.log.models import Event

pytestmark = pytest.mark.django_db

ANN, BO = Actor("person", "ann"), Actor("person", "bo")


class Memo(Record, frozen=True):
    text: str


def memos(*texts, actor=SYSTEM):
    return [NewEvent(Memo(text), actor) for text in texts]


def texts(events):
    return [event.open(Codec([Memo])).text for event in events]


@pytest.fixture
def stream():
    store.append(made := uuid4(), 0, memos("one", "two"))
    return made


@pytest.fixture
def heard(monkeypatch):
    calls = []
    projector = subscriptions.Projector(
        lambda events: calls.append(("project", texts(events))), lambda _: calls.append("forget")
    )
    monkeypatch.setitem(subscriptions._projectors, "memo", [projector])
    reactors = [lambda events: calls.append(("react", texts(events)))]
    monkeypatch.setitem(subscriptions._reactors, "memo", reactors)
    return calls


def test_events_come_back_in_order_and_chained(stream):
    store.append(stream, 2, memos("three"))
    assert texts(checked(store.read(stream))) == ["one", "two", "three"]
    assert texts(store.read(stream, after=2)) == ["three"]


def test_a_stream_longer_than_a_batch_is_read_whole(stream, monkeypatch):
    monkeypatch.setattr(store, "BATCH", 2)
    store.append(stream, 2, memos("three", "four", "five"))
    assert [event.version for event in store.read(stream)] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("expected", [0, 1, 3])
def test_a_writer_that_expects_another_version_adds_nothing(stream, expected):
    with pytest.raises(store.Conflict):
        store.append(stream, expected, memos("late"))
    assert texts(store.read(stream)) == ["one", "two"]


def test_a_repeated_command_returns_its_first_result_though_its_version_is_stale(stream):
    first = store.append(stream, 2, memos("a", "b", actor=ANN), "key")
    store.append(stream, 4, memos("c", actor=BO))
    assert store.append(stream, 2, memos("a", "b", actor=ANN), "key") == first
    assert store.head(stream)[0] == 5


def test_a_command_id_belongs_to_one_actor_and_one_stream(stream):
    store.append(stream, 2, memos("Ann's", actor=ANN), "key")
    assert texts(store.append(stream, 3, memos("Bo's", actor=BO), "key")) == ["Bo's"]
    assert texts(store.append(uuid4(), 0, memos("other", actor=ANN), "key")) == ["other"]


@pytest.mark.parametrize("count", [1, 50])
def test_awkward_text_is_stored_exactly(stream, count):
    text = 'nul \0 quote " slash \\ \\N %s \t\n é \U0001f600'
    store.append(stream, 2, memos(*[text] * count), "\0\ud800")
    assert texts(checked(store.read(stream)))[2:] == [text] * count


@pytest.mark.parametrize("count", [1, 50])
def test_a_stream_cannot_be_adopted_twice(count):
    events = store.append(uuid4(), 0, memos(*["memo"] * count))
    with pytest.raises(store.Conflict):
        store.adopt(events)
    assert list(store.read(events[0].stream)) == events


@pytest.mark.parametrize(
    "change",
    [lambda events: events.update(data="{}"), lambda events: events.delete()],
    ids=["update", "delete"],
)
def test_the_database_refuses_to_change_an_event(stream, change):
    with pytest.raises(DatabaseError, match="immutable"), transaction.atomic():
        change(Event.objects.filter(stream=stream, version=2))
    assert texts(store.read(stream)) == ["one", "two"]


def test_the_database_refuses_its_own_way_round_the_triggers(stream):
    statement = {
        "sqlite": "INSERT OR REPLACE INTO log_event SELECT * FROM log_event",
        "postgresql": "TRUNCATE log_event",
    }[connection.vendor]
    with pytest.raises(DatabaseError, match="immutable"), transaction.atomic():
        connection.cursor().execute(statement)


def test_projectors_run_before_reactors_and_only_they_run_again(heard):
    store.append(stream := uuid4(), 0, memos("one"))
    store.append(stream, 1, memos("two"))
    store.reproject(stream)
    assert heard == [
        ("project", ["one"]),
        ("react", ["one"]),
        ("project", ["two"]),
        ("react", ["two"]),
        "forget",
        ("project", ["one", "two"]),
    ]


def test_a_failing_subscriber_takes_the_events_with_it(stream, monkeypatch):
    monkeypatch.setitem(subscriptions._reactors, "memo", [lambda events: 1 / 0])
    with pytest.raises(ZeroDivisionError):
        store.append(stream, 2, memos("three"))
    assert store.head(stream)[0] == 2
