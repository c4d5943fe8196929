"""The week in a league: who moved, what was played, and what comes next.

It goes out on Monday morning, and only after a week in which a match was played.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

import msgspec
from django.db.models import QuerySet

from games.records import Json
from league import clock
from league.instants import to_datetime, to_instant
from league.members.models import League, Player
from league.members.players import names_in
from league.notices.links import link
from league.notices.message import Message
from league.notices.models import Kind, Notice
from league.seasons.domain.state import Result, SeasonState
from league.seasons.domain.titles import round_in_words
from league.seasons.domain.wording import place_rows, side_by_side
from league.seasons.loading import load
from league.seasons.models import Result as ResultRow
from league.seasons.models import Season
from league.seasons.queries.standings import Row, standings
from league.typed.moments import iso, readable
from league.words import counted, listed, ordinal

_MONDAY_AT = time(9)
_MOVERS, _RESULTS = 3, 5
"""The most of each that a recap lists for one season."""


class Mover(msgspec.Struct, frozen=True):
    player: str
    rank: int
    places_gained: int | None
    """Null for somebody whose first match was this week."""
    rating: int
    rating_gained: int

    def __str__(self) -> str:
        gained, rank = self.places_gained, ordinal(self.rank)
        if gained is None:
            moved = f"is new, at {rank}"
        elif gained:
            moved = f"is {'up' if gained > 0 else 'down'} {abs(gained)} to {rank}"
        else:
            moved = f"stays {rank}"
        return f"{self.player} {moved}, rated {self.rating} ({self.rating_gained:+})"


class _Week(NamedTuple):
    """What happened in one season during the week."""

    season: Season
    state: SeasonState
    results: list[Result]
    leaders: list[str]
    movers: list[Mover]


def planned(league: League, now: int, played: Collection[int]) -> list[Notice]:
    """The recaps still to come for matches that were played at these moments.

    A match may be dated a few minutes ahead, and so belong to next week's.
    """
    zone = ZoneInfo(league.timezone)
    today = to_datetime(now, zone).date()
    monday = datetime.combine(today - timedelta(today.weekday()), _MONDAY_AT, zone)
    mondays = (to_instant(monday + timedelta(weeks=count)) for count in (-1, 0, 1))
    return [
        # A recap is known by its date, so changing the league's zone cannot send it twice.
        Notice.of(Kind.RECAP, league.id, due, mark=to_datetime(due, zone).toordinal())
        for since, due in pairwise(mondays)
        if due > now and any(since <= at < due for at in played)
    ]


def if_missed(league: League) -> list[Notice]:
    """This week's recap, for a league that had nowhere to send notices when its results came in."""
    now = clock.now()
    counted = ResultRow.objects.filter(season__league=league, status="counted")
    recent = counted.filter(played_at__gte=_week_before(league, now))
    return planned(league, now, list(recent.values_list("played_at", flat=True)))


def message(notice: Notice, reader: Player | None) -> Message | None:
    league, until = notice.league, notice.due
    since = _week_before(league, until)
    zone = ZoneInfo((reader and reader.details.timezone) or league.timezone)
    seasons = _seasons_played(league, since, until)
    weeks = [week for season in seasons if (week := _week(season, since, until)).results]
    if not weeks:
        return None
    names = names_in(league.id)
    upcoming = list(_what_is_next(league, zone))
    # Chat cuts a long message short, so the results come last.
    lines = [line for week in weeks for line in (*_news(week), "")]
    lines += ["Next", *upcoming, ""] if upcoming else []
    for week in weeks:
        lines.append(f"The latest results in {week.season}")
        for result in week.results[-_RESULTS:]:
            rows = side_by_side(place_rows(result.placings, names.__getitem__))
            lines.append(", ".join(map(str, rows)))
        lines.append("")
    data: Json = {
        "league": league.slug,
        "since": iso(since, zone),
        "until": iso(until, zone),
        "seasons": [_for_programs(week) for week in weeks],
        "next": upcoming,
    }
    audience = list(dict.fromkeys(who for week in weeks for who in week.state.field))
    page = link("league", league.slug)
    return Message(f"{league}: the week in review", lines[:-1], page, data, audience)


def _week_before(league: League, instant: int) -> int:
    return to_instant(to_datetime(instant, ZoneInfo(league.timezone)) - timedelta(weeks=1))


def _seasons_played(league: League, since: int, until: int) -> QuerySet[Season]:
    played = ResultRow.objects.filter(played_at__gte=since, played_at__lt=until, status="counted")
    return league.seasons.filter(id__in=played.values("season")).order_by("name")


def _week(season: Season, since: int, until: int) -> _Week:
    state = load(season.id)
    results = [r for r in state.counted(until - 1) if r.played_at >= since and not r.is_bye]
    before = {row.player_id: row for row in standings(season, since - 1)}
    after = standings(season, until - 1)
    # In a cup, a rank says only how far somebody got.
    ranked = [] if state.settings.is_cup else [row for row in after if row.played]
    leaders = [row.player for row in ranked if row.rank == 1 and row.division in (None, 1)]
    movers = [
        _mover(before[row.player_id], row)
        for row in ranked
        if row.played > before[row.player_id].played
    ]
    movers.sort(key=lambda each: (-(each.places_gained or 0), -each.rating_gained, each.rank))
    risen = [each for each in movers if (each.places_gained or 0) > 0 or each.rating_gained > 0]
    return _Week(season, state, results, leaders, risen[:_MOVERS])


def _mover(before: Row, after: Row) -> Mover:
    gained = before.rank - after.rank if before.played else None
    return Mover(after.player, after.rank, gained, after.rating, after.rating - before.rating)


def _news(week: _Week) -> Sequence[str]:
    top = f" On top: {listed(week.leaders)}." if 0 < len(week.leaders) <= _MOVERS else ""
    heading = f"{week.season}: {counted(len(week.results), 'match', 'matches')}.{top}"
    return [heading, *map(str, week.movers)]


def _for_programs(week: _Week) -> Json:
    return {
        "season": week.season.slug,
        "results": [result.id for result in week.results],
        "leaders": week.leaders,
        "movers": msgspec.to_builtins(week.movers),
    }


def _what_is_next(league: League, zone: ZoneInfo) -> Iterator[str]:
    now = clock.now()
    for season in league.seasons.exclude(summary__status__in=("closed", "paused")).order_by("name"):
        state = load(season.id)
        if state.takes_sign_ups(now):
            closes = state.sign_up_closes
            yield f"{season}: sign up{f' by {readable(closes, zone)}' if closes else ' now'}."
        elif state.settings.offers_pick_up_games:
            yield f"{season}: open a table at any time."
        elif not state.settings.has_rounds:
            if state.settings.play != "online":
                yield f"{season}: report a match at any time."
        elif state.next_round and (start := state.next_start) and start > now:
            name = round_in_words(state, state.next_round)
            yield f"{season}: {name} opens on {readable(start, zone)}."
        elif waiting := state.unsettled():
            last = waiting[-1].round
            due = state.deadline(last)
            assert due is not None
            yield f"{season}: {round_in_words(state, last)} is due by {readable(due, zone)}."
