"""What one season hands on to the next: its settings, its players and their divisions."""

from collections.abc import Iterator
from datetime import timedelta

import msgspec
from msgspec.structs import replace

from league.instants import DAY
from league.seasons.domain import commands as c
from league.seasons.domain.choices import new_settings, require_game
from league.seasons.domain.divisions import finishers
from league.seasons.domain.facts import Facts
from league.seasons.domain.standing import ranking
from league.seasons.domain.state import Fixture, SeasonState
from league.typed.moments import iso, later, parse_interval


def following(state: SeasonState, facts: Facts, starts_at: int | None) -> c.CreateSeason:
    """The command that creates the next season.

    It has the newest rules, a new seed, and the players who stayed, in the same teams.
    """
    old, people = state.settings, facts.people
    require_game(msgspec.structs.replace(old, rules_version=None))
    changes = {"seed": (old.seed + 1) % 2**53, "rules_version": None, "sign_up_until": None}
    if state.pairing_rules == 1:
        # Release 0.1.0 always planned the fewest rounds, so that was not the organiser's choice.
        changes["fewest_rounds"] = False
    # If this season has been followed already, a second successor does not repeat.
    changes["repeat"] = repeats = old.repeat and not state.next_season
    able = {who for who, person in people.items() if person.is_current} - facts.barred
    # A side is carried over only if all its players can be.
    staying = [who for who in state.field if able.issuperset(state.playing_side(who))]
    return c.CreateSeason(
        state.league,
        new_settings(msgspec.structs.asdict(old) | changes, has_roster=True),
        [people[who] for who in staying],
        starts_at,
        teams={who: facts.teams[state.teams[who]] for who in staying if who in state.teams},
        earned=finishers(state, ranking(state)) if state.divisions else (),
        waiting=[who for who in state.waiting if who in able],
        follows=state.id if repeats else None,
    )


def repeating(state: SeasonState, facts: Facts, now: int) -> c.CreateSeason:
    """The command that creates the next season of one that repeats.

    It starts on the same day and hour, after at least one interval of sign-up. Whoever forfeited
    every match is taken to have left, and has to sign up again.
    """
    assert state.calendar
    every, zone = state.settings.every, state.settings.zone
    skip = state.calendar.intervals_to_skip(1, later(now, every, zone) - 1, every, zone)
    starts_at = later(state.calendar.first, every, zone, state.calendar.skipped + skip)
    command = following(state, facts, starts_at)
    gone = {r.player for r in ranking(state) if r.lines and all(line.forfeit for line in r.lines)}
    people = [each for each in command.people if each.id not in gone]
    teams = {who: team for who, team in command.teams.items() if who not in gone}
    settings = command.settings
    if not settings.has_fixed_sides:
        # Close sign-up a day early if rounds are long, so that people see their fixtures in time.
        notice = DAY if parse_interval(every) > timedelta(days=2) else 0
        settings = replace(settings, sign_up_until=iso(starts_at - notice, zone))
    # With `follows`, it is refused if another season has followed this one meanwhile.
    return replace(command, settings=settings, people=people, teams=teams, follows=state.id)


def lapses(state: SeasonState) -> Iterator[tuple[Fixture, int]]:
    """When each table that holds up a repeating season is cancelled, if nobody reports it."""
    settings = state.settings
    is_held_up = state.next_round is None or not (
        state.round(state.next_round).seated or state.will_seat_everybody(state.next_round)
    )
    if state.runs_itself and is_held_up and settings.play != "online":
        for fixture in state.unsettled():
            deadline = state.deadline(fixture.round, fixture.number)
            if deadline and fixture.id not in state.results:
                lost = sum(until - since for since, until in state.outages if since >= deadline)
                yield fixture, later(deadline, settings.every, settings.zone) + lost
