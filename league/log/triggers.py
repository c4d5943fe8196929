"""Makes the database itself refuse to change or remove an event."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, connections, transaction

from league.log.models import Event

_TABLE = Event._meta.db_table
_REFUSAL = "events are immutable: append a further event instead"

_STATEMENTS = {
    "sqlite": [
        f"CREATE TRIGGER IF NOT EXISTS event_refuses_{verb} BEFORE {verb} ON {_TABLE} "
        f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
        for verb in ("update", "delete")
    ]
    # REPLACE skips delete triggers on a connection without recursive_triggers, such as a shell's.
    + [
        f"CREATE TRIGGER IF NOT EXISTS event_refuses_replace BEFORE INSERT ON {_TABLE} "
        f"WHEN EXISTS (SELECT 1 FROM {_TABLE} WHERE id = NEW.id) "
        f"OR EXISTS (SELECT 1 FROM {_TABLE} WHERE stream = NEW.stream AND version = NEW.version) "
        f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS $$ "
        f"BEGIN RAISE EXCEPTION '{_REFUSAL}' USING ERRCODE = 'restrict_violation'; END $$",
        "CREATE OR REPLACE TRIGGER event_refuses_change "
        f"BEFORE UPDATE OR DELETE OR TRUNCATE ON {_TABLE} "
        "FOR EACH STATEMENT EXECUTE FUNCTION refuse_event_change()",
    ],
}


def install_triggers(using: str = "default", **signal: object) -> None:
    """Runs after every `migrate`, since SQLite silently drops triggers when it remakes a table."""
    database = connections[using]
    if _TABLE in database.introspection.table_names():
        with database.cursor() as cursor:
            for statement in _STATEMENTS[database.vendor]:
                cursor.execute(statement)


@contextmanager
def plain_inserts() -> Iterator[None]:
    """For copying many events by plain INSERT, which cannot replace one.

    Any trigger on inserting makes SQLite copy the rows twice. So that one is dropped and made again
    within one transaction. No other connection ever sees it gone, and a failure brings it back.
    """
    if connection.vendor != "sqlite":
        yield
        return
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER IF EXISTS event_refuses_replace")
        yield
        install_triggers()
