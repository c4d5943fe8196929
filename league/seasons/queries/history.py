"""A season's log in plain words: who changed what, when and why."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import assert_never
from uuid import UUID

import msgspec

from games.records import Json
from league import reader
from league.instants import to_instant
from league.log import store
from league.log.envelope import OPERATOR, Actor, Envelope
from league.members.models import Account
from league.members.notes import FEW_IDS, notes_in
from league.members.players import names_in
from league.seasons.domain import events as e
from league.seasons.domain.state import SeasonState
from league.seasons.domain.wording import (
    adjustment_in_words,
    bonus_or_penalty,
    order_in_words,
    teams_in_words,
    tie_in_words,
)
from league.seasons.loading import load
from league.seasons.models import Season
from league.typed.moments import iso, readable
from league.words import counted


class Change(msgspec.Struct, frozen=True):
    version: int
    time: str | None
    who: str
    what: str
    why: str
    match: str | None


def season_history(
    season: Season, *, match: UUID | None = None, versions: range | None = None
) -> Iterator[Change]:
    """Every change, oldest first; or those of one match; or one page of versions."""
    state = load(season.id)
    envelopes: Iterable[Envelope] = store.read(season.id)
    context: list[Envelope] = []
    wanted = None
    if match is not None:
        envelopes = store.mentioning(season.id, [str(match)])
    elif versions is not None:
        envelopes = list(islice(store.read(season.id, max(0, versions.start - 1)), len(versions)))
        context = _context(season, envelopes)
    if isinstance(envelopes, list):
        edited = (state.reasons.get(envelope.version) for envelope in envelopes)
        wanted = {each for envelope in (*context, *envelopes) for each in envelope.ids()}
        wanted |= {each.player for each in state.taken_back}
        wanted |= {reason.note for reason in edited if reason}
    names, notes = names_in(season.league_id, wanted), notes_in(season.league_id, wanted)
    # An imported season stores the names of its old server's accounts as notes.
    accounts = notes | account_names(wanted)
    teller = _Teller(names | notes, state)
    for earlier in context:
        teller.tell(earlier.open(e.CODEC))
    for envelope in envelopes:
        event, actor = envelope.open(e.CODEC), Actor.parse(envelope.actor)
        if by := getattr(event, "by", None):
            who = names[by]
        elif actor.kind == "system":
            who = "Corner Office"
        else:
            who = (
                "The command line"
                if actor == OPERATOR
                else accounts.get(actor.id, "A former member")
            )
        reason = state.reasons.get(envelope.version)
        yield Change(
            version=envelope.version,
            time=iso(envelope.time, state.settings.zone),
            who=who,
            what=teller.tell(event),
            why=notes.get(reason.note if reason else getattr(event, "reason", ""), ""),
            match=getattr(event, "match", None),
        )


def _context(season: Season, page: Sequence[Envelope]) -> list[Envelope]:
    """The earlier events that a page's changes refer back to."""
    events = (envelope.open(e.CODEC) for envelope in page)
    amended = {
        event.match
        for event in events
        if isinstance(event, e.ResultEvent)
        and not isinstance(event, e.ResultRecorded | e.ResultReported)
    }
    settings = store.read(
        season.id, types=[e.SeasonCreated.type_name(), e.SettingsChanged.type_name()]
    )
    related = [*settings, *store.mentioning(season.id, amended)]
    return [envelope for envelope in related if page and envelope.version < page[0].version]


def account_names(only: Collection[str] | None = None) -> dict[str, str]:
    accounts = Account.objects.all()
    if only is not None and len(only) <= FEW_IDS:
        accounts = accounts.filter(id__in=only)
    return {str(each.id): each.get_full_name() or each.username for each in accounts}


