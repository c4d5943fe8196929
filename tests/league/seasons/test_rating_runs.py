"""Ratings are brought up to date in part, and must be exactly what a recount gives."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from random import Random
from threading import Barrier

import msgspec
import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from league import clock
from league.archive.backup import write_backup
from league.archive.rebuild import rebuild
from league.archive.verify import verify_database
from league.errors import Refusal
from league.instants import DAY
from league.log.envelope import OPERATOR
from league.scoring import rate
from league.seasons import people, rating_runs, reactors, scheduler
from league.seasons.domain import commands as c
from league.seasons.domain import rating_history
from league.seasons.domain.matches import for_rating
from league.seasons.domain.settings import Activity
from league.seasons.loading import load
from league.seasons.models import SavedRatings
from league.seasons.queries.history import season_history
from league.seasons.queries.progress import rank_history
from league.seasons.queries.remembering import remembered
from tests.office import NAMES, Office

ANYTHING = Activity("results-only")
FIELD = NAMES[:8]


@pytest.fixture(autouse=True)
def small_runs_are_saved(monkeypatch):
    monkeypatch.setattr(rating_runs, "FEW_POINTS", 10)


@pytest.fixture
def rated(monkeypatch):
    """The ids of the matches that are rated from now on."""
    seen = []

    def counting(match, before):
        seen.append(match.id)
        return rate(match, before)

    monkeypatch.setattr(rating_history, "rate", counting)
    return seen


@pytest.fixture
def no_transaction(db, monkeypatch):
    """The reactors overlook the transaction that every test runs in."""
    depth = len(connection.atomic_blocks)

    class Connection:
        in_atomic_block = property(lambda _: len(connection.atomic_blocks) > depth)

    monkeypatch.setattr(reactors, "connection", Connection())


def ladder(slug="spring"):
    return Office(FIELD, slug=slug, game="results-only", pairing="ladder")


def played(office, count):
    rng = Random(count)
    rows = (f"m{n},2026-01-{n + 1:02},{','.join(rng.sample(FIELD, 3))}" for n in range(count))
    office.take("\n".join(["match,date,1st,2nd,3rd", *rows]))
    return office.state.counted()


def current(league):
    history = rating_runs.history_of(league.id, ANYTHING)
    return {who: [(p.match, p.exact) for p in points] for who, points in history.items()}


def recount(league):
    states = [load(season.id) for season in league.seasons.all()]
    states = [state for state in states if not state.settings.activity]
    results = [(result, state) for state in states for result in state.counted()]
    results.sort(key=lambda each: (each[0].played_at, each[1].id, each[0].version))
    ratings, history = {}, {}
    for result, state in results:
        if match := for_rating(state, result):
            ratings |= (new := rate(match, ratings))
            for who, rating in new.items():
                history.setdefault(who, []).append((match.id, rating))
    return history


@pytest.mark.parametrize("seed", range(6))
def test_whatever_happens_the_ratings_are_those_of_a_recount(no_transaction, time, seed):
    rng, offices = Random(seed), [ladder(), ladder("summer")]
    league = offices[0].league

    def step():
        office = rng.choice(offices)
        names = list(league.players.filter(merged_into=None).values_list("name", flat=True))
        order = rng.sample(sorted(names), 3)
        match = rng.choice([office.season.id, *(each.id for each in office.state.all_results())])
        when = clock.now() - rng.choice([0, 0, DAY, 9 * DAY])
        placings = office.order(" ".join(order))
        commands = [
            *[c.Report(placings, played_at=when, another=True)] * 6,
            c.Report(placings, played_at=when, by=office.id(order[0]), another=True),
            c.Confirm(match),
            c.Correct(match, placings, "A slip"),
            c.Correct(match, [], "The date", when),
            c.Void(match, "A slip"),
            c.ChangeSettings({"activity": rng.choice(["", "", "Chess"])}),
        ]
        with suppress(Refusal):
            if rng.random() < 0.04 and len(names) > 5:
                twin = f"Twin{len(office.state.results)}"
                office.do(c.Enter([office.person(twin)]))
                office.report(f"{twin} {order[1]}", played_at=when)
                current(league)
                people.merge(OPERATOR, office.player(twin), office.player(order[0]))
            else:
                office.do(rng.choice(commands))

    for _ in range(60):
        time.advance(hours=rng.choice([0, 5]))
        if rng.random() < 0.15:
            with transaction.atomic():
                step()
                current(league)
                transaction.set_rollback(True)
        step()
        if rng.random() < 0.2:
            rating_runs.keep_up(league.id, ANYTHING)
        if rng.random() < 0.2:
            rating_runs.forget()
        if rng.random() < 0.6:
            assert current(league) == recount(league)
    assert SavedRatings.objects.exists()
    assert current(league) == recount(league) != {}


def test_a_new_result_its_void_and_an_empty_season_rate_no_old_match(db, time, rated):
    office = ladder()
    played(office, 20)
    current(office.league)
    rated.clear()
    newest = office.report("Ann Bo")
    current(office.league)
    office.do(c.Void(newest.id, "A slip"))
    current(office.league)
    ladder("summer")
    assert current(office.league) == recount(office.league)
    assert rated == [str(newest.id)]


def test_whoever_corrects_an_old_result_does_the_work_for_every_process(
    db, time, rated, django_capture_on_commit_callbacks
):
    office = ladder()
    first, *_ = played(office, 20)
    current(office.league)
    stale = dict(rating_runs._runs)
    with django_capture_on_commit_callbacks(execute=True):
        office.do(c.Correct(first.id, office.order("Hal Gus Flo"), "A slip"))
    for memory in (stale, {}):
        rating_runs.forget()
        rating_runs._runs.update(memory)
        rated.clear()
        assert current(office.league) == recount(office.league)
        assert rated == []


def test_a_reader_who_comes_just_as_an_old_result_is_corrected_rates_nothing(
    no_transaction, time, rated, monkeypatch
):
    office = ladder()
    first, *_ = played(office, 20)
    before, read = current(office.league), []

    def a_reader():
        rated.clear()
        read.append((current(office.league), [*rated]))

    rate_ahead = rating_runs.rate_ahead
    monkeypatch.setattr(rating_runs, "rate_ahead", lambda *a: (rate_ahead(*a), a_reader())[0])
    office.do(c.Correct(first.id, office.order("Hal Gus Flo"), "A slip"))
    a_reader()
    assert read == [(before, []), (recount(office.league), [])]
    assert before != recount(office.league)


def test_a_season_that_changes_its_activity_leaves_no_work_for_readers_of_either(
    no_transaction, time, rated
):
    office, other = ladder(), ladder("summer")
    played(office, 20)
    played(other, 21)
    office.do(c.ChangeSettings({"activity": "Chess"}))
    rating_runs.forget()
    rated.clear()
    assert current(office.league) == recount(office.league)
    chess = rating_runs.history_of(office.league.id, Activity("results-only", "Chess"))
    assert sum(map(len, chess.values())) == 20 * 3
    assert rated == []


def test_an_old_match_that_counts_because_nobody_disputed_it_leaves_no_work_for_readers(
    no_transaction, time, rated
):
    office = ladder()
    first, *_ = played(office, 20)
    result = office.report("Hal Gus", by="Hal", played_at=first.played_at + DAY)
    time.advance(days=3)
    scheduler.advance(office.season.id)
    assert office.state.result(result.id).status == "counted"
    rating_runs.forget()
    rated.clear()
    assert current(office.league) == recount(office.league)
    assert rated == []


def test_a_match_that_arrives_while_a_reader_rates_leaves_with_its_season(db, time, monkeypatch):
    office, other = ladder(), ladder("summer")
    office.report("Ann Bo")
    current(office.league)
    other.report("Cy Di", played_at=clock.now() - 9 * DAY)
    carried_out = rating_runs._carried_out

    def just_after_a_report(*arguments):
        monkeypatch.setattr(rating_runs, "_carried_out", carried_out)
        office.report("Ed Flo", played_at=clock.now() - DAY)
        return carried_out(*arguments)

    monkeypatch.setattr(rating_runs, "_carried_out", just_after_a_report)
    current(office.league)
    office.do(c.ChangeSettings({"activity": "Chess"}))
    assert current(office.league) == recount(office.league)


def test_a_saved_run_that_is_wrong_fails_verify_until_a_rebuild(db, time):
    office = ladder()
    played(office, 20)
    rating_runs.keep_up(office.league.id, ANYTHING)
    verify_database().agreed()
    run = msgspec.msgpack.decode(SavedRatings.objects.get().run)
    run["history"][office.id("Ann")][0][2] += 1
    SavedRatings.objects.update(run=msgspec.msgpack.encode(run))
    with pytest.raises(Refusal, match="saved ratings for Results only in Office are not"):
        verify_database().agreed()
    rebuild()
    verify_database().agreed()
    assert current(office.league) == recount(office.league)


@pytest.mark.parametrize("damage", [{"run": b"nonsense"}, {"method": "another release"}])
def test_a_saved_run_that_cannot_be_used_is_passed_over(db, time, rated, damage):
    office = ladder()
    played(office, 20)
    rating_runs.keep_up(office.league.id, ANYTHING)
    rows = write_backup(BytesIO())
    SavedRatings.objects.update(**damage)
    rating_runs.forget()
    rated.clear()
    assert current(office.league) == recount(office.league)
    assert len(rated) == 20
    SavedRatings.objects.all().delete()
    assert write_backup(BytesIO()) == rows


def test_readers_who_ask_at_once_share_one_answer():
    calls, together = [], Barrier(8)

    @remembered(1)
    def slow():
        calls.append(sum(range(2_000_000)))
        return object()

    def read(_):
        together.wait()
        return slow()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(read, range(8)))) == len(calls) == 1


def test_earlier_ranks_follow_a_correction_that_changes_no_date(db, time):
    office = ladder()
    first, *_ = played(office, 3)
    rank_history(office.season)
    office.do(c.Correct(first.id, office.order("Hal Gus Flo"), "A slip"))
    assert rank_history(office.season)[0].ranks[office.id("Hal")] == 1
    office.do(c.Correct(first.id, office.order("Flo Gus Hal"), "Another slip"))
    assert rank_history(office.season)[0].ranks[office.id("Flo")] == 1


def test_one_matchs_history_reads_only_its_own_notes(db, time):
    office = ladder()
    first, *_ = played(office, 20)
    office.do(c.Void(first.id, "A slip"))
    with CaptureQueriesContext(connection) as made:
        assert [*season_history(office.season, match=first.id)][-1].why == "A slip"
    (asked,) = (each["sql"] for each in made if "members_note" in each["sql"])
    assert '"id" IN (' in asked
