"""The demo league: a season of each game, one with divisions and a cup, all played by bots."""

from collections.abc import Mapping
from typing import NamedTuple

from games.registry import current_games
from league.errors import Refusal
from league.log.envelope import SYSTEM
from league.members.leagues import league_or_new
from league.members.models import League, Player
from league.seasons.creation import from_choices, new_season
from league.seasons.domain.commands import Close
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.service import execute
from league.sheets import RosterRow

DEMO = "demo"

_STAFF = (
    "Abacus from Accounts",
    "Binder from Legal",
    "Clipboard from Facilities",
    "Dongle from IT",
    "Easel from Marketing",
    "Flipchart from Strategy",
    "Gantt from Projects",
    "Headset from Support",
    "Inbox from Reception",
    "Jargon from Comms",
    "Kettle from the Kitchen",
    "Lanyard from Security",
    "Memo from HR",
    "Notepad from Research",
    "Overhead from Finance",
    "Pipeline from Sales",
)


class _Plan(NamedTuple):
    slug: str
    name: str
    settings: Mapping[str, object]


def unfinished_demo_seasons() -> list[Season]:
    """Makes whichever of the demo's seasons are missing, and returns those that are not closed."""
    league, plans = league_or_new(DEMO), _plans()
    if reason := _reason_to_keep_out(league, plans):
        raise Refusal(
            f"{reason}, so the demo leaves this data alone. To see the demo, set "
            "CORNER_OFFICE_HOME to a new folder, and leave DATABASE_URL and REDIS_URL unset."
        )
    if league._state.adding:
        league.name, league.public = "Demo league", True
    seasons = [
        Season.objects.filter(slug=plan.slug).first() or _create(league, plan) for plan in plans
    ]
    return [season for season in seasons if not load(season.id).closed]


def crown(season: Season) -> None:
    """Closes a season that has been played out, unless another run of the demo just has."""
    try:
        execute(season, SYSTEM, Close())
    except Refusal:
        if not load(season.id).closed:
            raise


def _plans() -> list[_Plan]:
    """The demo's seasons, in order of play. Those named after games keep 0.1.0's short names."""
    first, *others = current_games().values()
    return [
        _Plan(f"{DEMO}-cup", "Office cup", {"game": first.name, "pairing": "knockout"}),
        _Plan(f"{DEMO}-divisions", "Two divisions", {"game": first.name, "divisions": 2}),
        _Plan(DEMO, first.title, {"game": first.name}),
        *(_Plan(f"{DEMO}-{game.name}", game.title, {"game": game.name}) for game in others),
    ]


def _reason_to_keep_out(league: League, plans: list[_Plan]) -> str | None:
    if not league._state.adding:
        if league.players.filter(bot="").exists():
            return f"The league {DEMO!r} has people in it"
        if not league.players.filter(name__in=_STAFF).exists():
            return f"The league {DEMO!r} was not made by the demo"
    # The demo's server would run other leagues' deadlines too, at an address that their players
    # cannot reach.
    if joined := Player.objects.exclude(league_id=league.id).exclude(account=None).first():
        return f"People have joined the league {joined.league.slug!r}"
    elsewhere = Season.objects.exclude(league_id=league.id)
    for plan in plans:
        if taken := elsewhere.filter(slug__iexact=plan.slug).first():
            return f"The league {taken.league.slug!r} has a season {taken.slug!r}"
    return None


def _create(league: League, plan: _Plan) -> Season:
    roster = [
        RosterRow(name, "", "", "", "random" if row % 4 == 0 else "steady", row)
        for row, name in enumerate(_STAFF, start=1)
    ]
    season = new_season(league, plan.slug, plan.name)
    execute(season, SYSTEM, from_choices(league, plan.settings, roster, "now"))
    return season