class _Teller:
    """Remembers the settings and each result so far, to say what a change replaced."""

    def __init__(self, names: dict[str, str], state: SeasonState) -> None:
        self._names = names
        self._settings = state.settings
        self._taken_back = {each.version: each for each in state.taken_back}
        self._orders: dict[str, str] = {}

    def tell(self, event: e.SeasonEvent) -> str:
        return self._result(event) if isinstance(event, e.ResultEvent) else self._schedule(event)

    def _result(self, event: e.ResultEvent) -> str:
        before = order = self._orders.get(event.match, "no result")
        if isinstance(event, e.ResultRecorded | e.ResultReported | e.ResultCorrected):
            order = order_in_words(event.placings, self._names.__getitem__)
            order = self._orders[event.match] = f"{order} ({self._at(event.played_at)})"
        verb = event.type_name().removeprefix("result_").capitalize()
        was = f", which was {before}" if isinstance(event, e.ResultCorrected) else ""
        return f"{verb}: {order}{was}"

    def _schedule(self, event: e.ScheduleEvent) -> str:
        name, names, at = self._names.__getitem__, self._list, self._at
        match event:
            case e.SeasonCreated(settings=settings):
                self._settings = settings
                return f"Created the season, for {settings.game}"
            case e.SettingsChanged(settings):
                old, self._settings = msgspec.to_builtins(self._settings), settings
                new = msgspec.to_builtins(settings)
                return "Changed " + ", ".join(
                    f"{key.replace('_', '-')} "
                    f"from {self._plain(key, old)} to {self._plain(key, new)}"
                    for key in new
                    if new[key] != old[key]
                )
            case e.SeasonDeleted():
                return "Deleted the season"
            case e.NextSeasonCreated():
                return "Created the next season"
            case e.SignUpOpened():
                return "Opened sign-up"
            case e.SignUpClosed(too_few):
                return "Closed sign-up" + (", with too few players to start" if too_few else "")
            case e.WaitingListJoined(player):
                return f"Put {name(player)} on the waiting list"
            case e.WaitingListLeft(player):
                return f"Took {name(player)} off the waiting list"
            case e.WaitingListMovedUp(players):
                return f"Entered {names(players)} from the waiting list"
            case e.PlayersEntered(players):
                return f"Entered {names(players)}"
            case e.PlayerWithdrew(player):
                return f"Withdrew {name(player)}"
            case e.EntryCancelled(player):
                return f"Cancelled the entry of {name(player)}"
            case e.SeatVacated(number, player):
                return f"Gave up a spare seat of {name(player)} in round {number}"
            case e.PlayersMerged(into=into):
                return f"Merged two records of {name(into)}"
            case e.TeamsSet(teams):
                return teams_in_words(teams, name, name)
            case e.DivisionsEarned(finishers):
                up = [each.player for each in finishers if each.earned < each.division]
                down = [each.player for each in finishers if each.earned > each.division]
                return f"Promoted {names(up)}. Relegated {names(down)}"
            case e.DivisionsChosen(divisions):
                return f"Chose {self._divisions(divisions)}"
            case e.DivisionsSet(divisions):
                return f"Set {self._divisions(divisions)}"
            case e.AbsenceNoted(player, number):
                return f"Noted that {name(player)} sits out round {number}"
            case e.SubstituteSent(player, number, substitute):
                return f"Noted that {name(substitute)} plays round {number} for {name(player)}"
            case e.AbsenceCancelled(player, number):
                return f"Noted that {name(player)} plays round {number} after all"
            case e.PairKeptApart(players):
                return f"Kept apart {names(players)}"
            case e.PairReunited(players):
                return f"Stopped keeping apart {names(players)}"
            case e.RoundsPlanned(first, rounds):
                return f"Planned round {first} onwards: {len(rounds)} to play"
            case e.PlayersSwapped(number, players):
                return f"Swapped {names(players)} in round {number}"
            case e.SeatsCorrected(number, replaced):
                seats = (f"{name(new)} in place of {name(old)}" for old, new in replaced)
                return f"Carried a correction into round {number}: {', '.join(seats)}"
            case e.SeasonScheduled(starts_at):
                return f"Set the start to {at(starts_at)}"
            case e.RoundOpened(number, _, deadline):
                return f"Opened round {number}, until {at(deadline)}"
            case e.RoundPostponed(number, until):
                return f"Postponed round {number} to {at(until)}"
            case e.DeadlineMoved(number, table, until):
                which = f"table {table} of " if table else ""
                return f"Moved the deadline of {which}round {number} to {at(until)}"
            case e.StandInsCalled(rounds):
                return f"Had stand-ins finish round {', '.join(map(str, rounds))}"
            case e.StandInsCalledToTable(number, table):
                return f"Had stand-ins finish table {table} of round {number}"
            case e.QualifierCalled(number, tables):
                return f"Called a play-off as round {number}, for {'; '.join(map(names, tables))}"
            case e.TieLeftToSeeding():
                return tie_in_words(event, name)
            case e.FinalsImported(stage=stage, matches=matches):
                count = counted(len(matches), "imported match", "imported matches")
                return f"Noted {count} as a {stage}"
            case e.SeasonPaused():
                return "Paused the season"
            case e.SeasonResumed():
                return "Resumed the season"
            case e.ServerWasOff(since, until):
                return f"Made up for an outage from {at(since)} to {at(until)}"
            case e.ConfirmationPutOff(until=until):
                return f"Left a report open to dispute until {at(until)}"
            case e.PointsAdjusted(player, points):
                return f"Gave {name(player)} a {bonus_or_penalty(points)}"
            case e.AdjustmentTakenBack(version):
                return f"Took back {adjustment_in_words(self._taken_back[version], name)}"
            case e.ReasonEdited(version):
                return f"Edited the reason for change {version}"
            case e.PlayOutBegan():
                return "Had bots play the season out"
            case e.PlayOutEnded():
                return "Stopped bots playing the season out"
            case e.SeasonClosed(champions):
                return f"Closed the season. Champion: {names(champions)}"
            case e.ChampionsChanged(champions):
                return f"Moved the title to {names(champions)}"
        assert_never(event)

    def _divisions(self, divisions: dict[str, int]) -> str:
        return "; ".join(
            f"division {number} for {self._list([p for p in divisions if divisions[p] == number])}"
            for number in sorted(set(divisions.values()))
        )

    def _plain(self, name: str, settings: Json) -> str:
        if name == "sign_up_until" and settings[name]:
            return self._at(to_instant(datetime.fromisoformat(settings[name])))
        return _plain(settings[name])

    def _list(self, players: Sequence[str]) -> str:
        return ", ".join(self._names[player] for player in players) or "nobody"

    def _at(self, instant: int) -> str:
        return readable(instant, reader.zone(self._settings.zone))


def _plain(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key}={each}" for key, each in value.items()]
    if isinstance(value, list | tuple):
        value = ",".join(value) or None
    return "the default" if value is None else str(value)
