"""Results of matches played in person: reporting, confirming and disputing."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from league import clock
from league.errors import NotFound, Refusal
from league.log.envelope import SYSTEM, Actor
from league.members.models import Player
from league.members.notes import write_reason
from league.members.players import names_in
from league.seasons import events as e
from league.seasons import lineups
from league.seasons.entries import check_entrants
from league.seasons.lineups import Lineup, Names
from league.seasons.matches import people_in
from league.seasons.models import Result, Season
from league.seasons.online import align_tables
from league.seasons.state import SeasonState, Slot
from league.seasons.times import later
from league.seasons.writing import locked, require_unclosed, write


def report(
    season: Season,
    actor: Actor,
    placings: Sequence[e.Placing],
    *,
    by: Player | None = None,
    table: UUID | None = None,
    played_at: int | None = None,
) -> Result:
    """Report a finishing order. The organiser's word counts at once; a player's waits.

    Without `table`, it is the oldest open table of these players, or a new match on a ladder.
    With it, a result that is still waiting can be reported again.
    """
    with locked(season) as state:
        require_in_person(state)
        names, now = names_in(season.league_id), clock.now()
        played_at = now if played_at is None else lineups.check_played_at(state, played_at)
        if state.settings.pairing == "ladder":
            match, number, final = table or uuid4(), None, lineups.tidy(placings, names)
            if table:
                _require_replaceable(state, find_result(season, table), by)
            _join_ladder(season, actor, state, [each.player for each in final])
        else:
            slot = _reportable_slot(state, table, [each.player for each in placings], names, by)
            match, number = slot.id, slot.round
            final = Lineup.of(state, slot).complete(placings, names)
        if by is None:
            write(season, actor, e.ResultRecorded(str(match), number, played_at, final))
        else:
            _require_party(state, final, by)
            due = later(now, state.settings.confirm_after, state.settings.zone)
            reported = e.ResultReported(str(match), number, played_at, final, str(by.id), due)
            write(season, actor, reported)
    align_tables(season)
    return find_result(season, match)


def confirm(season: Season, actor: Actor, match: UUID, by: Player | None = None) -> None:
    """A second player agrees, or the organiser does, who may also overrule a dispute."""
    with locked(season) as state:
        result = _pending(season, match)
        if by is not None:
            _require_party(state, result.placings, by)
            if state.known_as(str(result.reporter)) == str(by.id):
                raise Refusal(f"{by.name} reported this result, so somebody else must confirm it.")
            if result.status == Result.Status.DISPUTED:
                raise Refusal("The result is disputed. Report it again, or ask the organiser.")
        write(season, actor, e.ResultConfirmed(str(match), str(by.id) if by else None))
    align_tables(season)


def dispute(
    season: Season, actor: Actor, match: UUID, reason: str, by: Player | None = None
) -> None:
    """Keep a reported result from counting until it is reported again or the organiser rules."""
    with locked(season) as state:
        result = _pending(season, match)
        if result.status == Result.Status.DISPUTED:
            raise Refusal("The result is already disputed.")
        if by is not None:
            _require_party(state, result.placings, by)
        note = write_reason(season.league, reason)
        write(season, actor, e.ResultDisputed(str(match), str(by.id) if by else None, note))


def confirm_undisputed(season: Season, now: int) -> None:
    due = season.results.filter(confirms_at__lte=now)
    if due.exists():
        with locked(season):
            write(season, SYSTEM, *(e.ResultConfirmed(str(each.id), None) for each in due.all()))


def find_result(season: Season, match: UUID) -> Result:
    result = season.results.filter(id=match).first()
    if result is None:
        raise NotFound(f"{season} has no result for {match}.")
    return result


def require_in_person(state: SeasonState) -> None:
    require_unclosed(state)
    if state.settings.play == "online":
        raise Refusal("This season is played online, so its results come from its tables.")


def _pending(season: Season, match: UUID) -> Result:
    result = find_result(season, match)
    if result.status not in Result.PENDING:
        raise Refusal(f"The result is already {result.status}. The organiser can correct it.")
    return result


def _require_party(state: SeasonState, placings: Sequence[e.Placing], player: Player) -> None:
    if str(player.id) not in people_in(state, placings):
        raise Refusal(f"{player.name} did not play in this match.")


def _join_ladder(season: Season, actor: Actor, state: SeasonState, players: Sequence[str]) -> None:
    """A ladder is open: any player of the league is entered by playing."""
    field = set(state.field)
    new = [player for player in players if player not in field]
    known = list(season.league.players.filter(id__in=new, merged_into=None))
    if len(known) < len(new):
        raise Refusal(f"Only players of {season.league} can be on its ladder.")
    check_entrants(state.settings, known)
    if new:
        write(season, actor, e.PlayersEntered(tuple(new)))


def _reportable_slot(
    state: SeasonState, table: UUID | None, players: Sequence[str], names: Names, by: Player | None
) -> Slot:
    slot = lineups.slot_by_id(state, table) if table else _slot_of(state, players, names)
    if not state.is_open(slot.round):
        raise Refusal(f"Round {slot.round} has not opened.")
    if earlier := Result.objects.filter(id=slot.id).first():
        _require_replaceable(state, earlier, by)
    return slot


def _require_replaceable(state: SeasonState, earlier: Result, by: Player | None) -> None:
    if earlier.status in Result.SETTLED:
        raise Refusal("This table already has a result. The organiser can correct it.")
    if by and earlier.round is None:
        _require_party(state, earlier.placings, by)
    if by and earlier.status == Result.Status.REPORTED and earlier.reporter != by.id:
        raise Refusal("This table's result has been reported. Confirm it or dispute it.")


def _slot_of(state: SeasonState, players: Sequence[str], names: Names) -> Slot:
    """The table that fits or, failing that, one that holds them all, to say who is missing."""
    tables = [(slot, Lineup.of(state, slot)) for slot in lineups.unsettled_slots(state)]
    holding = [(slot, lineup) for slot, lineup in tables if all(map(lineup.entrant, players))]
    if not state.opened:
        raise Refusal("No round has opened, so no table can have a result. Start the season.")
    if not holding:
        who = ", ".join(names[player] for player in players)
        raise Refusal(f"No open table is waiting for a result between {who}.")
    return next((slot for slot, lineup in holding if lineup.fits(players)), holding[0][0])
