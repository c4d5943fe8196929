"""Who plays: entering, withdrawing, absences, substitutes, and the organiser's say in seating."""

from collections.abc import Callable, Sequence

from games.errors import GameError
from league.errors import Refusal
from league.log import store
from league.log.envelope import Actor
from league.members.models import League, Player
from league.members.players import save_players
from league.seasons import events as e
from league.seasons.evolution import evolve, fold, load
from league.seasons.models import Result, Season
from league.seasons.online import align_tables
from league.seasons.planning import reseat
from league.seasons.settings import Settings
from league.seasons.state import SeasonState
from league.seasons.writing import locked, require_unclosed, write
from league.sheets import near_misses


def check_entrants(settings: Settings, players: Sequence[Player]) -> None:
    for player in players:
        if player.bot and settings.play == "in-person":
            raise Refusal(f"{player.name} is a bot, and bots cannot play in person.")
        if player.bot:
            try:
                settings.rules.bot(player.bot)
            except GameError as error:
                raise Refusal(f"{player.name}: {error}") from None


def lookalikes(league: League, players: Sequence[Player]) -> list[str]:
    """Before `players` are saved: the new names that may be slips for those of people left out."""
    listed = {player.id for player in players}
    known = Player.objects.filter(league_id=league.id, merged_into=None, erased=False)
    others = [name for who, name in known.values_list("id", "name") if who not in listed]
    return [
        f"{player.name} is a new player. If that is {' or '.join(near)}, merge the two."
        for player in players
        if others and player._state.adding and (near := near_misses(player.name, others))
    ]


def enter(season: Season, actor: Actor, players: Sequence[Player]) -> None:
    """Enter players, early or late, or take back some who withdrew. New players are saved."""

    def decide(state: SeasonState) -> list[e.ScheduleEvent]:
        require_unclosed(state)
        check_entrants(state.settings, players)
        field = set(state.field)
        new = tuple(dict.fromkeys(str(each.id) for each in players if str(each.id) not in field))
        if not new:
            who = players[0].name if len(players) == 1 else "Everybody listed"
            raise Refusal(f"{who} is already in {season}.")
        return [e.PlayersEntered(new)]

    reseat(season, actor, decide, players)


def withdraw(season: Season, actor: Actor, player: Player) -> None:
    """The player's results stay as they are; a stand-in finishes any table that they are at."""
    reseat(season, actor, lambda state: [e.PlayerWithdrew(_playing(state, player))])
    align_tables(season)


def sit_out(season: Season, actor: Actor, player: Player, number: int) -> None:
    """A notified absence, which is no forfeit."""

    def decide(state: SeasonState) -> list[e.ScheduleEvent]:
        who = _yet_to_play(state, player, number)
        if state.excused(number, who):
            raise Refusal(f"{player.name} is already sitting round {number} out.")
        return [e.AbsenceNoted(who, number)]

    _change_round(season, actor, number, decide)


def send_substitute(
    season: Season, actor: Actor, player: Player, number: int, substitute: Player
) -> None:
    """The points go to the player, and the rating to the substitute."""

    def decide(state: SeasonState) -> list[e.ScheduleEvent]:
        who, other = _yet_to_play(state, player, number), str(substitute.id)
        check_entrants(state.settings, [substitute])
        busy = [each for table in state.round(number).tables for each in table]
        busy += [sub for (n, _), sub in state.away.items() if n == number and sub]
        if other in state.field or other in busy:
            raise Refusal(f"{substitute.name} is playing already, so cannot be a substitute.")
        if _has_seen_other_cards(state, number, who, other):
            raise Refusal(f"{substitute.name} was sent for somebody else at that table.")
        return [e.SubstituteSent(who, number, other)]

    _change_round(season, actor, number, decide, [substitute])


