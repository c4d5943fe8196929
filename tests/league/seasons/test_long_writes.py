"""What takes time is done before the lock. `benchmarks/long_writes.py` has the seconds."""

from functools import partial
from io import BytesIO

import pytest
from django.db import OperationalError, connection, transaction

from league.archive.export import export_season
from league.archive.importing import import_season
from league.archive.rebuild import rebuild
from league.archive.verify import verify_database
from league.errors import Refusal
from league.log import staging, store
from league.log.envelope import OPERATOR
from league.members import notes
from league.members.models import League, Note
from league.notices import turns
from league.seasons import loading, online, people, projections, rating_runs, service
from league.seasons.creation import from_choices, new_season
from league.seasons.domain import commands as c
from league.seasons.domain.events import ResultRecorded
from league.seasons.models import Summary
from league.seasons.resolver import Resolver
from league.tables import jobs
from league.tables.queries import loading as tables
from tests.league.archive.test_export import elsewhere
from tests.office import Office

pytestmark = pytest.mark.usefixtures("db", "time")

SLOW = [
    (store, "seal"),
    (loading, "evolve"),
    (service, "decide"),
    (online, "new_table"),
    (online, "arrange"),
    (jobs, "hours_of"),
    (turns, "calls"),
    (notes, "may_name"),
]


@pytest.fixture(autouse=True)
def few_are_many(monkeypatch):
    monkeypatch.setattr(staging, "MANY", 4)
    monkeypatch.setattr(service, "LARGE", 4)


@pytest.fixture
def watch(monkeypatch):
    """From then on, notes the slow functions that are called in a transaction, and out of one."""

    def begin():
        loading._seasons.forget()
        depth, calls = len(connection.atomic_blocks), {True: set(), False: set()}

        def watched(name, really, *args, **kwargs):
            # Of a fold, only the results count: there may be 100,000.
            if name != "evolve" or isinstance(args[1], ResultRecorded):
                calls[len(connection.atomic_blocks) > depth].add(name)
            return really(*args, **kwargs)

        for module, name in SLOW:
            monkeypatch.setattr(module, name, partial(watched, name, getattr(module, name)))
        return calls[True], calls[False]

    return begin


def new_ladder():
    return Office(4, game="results-only", pairing="ladder")


def file_of(office, count):
    rows = "".join(f"g{n},2020-01-{n % 28 + 1:02},Ann,Bo\n" for n in range(count))
    return Resolver(office.season).results(f"match,date,1st,2nd\n{rows}")


def overtake(monkeypatch, office, times):
    """Somebody gives a bonus just after each of the next drafts is made."""
    draft, left, depth = store.draft, [times], len(connection.atomic_blocks)

    def overtaken(*arguments):
        drafted = draft(*arguments)
        if left[0] and len(connection.atomic_blocks) == depth:
            left[0] -= 1
            with monkeypatch.context() as patch:
                patch.setattr(store, "draft", draft)
                office.do(c.Adjust(office.id("Di"), 1, "Cake"))
        return drafted

    monkeypatch.setattr(store, "draft", overtaken)


def test_an_import_is_decided_sealed_and_folded_before_the_lock(watch):
    ladder = new_ladder()
    locked, free = watch()
    ladder.do(file_of(ladder, 30))
    assert (locked, free) == (set(), {"decide", "seal", "evolve"})
    assert ladder.season.results.count() == Note.objects.count() == 30
    assert verify_database().agreed()


def test_a_larger_import_runs_no_more_statements_under_the_lock():
    ladder, depth, counts = new_ladder(), len(connection.atomic_blocks), []

    def count(execute, statement, values, many, context):
        counts[-1] += (len(values) if many else 1) * (len(connection.atomic_blocks) > depth)
        return execute(statement, values, many, context)

    for size in (8, 208):
        counts.append(0)
        with connection.execute_wrapper(count):
            ladder.do(file_of(ladder, size))
    assert counts[0] == counts[1] > 0


def test_an_import_tells_how_far_it_has_got():
    ladder, told = new_ladder(), []
    service.execute(ladder.season, OPERATOR, file_of(ladder, 1001), None, lambda *n: told.append(n))
    assert told == [(1000, 1001), (1001, 1001)]


def test_an_import_that_is_overtaken_starts_again_without_the_lock(monkeypatch, watch):
    ladder = new_ladder()
    locked, _ = watch()
    overtake(monkeypatch, ladder, service.ATTEMPTS - 1)
    ladder.do(file_of(ladder, 10))
    assert (locked, ladder.season.results.count()) == (set(), 10)
    assert verify_database().agreed()


def test_a_large_import_that_is_always_overtaken_stores_nothing(monkeypatch):
    ladder = new_ladder()
    overtake(monkeypatch, ladder, 99)
    with pytest.raises(Refusal, match="kept changing meanwhile, so nothing was stored"):
        ladder.do(file_of(ladder, 10))
    assert not ladder.state.results
    assert set(Note.objects.values_list("text", flat=True)) == {"Cake"}


