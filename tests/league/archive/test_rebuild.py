from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from league.archive.rebuild import rebuild
from league.archive.verify import verify_database
from league.errors import Refusal
from league.log.envelope import OPERATOR
from league.log.models import Event
from league.seasons import corrections, entries, ratings, results, rounds
from league.seasons.fixtures import season_results, season_rounds
from league.seasons.history import season_history
from league.seasons.models import Entry, Fixture, Result, Summary
from league.seasons.standings import standings
from league.tables.models import Table
from league.work.models import Job
from tests.office import NAMES, Office, work

pytestmark = pytest.mark.usefixtures("db", "time")


def picture(office):
    season = office.season
    return (
        standings(season),
        season_rounds(season),
        season_results(season),
        list(Result.objects.values()),
        set(Entry.objects.values_list("player", "champion")),
        set(Fixture.objects.values_list()),
        list(Summary.objects.values("game", "status", "version", "created_at")),
        list(Table.objects.values()),
    )


def wipe():
    for model in (Result, Entry, Fixture, Summary, Table):
        model.objects.all().delete()
    ratings._last_run.cache_clear()


def test_a_rebuild_recreates_every_projection_and_queues_nothing():
    office = Office(8, rounds=3, options={"hands": 1}).play_round()
    rounds.open_next_round(office.season, OPERATOR)
    before, events = picture(office), Event.objects.count()
    wipe()
    Job.objects.all().delete()
    assert rebuild() == (5, events)
    assert picture(office) == before
    assert (Event.objects.count(), Job.objects.count()) == (events, 0)


def test_a_rebuild_mends_a_projection_that_was_tampered_with():
    office = Office(4, options={"hands": 1}).play()
    before = picture(office)
    Result.objects.update(status="void")
    rebuild()
    assert picture(office) == before


def something_happens(office, rng, time):
    season, state = office.season, office.state
    player = office.player(rng.choice(NAMES[:7]))
    match = rng.choice([*season.results.values_list("id", flat=True), season.id])
    if state.opened:
        names = rng.choice(office.tables(rng.randint(1, len(state.opened))) or [NAMES[:2]])
    else:
        names = rng.sample(NAMES[:7], rng.randint(2, 5))
    marked = [name + rng.choice([""] * 8 + [":DNF", ":forfeit"]) for name in names]
    text = "".join(name + rng.choice("   =") for name in rng.sample(marked, len(marked)))[:-1]
    past = time.now() - rng.randrange(10**9)
    rng.choice(
        [
            lambda: office.report(text, played_at=past),
            lambda: office.report(text),
            lambda: office.report(text, by=names[0]),
            lambda: results.confirm(season, OPERATOR, match),
            lambda: results.dispute(season, OPERATOR, match, "No"),
            lambda: corrections.correct(season, OPERATOR, match, office.order(text), "Fix"),
            lambda: corrections.correct(season, OPERATOR, match, [], "Date", past),
            lambda: corrections.void(season, OPERATOR, match, "Void"),
            lambda: corrections.adjust(season, OPERATOR, player, Fraction(-7, 3), "Late"),
            lambda: entries.withdraw(season, OPERATOR, player),
            lambda: entries.enter(season, OPERATOR, [player]),
            lambda: entries.sit_out(season, OPERATOR, player, rng.randint(1, 6)),
            lambda: time.advance(days=4) or work(),
        ]
    )()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "chosen",
    [
        {"pairing": "ladder"},
        {"rounds": 5, "table_size": 3, "starts": "now"},
        {"pairing": "swiss", "rounds": 2, "finals": 5, "table_size": 2, "starts": "now"},
    ],
    ids=["ladder", "round robin", "swiss"],
)
def test_after_any_sequence_of_changes_the_live_standings_equal_a_rebuilds(seed, chosen, time):
    office, rng = Office(7, game="results-only", **chosen), Random(seed)
    work()
    for _ in range(50):
        with suppress(Refusal):
            something_happens(office, rng, time)
        standings(office.season)
    live = picture(office)
    assert office.season.results.exists()
    wipe()
    rebuild()
    assert picture(office) == live
    assert verify_database().events == len(list(season_history(office.season)))
