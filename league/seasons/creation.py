"""Creating a season, and changing its settings."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from django.db import IntegrityError, transaction

from league.errors import NotFound, Refusal
from league.log import store
from league.log.envelope import Actor, NewEvent
from league.members.leagues import clean_slug, title_of
from league.members.models import League, Player
from league.members.players import names_in, save_players
from league.seasons import events as e
from league.seasons.entries import check_entrants
from league.seasons.evolution import begin, fold, load
from league.seasons.fixtures import RoundRow, round_rows
from league.seasons.models import Season
from league.seasons.planning import plan, reseat
from league.seasons.settings import FIXED_ONCE_OPEN, SEATING, Settings, changed_settings
from league.seasons.state import SeasonState
from league.seasons.times import parse_moment
from league.seasons.writing import locked, require_unclosed, write
from league.sheets import clean_name, near_misses


class Draft(NamedTuple):
    """A season that has been checked and planned, but not stored: a preview of the real thing."""

    season: Season
    state: SeasonState
    players: Sequence[Player]
    events: Sequence[e.ScheduleEvent]

    def rounds(self) -> list[RoundRow]:
        names = names_in(self.season.league_id) | {str(p.id): p.name for p in self.players}
        return round_rows(self.state, names, {})


def find_season(slug: str) -> Season:
    season = Season.objects.select_related("league").filter(slug=clean_slug(slug, "season")).first()
    if season is None:
        near = near_misses(slug, Season.objects.values_list("slug", flat=True))
        raise NotFound(
            f"There is no season {slug!r}." + (f" Did you mean {near[0]}?" if near else "")
        )
    return season


def draft_season(
    league: League,
    slug: str,
    settings: Settings,
    players: Sequence[Player] = (),
    *,
    name: str = "",
    starts_at: int | None = None,
) -> Draft:
    if Season.objects.filter(slug__iexact=clean_slug(slug, "season")).exists():
        raise Refusal(f"There is already a season {slug!r}.")
    season = Season(league=league, slug=slug, name=clean_name(name or title_of(slug)))
    created = e.SeasonCreated(str(league.id), settings)
    events: list[e.ScheduleEvent] = [created]
    if players:
        check_entrants(settings, players)
        if len(players) < 2 and settings.pairing != "ladder":
            raise Refusal("Too few players: a season needs at least 2, and the roster has 1.")
        events.append(e.PlayersEntered(tuple(str(player.id) for player in players)))
    if starts_at is not None:
        events += _scheduled(settings, starts_at)
    empty = begin(season.id, created)
    events += plan(fold(empty, events), players)
    return Draft(season, fold(empty, events), players, events)


def create_season(draft: Draft, actor: Actor) -> Season:
    """Store a draft, with its league and players if they are new."""
    season = draft.season
    try:
        with transaction.atomic():
            season.league.save()
            season.save()
            save_players(draft.players)
            store.append(season.id, 0, [NewEvent(event, actor) for event in draft.events])
    except IntegrityError:
        raise Refusal("Somebody has just made a season or league of that name.") from None
    return season


def draft_next_season(
    season: Season, slug: str, *, name: str = "", starts_at: int | None = None
) -> Draft:
    """The same settings and the players who stayed, in a new order of seating."""
    state = load(season.id)
    settings = msgspec.structs.replace(state.settings, seed=(state.settings.seed + 1) % 2**53)
    players = {str(player.id): player for player in season.league.players.filter(erased=False)}
    staying = [players[player] for player in state.field if player in players]
    return draft_season(season.league, slug, settings, staying, name=name, starts_at=starts_at)


def change_settings(
    season: Season, actor: Actor, changes: Mapping[str, Any], starts: str | None = None
) -> None:
    """Change some settings and, with `starts`, set or move the start of round 1."""

    def decide(state: SeasonState) -> list[e.ScheduleEvent]:
        require_unclosed(state)
        old, new = state.settings, changed_settings(state.settings, changes)
        for name in FIXED_ONCE_OPEN:
            if state.opened and getattr(old, name) != getattr(new, name):
                raise Refusal(f"The setting {name} cannot change once a round has opened.")
        if (old.pairing == "ladder") != (new.pairing == "ladder"):
            raise Refusal("A ladder and a season with fixtures cannot become one another.")
        if (
            old.finals != new.finals
            and state.opened
            and state.round(len(state.opened)).stage != "league"
        ):
            raise Refusal("The finals have begun, so their size cannot change.")
        check_entrants(new, list(season.league.players.filter(entries__season=season)))
        events: list[e.ScheduleEvent] = [] if new == old else [e.SettingsChanged(new)]
        if starts and state.opened:
            raise Refusal(f"{season} has already started. Postpone a round instead.")
        return events + (_scheduled(new, parse_moment(starts, new.zone)) if starts else [])

    current = load(season.id).settings
    wanted = changed_settings(current, changes)
    if any(getattr(wanted, name) != getattr(current, name) for name in SEATING):
        reseat(season, actor, decide)
    else:
        with locked(season) as state:
            write(season, actor, *decide(state))


def _scheduled(settings: Settings, starts_at: int) -> list[e.ScheduleEvent]:
    if settings.pairing == "ladder":
        raise Refusal("An open ladder has no rounds, so it has no start time.")
    return [e.SeasonScheduled(starts_at)]
