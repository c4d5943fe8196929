"""What an organiser does to a season while it runs."""

from typing import assert_never
from uuid import UUID

from api.calls import Call
from api.reading import Name, Number, Reason, Slug, Tagged, When
from api.routes.results import Points, exact
from api.routes.seasons import SeasonDetail, describe, moment
from api.routing import route
from league.errors import Refusal
from league.log.envelope import Actor
from league.members.players import Directory
from league.seasons import autoplay, closing, corrections, entries, online, rounds
from league.seasons.evolution import load
from league.seasons.models import Season
from league.seasons.times import parse_moment


class Start(Tagged, frozen=True, tag="start"):
    """Open round 1 now."""


class OpenRound(Tagged, frozen=True, tag="open_round"):
    """Open the next round now, ahead of its time."""


class Postpone(Tagged, frozen=True, tag="postpone"):
    """Move a round's start or, once it is open, its deadline; or one table's deadline."""

    round: Number
    until: When
    table: Number | None = None


class Pause(Tagged, frozen=True, tag="pause"):
    """No round opens and no deadline passes until the season resumes."""


class Resume(Tagged, frozen=True, tag="resume"):
    """Carry on after a pause."""


class Reseat(Tagged, frozen=True, tag="reseat"):
    """Plan again the rounds that have not opened."""


class Swap(Tagged, frozen=True, tag="swap"):
    """Exchange two players' seats in a round that has not opened."""

    round: Number
    one: Name
    other: Name


class KeepApart(Tagged, frozen=True, tag="keep_apart"):
    """Never seat two players together before the finals; `apart: false` undoes it."""

    one: Name
    other: Name
    apart: bool = True


class Adjust(Tagged, frozen=True, tag="adjust"):
    """Give a player a bonus or, with negative points, a penalty."""

    player: Name
    points: Points
    reason: Reason
    counts_from: When | None = None


class StandIns(Tagged, frozen=True, tag="stand_ins"):
    """Have stand-ins finish every live table, or just one. The results count."""

    table: UUID | None = None


class PlayOff(Tagged, frozen=True, tag="play_off"):
    """Open one more table, for the players who are level at the top."""


class Close(Tagged, frozen=True, tag="close"):
    """Name the champions. `early` drops whatever is unplayed."""

    early: bool = False


AnyAction = (
    Start
    | OpenRound
    | Postpone
    | Pause
    | Resume
    | Reseat
    | Swap
    | KeepApart
    | Adjust
    | StandIns
    | PlayOff
    | Close
)


def act_on_season(call: Call, slug: Slug, body: AnyAction) -> SeasonDetail:
    """Start, pause, postpone, re-seat, penalise or close, as `type` says. For organisers."""
    season = call.organised_season(slug)
    _perform(season, call.actor, body)
    return describe(call, season)


def _perform(season: Season, actor: Actor, action: AnyAction) -> None:
    find = Directory(season.league).find
    match action:
        case Start():
            rounds.start(season, actor)
        case OpenRound():
            rounds.open_next_round(season, actor)
        case Postpone(number, until, table):
            zone = load(season.id).settings.zone
            rounds.postpone(season, actor, number, parse_moment(until, zone), table)
        case Pause():
            rounds.pause(season, actor)
        case Resume():
            rounds.resume(season, actor)
        case Reseat():
            entries.plan_again(season, actor)
        case Swap(number, one, other):
            entries.swap(season, actor, number, find(one), find(other))
        case KeepApart(one, other, apart):
            entries.keep_apart(season, actor, find(one), find(other), apart)
        case Adjust(player, points, reason, counts_from):
            since = moment(season, counts_from)
            corrections.adjust(season, actor, find(player), exact(points), reason, since)
        case StandIns(table=None):
            autoplay.hand_to_stand_ins(season, actor)
        case StandIns(table=table_id):
            live = [slot for slot in online.live_slots(load(season.id)) if slot.id == table_id]
            if not live:
                raise Refusal(f"{season} has no table {table_id} in play.")
            online.seat_stand_ins(live[0])
        case PlayOff():
            closing.call_play_off(season, actor)
        case Close(early):
            closing.close(season, actor, early=early)
        case _:
            assert_never(action)


urlpatterns = [route("seasons/<slug:slug>/actions/", "actions", post=act_on_season)]