def cancel_absence(season: Season, actor: Actor, player: Player, number: int) -> None:
    def decide(state: SeasonState) -> list[e.ScheduleEvent]:
        who = _playing(state, player)
        if (number, who) not in state.away:
            raise Refusal(f"{player.name} has not said that they will miss round {number}.")
        if state.is_open(number):
            raise Refusal(f"Round {number} has opened without {player.name}.")
        return [e.AbsenceCancelled(who, number)]

    _change_round(season, actor, number, decide)


def keep_apart(
    season: Season, actor: Actor, one: Player, other: Player, apart: bool = True
) -> None:
    def decide(state: SeasonState) -> list[e.ScheduleEvent]:
        pair = _pair(state, one, other)
        if (frozenset(pair) in state.apart) == apart:
            being = "already" if apart else "not"
            raise Refusal(f"{one.name} and {other.name} are {being} kept apart.")
        return [e.PairKeptApart(pair) if apart else e.PairReunited(pair)]

    reseat(season, actor, decide, strict=apart)


def swap(season: Season, actor: Actor, number: int, one: Player, other: Player) -> None:
    """Exchange two players' seats in one round. Re-seating may undo it."""
    with locked(season) as state:
        pair, seating = _pair(state, one, other), state.round(number)
        if state.is_open(number):
            raise Refusal(f"Round {number} has opened, so its tables cannot change.")
        for player in (one, other):
            if not any(str(player.id) in table for table in (*seating.tables, seating.byes)):
                raise Refusal(f"{player.name} has no seat in round {number}.")
        event = e.PlayersSwapped(number, pair)
        if evolve(state, event).unparted(number) - state.unparted(number):
            raise Refusal("That would seat together two players who are kept apart.")
        write(season, actor, event)


def plan_again(season: Season, actor: Actor) -> None:
    """Re-seat the rounds that have not opened, after a change of sites or a correction."""
    require_unclosed(load(season.id))
    reseat(season, actor, lambda state: [])


def _change_round(
    season: Season,
    actor: Actor,
    number: int,
    decide: Callable[[SeasonState], Sequence[e.ScheduleEvent]],
    players: Sequence[Player] = (),
) -> None:
    """Re-seat only if the change alters who needs a seat, so that the organiser's swaps last."""
    before = load(season.id)
    after = fold(before, decide(before))
    if all(before.excused(number, who) == after.excused(number, who) for who in before.entrants):
        with locked(season) as state:
            save_players(players)
            write(season, actor, *decide(state))
    else:
        reseat(season, actor, decide, players)
    align_tables(season)


def _has_seen_other_cards(state: SeasonState, number: int, player: str, substitute: str) -> bool:
    """One who was sent and then replaced is no longer in the state, so the log is asked."""
    if not state.is_open(number) or state.settings.play == "in-person":
        return False
    table = next(slot.players for slot in state.slots(number) if player in slot.players)
    logged = store.read(state.id, types=[e.SubstituteSent.type_name()])
    return any(
        (sent.round, state.known_as(sent.substitute)) == (number, substitute)
        and state.known_as(sent.player) in set(table) - {player}
        for envelope in logged
        if isinstance(sent := envelope.open(e.SCHEDULE), e.SubstituteSent)
    )


def _playing(state: SeasonState, player: Player) -> str:
    require_unclosed(state)
    who = str(player.id)
    if who not in state.field:
        being = "has withdrawn from" if who in state.withdrawn else "is not in"
        raise Refusal(f"{player.name} {being} the season.")
    return who


def _pair(state: SeasonState, one: Player, other: Player) -> tuple[str, str]:
    if one.id == other.id:
        raise Refusal("Name two different players.")
    return _playing(state, one), _playing(state, other)


def _yet_to_play(state: SeasonState, player: Player, number: int) -> str:
    who = _playing(state, player)
    slots = [slot for slot in state.slots(number) if who in slot.players]
    if state.is_open(number) and not slots:
        raise Refusal(f"Round {number} has opened without {player.name}.")
    if slots and Result.objects.filter(id=slots[0].id).exists():
        raise Refusal(f"{player.name}'s table in round {number} already has a result.")
    return who
