"""The store's contract. It runs on SQLite, and again on PostgreSQL from tests/end_to_end."""

from contextlib import contextmanager, nullcontext
from uuid import uuid4

import pytest
from django.db import DatabaseError, connection, transaction

from games.records import Codec, Record
from league.log import staging, store, subscriptions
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
        lambda events: lambda: calls.append(("project", texts(events))),
        lambda _: calls.append("forget"),
    )
    monkeypatch.setitem(subscriptions._projectors, "memo", [projector])
    reactors = [lambda events: lambda: calls.append(("react", texts(events)))]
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
    (adoption := store.Adoption()).add(events)
    with pytest.raises(store.Conflict):
        adoption.commit()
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
    monkeypatch.setitem(subscriptions._reactors, "memo", [lambda events: lambda: 1 / 0])
    with pytest.raises(ZeroDivisionError):
        store.append(stream, 2, memos("three"))
    assert store.head(stream)[0] == 2


def draft_after(stream, texts, command=""):
    tail = store.Tail(stream, "memo", *store.head(stream))
    return store.draft(tail, memos(*texts), 1, command)


def test_of_two_drafts_only_one_is_stored(stream):
    first, second = draft_after(stream, ["first"]), draft_after(stream, ["second"])
    assert store.head(stream)[0] == 2
    store.commit(second)
    with pytest.raises(store.Conflict):
        store.commit(first)
    assert texts(checked(store.read(stream))) == ["one", "two", "second"]


@pytest.mark.parametrize("then", [[], ["other"]])
def test_a_draft_that_follows_an_event_which_was_rolled_back_is_not_stored(stream, then):
    with transaction.atomic():
        store.append(stream, 2, memos("lost"))
        drafted = draft_after(stream, ["orphan"])
        transaction.set_rollback(True)
    if then:
        store.append(stream, 2, memos(*then))
    with pytest.raises(store.Conflict):
        store.commit(drafted)
    assert texts(checked(store.read(stream))) == ["one", "two", *then]


def test_a_draft_whose_command_has_been_used_is_not_stored(stream):
    store.commit(draft_after(stream, ["once"], "key"))
    with pytest.raises(store.Conflict):
        store.commit(draft_after(stream, ["twice"], "key"))


def test_staged_events_are_stored_exactly_and_leave_no_table(stream, monkeypatch):
    monkeypatch.setattr(staging, "MANY", 20)
    many = [f'{n} nul \0 " \\N %s é' for n in range(50)]
    with staging.staging():
        drafted = draft_after(stream, many)
        assert (store.head(stream)[0], temporary_tables()) == (2, 1)
        store.commit(drafted)
    assert (texts(checked(store.read(stream)))[2:], temporary_tables()) == (many, 0)


@pytest.mark.parametrize("stored", [True, False])
def test_the_triggers_outlast_a_copy_of_staged_events(monkeypatch, stored):
    monkeypatch.setattr(staging, "MANY", 2)
    with transaction.atomic():
        events = store.append(stream := uuid4(), 0, memos("one", "two"))
        transaction.set_rollback(stored)
    with staging.staging(), nullcontext() if stored else pytest.raises(store.Conflict):
        (adoption := store.Adoption()).add(events)
        adoption.commit()
    assert list(store.read(stream)) == events
    # As in a shell, where REPLACE passes by the trigger on deleting.
    with without_recursive_triggers():
        test_the_database_refuses_its_own_way_round_the_triggers(stream)


@contextmanager
def without_recursive_triggers():
    on_sqlite = connection.vendor == "sqlite"
    if on_sqlite:
        connection.cursor().execute("PRAGMA recursive_triggers=OFF")
    try:
        yield
    finally:
        if on_sqlite:
            connection.cursor().execute("PRAGMA recursive_triggers=ON")


def temporary_tables():
    count = {
        "sqlite": "SELECT count(*) FROM sqlite_temp_master",
        "postgresql": "SELECT count(*) FROM pg_class WHERE relnamespace = pg_my_temp_schema()",
    }
    with connection.cursor() as cursor:
        cursor.execute(count[connection.vendor])
        return cursor.fetchone()[0]


def test_what_is_appended_while_a_rebuild_prepares_is_projected_too(stream, monkeypatch):
    written = []

    def prepare(events):
        if events[0].version == 1:
            store.append(stream, 2, memos("late"))
        return lambda: written.extend(texts(events))

    projector = subscriptions.Projector(prepare, lambda _: written.clear())
    monkeypatch.setitem(subscriptions._projectors, "memo", [projector])
    assert (store.reproject(stream), written) == (3, ["one", "two", "late"])