def test_a_small_command_that_is_always_overtaken_gets_its_turn(monkeypatch):
    ladder = new_ladder()
    overtake(monkeypatch, ladder, 99)
    ladder.report("Ann Bo")
    assert (len(ladder.state.results), len(ladder.state.adjustments)) == (1, service.ATTEMPTS)


def test_a_rounds_tables_are_dealt_and_timed_before_the_lock(watch, settings):
    settings.EMAIL_IS_ON = True
    office = Office(8, pace="correspondence")
    locked, free = watch()
    office.start()
    assert not locked
    assert {"new_table", "hours_of", "calls"} <= free


def test_a_pause_is_decided_for_each_table_before_its_lock(watch):
    office = Office(8).start()
    locked, free = watch()
    office.do(c.Pause())
    assert (locked, "arrange" in free) == (set(), True)


def test_rebuilding_and_erasing_fold_and_read_notes_before_the_lock(watch):
    ladder = new_ladder()
    ladder.do(file_of(ladder, 10))
    locked, free = watch()
    rebuild()
    assert (locked, free) == (set(), {"evolve"})
    loading._seasons.forget()
    people.erase(OPERATOR, ladder.league.players.get(name="Ann"))
    assert "may_name" in free
    assert locked <= {"decide", "seal"}


def test_an_exported_season_is_folded_before_the_lock(watch):
    with elsewhere():
        ladder = new_ladder()
        ladder.do(file_of(ladder, 10))
        file = BytesIO(b"".join(export_season(ladder.season)))
    locked, free = watch()
    season = import_season(file)
    assert (locked, free) == (set(), {"evolve"})
    assert season.results.count() == Note.objects.count() == 10
    assert verify_database().agreed()


def just_before(monkeypatch, module, name, meanwhile):
    """Somebody else acts just before the next call of that function."""
    really = getattr(module, name)

    def late(*arguments):
        monkeypatch.setattr(module, name, really)
        meanwhile()
        return really(*arguments)

    monkeypatch.setattr(module, name, late)


def test_a_command_reads_only_the_live_tables_that_it_asks_about(monkeypatch):
    office = Office(12, rounds=2).start()
    depth, read, load = len(connection.atomic_blocks), [], tables.load

    def watched(table):
        read.append(len(connection.atomic_blocks) > depth)
        return load(table)

    monkeypatch.setattr(tables, "load", watched)
    service.record(office.season, OPERATOR, c.SitOut(office.id("Ann"), 2))
    assert read == []
    service.record(office.season, OPERATOR, c.CallStandIns())
    assert read == [False] * 3


def test_a_new_season_undoes_no_change_to_its_league_made_while_it_was_planned(monkeypatch):
    league = Office(4, public=True).league
    league.timezone = "Asia/Tokyo"
    just_before(monkeypatch, service, "decide", lambda: League.objects.update(public=False))
    command = from_choices(league, {"game": "results-only", "pairing": "ladder"}, [], None)
    service.execute(new_season(league, "darts"), OPERATOR, command)
    assert League.objects.values_list("public", "timezone").get() == (False, "Asia/Tokyo")


def test_the_second_of_two_forms_sent_at_once_shows_what_the_first_did(monkeypatch):
    ladder = new_ladder()
    report = c.Report(ladder.order("Ann Bo"), None)
    send = partial(service.execute, ladder.season, OPERATOR, report, service.Form("key"))
    just_before(monkeypatch, service, "facts_for", send)
    receipt = send()
    assert [*receipt.state.results] == [*ladder.state.results] == [receipt.match]


@pytest.mark.parametrize(
    "step", [(service, "decide"), (service, "after")], ids=["decided", "drafted"]
)
def test_a_command_starts_again_if_a_restore_gives_its_version_another_past(monkeypatch, step):
    ladder = new_ladder()
    report = c.Report(ladder.order("Ann Bo"), None)
    backup = transaction.savepoint()
    ladder.do(c.Adjust(ladder.id("Di"), 1, "Cake"))

    def restore():
        transaction.savepoint_rollback(backup)
        ladder.do(c.Close())

    just_before(monkeypatch, *step, restore)
    with pytest.raises(Refusal, match="closed"):
        ladder.do(report)
    assert not ladder.state.results


def test_a_season_that_is_deleted_while_it_is_rebuilt_leaves_no_rows(monkeypatch):
    ladder = new_ladder()
    just_before(monkeypatch, projections, "_results", lambda: ladder.do(c.DeleteSeason()))
    rebuild()
    assert not Summary.objects.exists()
    assert verify_database().agreed()


def test_an_export_is_imported_though_there_is_no_room_to_save_its_ratings(monkeypatch):
    with elsewhere():
        ladder = new_ladder()
        ladder.do(file_of(ladder, 10))
        file = BytesIO(b"".join(export_season(ladder.season)))

    def full(*_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(rating_runs, "keep_up", full)
    assert import_season(file).results.count() == 10
