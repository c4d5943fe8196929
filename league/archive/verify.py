"""Checks chains, deals, moves and champions, and in a database the projections too."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple
from uuid import UUID

from games.absent import why_absent
from games.protocol import Outcome
from games.records import UnreadableRecord
from league.archive.rebuild import Progress
from league.errors import Refusal
from league.log import store
from league.log.chain import BadEvent, checked
from league.log.envelope import Envelope
from league.members.models import League
from league.seasons import rating_runs
from league.seasons.domain import events as season_events
from league.seasons.domain.evolve import evolve
from league.seasons.domain.sides import outcome_by_sides
from league.seasons.domain.standing import title_is_misplaced
from league.seasons.domain.state import SeasonState
from league.seasons.models import Summary
from league.seasons.projections import differences as season_differences
from league.seasons.queries.ratings import activities_of
from league.tables.domain.audit import audit_table
from league.tables.domain.dealer import Keys
from league.tables.domain.events import TableFinished, TableOpened
from league.tables.keys import keys_of
from league.tables.models import Table
from league.tables.projections import differences as table_differences
from league.words import counted

_MOST_TOLD = 20


class _Claim(NamedTuple):
    """What a season's event says about how a table ended."""

    season: UUID
    version: int
    table: UUID
    head: str
    places: tuple[int | None, ...]
    side_size: int

    def follows_from(self, outcome: Outcome) -> bool:
        """In doubles a season places the sides, where the table placed each seat."""
        if self.side_size == 1:
            return self.places == outcome.places
        if len(outcome.places) % self.side_size:
            return False
        places, _, _ = outcome_by_sides(outcome.places, outcome.scores, self.side_size)
        return self.places == tuple(places)

    def refuted(self, problem: str) -> BadEvent:
        kind = season_events.ResultRecorded.type_name()
        return BadEvent(self.season, self.version, problem, kind)


@dataclass
class Audit:
    """Checks streams one at a time, and then that they agree with one another."""

    keys: Callable[[UUID], Keys] = lambda table: {}
    projections: bool = False
    """Whether the streams are this database's own, whose projections should agree with them."""
    disagreements: list[str] = field(default_factory=list)
    """Where the events are sound, but something that was derived from them is not."""
    events: int = 0
    moves: int = 0
    heads: dict[UUID, tuple[int, str]] = field(default_factory=dict)
    missing: Counter[str] = field(default_factory=Counter)
    """For each sentence about a game that is not installed, how many tables need that game."""
    _claims: list[_Claim] = field(default_factory=list)
    _outcomes: dict[UUID, Outcome] = field(default_factory=dict)

    def check(self, stream: Iterable[Envelope]) -> None:
        events = self._counted(checked(stream))
        first = next(events)
        if first.type == TableOpened.type_name():
            self._check_table([first, *events])
        elif first.type == season_events.SeasonCreated.type_name():
            self._check_season(SeasonState(first.stream), chain([first], events))
        else:
            raise BadEvent.at(first, "no stream begins with such an event")

    def require_head(self, stream: UUID, version: int) -> None:
        """Check a stream's last version and hash, since a chain cannot show a lost end."""
        reached, _ = self.heads.get(stream, (0, ""))
        if reached < version:
            raise BadEvent(stream, reached + 1, f"the event is missing; the stream had {version}")

    def finish(self) -> None:
        for claim in self._claims:
            if self.heads.get(claim.table, (0, ""))[1] != claim.head:
                raise claim.refuted(f"table {claim.table} does not end as this result says")
            outcome = self._outcomes.get(claim.table)
            if outcome is None or not claim.follows_from(outcome):
                raise claim.refuted(f"the places are not those of table {claim.table}")

    def agreed(self) -> "Audit":
        """Refuses if anything disagrees with the log."""
        if found := self.disagreements:
            more = [f"And {len(found) - _MOST_TOLD:,} more."] if len(found) > _MOST_TOLD else []
            lines = [
                "The events are sound, but some things disagree with them.",
                *found[:_MOST_TOLD],
                *more,
            ]
            mend = "Rebuilding mends stored rows. Closing a season again moves its title."
            raise Refusal("\n".join([*lines, mend]), "disagreement")
        return self

    @property
    def unchecked(self) -> list[str]:
        return [
            f"{why} So the deals, moves and stored rows of {counted(tables, 'table')} were not "
            "checked. Their hash chains and keys were."
            for why, tables in self.missing.items()
        ]

    def _check_table(self, events: list[Envelope]) -> None:
        first, last = events[0], events[-1]
        table = audit_table(events, self.keys(first.stream), store.read)
        if why := why_absent(table.game):
            self.missing[why] += 1
            if table.status == "finished" and isinstance(end := table.decode(last), TableFinished):
                self._outcomes[table.id] = Outcome(end.places, end.scores)
            return
        self.moves += sum(bool(event.move) for event in events)
        if outcome := table.game.outcome(table.match):
            self._outcomes[table.id] = outcome
        if self.projections:
            self.disagreements += table_differences(table, first.time)

    def _counted(self, events: Iterable[Envelope]) -> Iterator[Envelope]:
        for event in events:
            self.events += 1
            self.heads[event.stream] = event.version, event.hash
            yield event

    def _check_season(self, state: SeasonState, events: Iterable[Envelope]) -> None:
        for envelope in events:
            try:
                event = envelope.open(season_events.CODEC)
                state = evolve(state, event, envelope.time)
            except UnreadableRecord as error:
                raise BadEvent.at(envelope, str(error)) from None
            except (Refusal, LookupError, ValueError, AssertionError):
                raise BadEvent.at(envelope, "it cannot follow the events before it") from None
            if isinstance(event, season_events.ResultRecorded) and event.table_head:
                places = tuple(each.place for each in event.placings)
                said = UUID(event.match), event.table_head, places, state.settings.side_size
                self._claims.append(_Claim(envelope.stream, envelope.version, *said))
        if self.projections:
            self.disagreements += season_differences(state)
        if title_is_misplaced(state):
            self.disagreements.append(
                f"Season {state.id} has a champion that its results do not give."
            )


def verify_database(progress: Progress = lambda done, total: None) -> Audit:
    """Raises `BadEvent` for the first bad event found. Call `agreed` for other faults."""
    audit = Audit(keys_of, projections=True)
    with store.snapshot():
        streams = store.streams()
        for done, stream in enumerate(streams, start=1):
            audit.check(store.read(stream))
            progress(done, len(streams))
        tables = Table.objects.values_list("id", "version")
        for stream, version in chain(tables, Summary.objects.values_list("season", "version")):
            audit.require_head(stream, version)
        audit.disagreements += [
            f"The saved ratings for {activity.title} in {league} are not what the results give."
            for league in League.objects.all()
            for activity in activities_of(league)
            if not rating_runs.is_sound(league.id, activity)
        ]
    audit.finish()
    return audit
