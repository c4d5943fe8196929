"""What becomes of a member's seats when they are made a viewer, or removed."""

from collections.abc import Callable

from django.db import transaction

from league.errors import Refusal
from league.log.envelope import Actor
from league.members.accounts import remove_member
from league.members.leagues import require_another_organiser, set_role
from league.members.models import Account, League, Player, Role
from league.seasons.domain.commands import Withdraw
from league.seasons.domain.state import SeasonState
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.service import execute
from league.words import listed


def seasons_played(league: League, account: Account) -> list[Season]:
    """The seasons that still expect the member to play, as an entrant or a substitute."""
    player = league.players.filter(account=account).first()
    return _seasons_where(_expects, player) if player else []


def change_role(
    actor: Actor, league: League, account: Account, role: Role | None, *, withdraw: bool = False
) -> list[str]:
    """Change a member's role or, with None, remove them. Returns messages about their seats."""
    player, said = league.players.filter(account=account).first(), []
    if player and role in (None, Role.VIEWER):
        with transaction.atomic():
            require_another_organiser(league, account)
        # Do this before the role changes, since an organiser may be giving up their own.
        said = _stop_playing(actor, player, withdraw)
    if role is None:
        remove_member(league, account)
    else:
        set_role(league, account, role)
    return said


def _stop_playing(actor: Actor, player: Player, withdraw: bool) -> list[str]:
    """Take the player off every waiting list and, with `withdraw`, out of their seasons."""
    seated = _seasons_where(_expects, player)
    left = _seasons_where(_awaits_a_place, player) + (seated if withdraw else [])
    said = [each for season in left for each in _withdraw(actor, season, player)]
    if seated and not withdraw:
        where = listed([season.name for season in seated])
        said.append(f"{player.name} is still expected in {where}, but cannot play there.")
    return said


def _seasons_where(holds: Callable[[SeasonState, str], bool], player: Player) -> list[Season]:
    unclosed = player.league.seasons.exclude(summary__status="closed")
    return [season for season in unclosed if holds(load(season.id), str(player.id))]


def _awaits_a_place(state: SeasonState, player: str) -> bool:
    return player in state.waiting


def _expects(state: SeasonState, player: str) -> bool:
    if player in state.field:
        return True
    fixtures = [*state.unsettled(), *(f for n in state.rounds_to_come for f in state.fixtures(n))]
    return any(player in state.expected_at(fixture) for fixture in fixtures)


def _withdraw(actor: Actor, season: Season, player: Player) -> list[str]:
    state = load(season.id)
    if str(player.id) not in (*state.field, *state.waiting):
        return [f"{season}: {player.name} is still expected at a table. Find a substitute."]
    try:
        receipt = execute(season, actor, Withdraw(str(player.id)))
    except Refusal as refusal:
        return [f"{season}: {player.name} was not withdrawn. {refusal}"]
    return [f"{season}: {said}" for said in (receipt.decision.text, *receipt.warnings)]
