"""The one way to change a season."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.utils.functional import cached_property
from msgspec.structs import replace

from league import clock
from league.errors import Refusal
from league.log import store
from league.log.envelope import Actor, Envelope, NewEvent
from league.log.staging import Rows, staging
from league.members.models import League, Note, Player
from league.members.players import save_players
from league.members.roster_changes import roster_changes, unable_to_play
from league.seasons import online
from league.seasons.domain import events as e
from league.seasons.domain.commands import Command, CreateSeason, NoteNextSeason
from league.seasons.domain.decide import decide
from league.seasons.domain.decision import Decision, Imported
from league.seasons.domain.evolve import fold
from league.seasons.domain.facts import Facts, Person
from league.seasons.domain.planning import describe_plan
from league.seasons.domain.state import SeasonState
from league.seasons.facts import facts_for
from league.seasons.loading import after, load, with_tail
from league.seasons.models import Season
from league.seasons.queries.timing import on_timing
from league.seasons.queries.timing.cautions import Caution
from league.typed.names import name_key

ATTEMPTS = 4
"""How often a command starts again without the lock, when its season changes meanwhile."""
LARGE = 2000
"""A decision of this many events is never made under the lock."""

_RETIMES = (
    e.SeasonCreated
    | e.SettingsChanged
    | e.SeasonScheduled
    | e.PlayersEntered
    | e.PlayersSwapped
    | e.SignUpClosed
)


@dataclass(frozen=True)
class Receipt:
    """What a command did, and the season as it left it."""

    season: Season
    decision: Decision
    state: SeasonState
    facts: Facts

    @property
    def text(self) -> str:
        with_plan = self.decision.reseats and self.facts.caller.organiser
        said = f"{self.decision.text} {self.plan}" if with_plan else self.decision.text
        return "\n".join([said, *self.decision.sequel])

    @property
    def plan(self) -> str:
        return describe_plan(self.state, self.facts, clock.now())

    @property
    def warnings(self) -> list[str]:
        return [*map(str, self.decision.doubts), *self.decision.warnings, *map(str, self.cautions)]

    @cached_property
    def cautions(self) -> list[Caution]:
        """The warnings about timing, each of which comes with remedies."""
        retimed = any(isinstance(event, _RETIMES) for event in self.decision.events)
        if retimed and self.facts.caller.organiser:
            return on_timing(self.season.league, self.state, self.facts)
        return []

    @property
    def match(self) -> UUID:
        """For a command about one result: its id."""
        assert self.decision.match
        return self.decision.match

    @property
    def imported(self) -> Imported:
        assert self.decision.imported
        return self.decision.imported


class Form(NamedTuple):
    """What a page sends along with a command. A script sends neither."""

    key: str = ""
    """Identifies one filled-in form, so that sending it twice does nothing more."""
    accepted: Collection[str] = ()
    """The codes of the questions that have been answered. Any other doubt is raised."""


Progress = Callable[[int, int], None]
"""Told how many of a decision's events are ready to store, and of how many."""


def execute(
    season: Season,
    actor: Actor,
    command: Command,
    form: Form | None = None,
    progress: Progress | None = None,
) -> Receipt:
    """Check who asks, decide, append, and bring the season's online tables into line.

    Never call it while holding a season's lock, since it then locks tables: use `record`.
    """
    receipt = record(season, actor, command, form, progress)
    online.align_tables(season.id, receipt.decision.events)
    return receipt


def preview(season: Season, actor: Actor, command: Command) -> Receipt:
    """What `execute` would do. Nothing is stored."""
    state, now = load(season.id), clock.now()
    facts = facts_for(season, state, actor, command, uuid4())
    decision = _about_people(season, decide(state, command, facts, now))
    return Receipt(
        season, decision, fold(state, decision.events, now), facts.including(decision.people)
    )


def record(
    season: Season,
    actor: Actor,
    command: Command,
    form: Form | None = None,
    progress: Progress | None = None,
) -> Receipt:
    """Like `execute`, but it leaves the season's online tables as they are.

    A plan or a large file can take seconds, so it is decided and made ready before the lock is
    taken. If the season or the facts have changed by then, it all starts again.
    """
    seed, key = uuid4(), form.key if form else ""
    edits = _edits_to(season.league) if isinstance(command, CreateSeason) else []

    def gather(state: SeasonState) -> Facts:
        return facts_for(season, state, actor, command, seed)

    def decided(state: SeasonState, facts: Facts) -> Decision:
        decision = _about_people(season, decide(state, command, facts, clock.now()))
        if form is None:
            return decision
        for doubt in decision.doubts:
            if doubt.code not in form.accepted:
                raise doubt
        return replace(decision, doubts=())

    def attempt() -> Receipt:
        state, tail = with_tail(season.id)
        facts = gather(state)
        if key and (sent := store.events_of_command(season.id, actor, key)):
            # The form's first copy may have been stored after the state above was read.
            state = load(season.id)
            return Receipt(season, _sent_twice(sent), state, gather(state))
        decision = decided(state, facts)
        if decision.events:
            with staging():
                change = _Change(season, actor, tail, decision, key, progress)
                with transaction.atomic():
                    store.lock(season.id)
                    if store.head(season.id) != (tail.version, tail.hash) or gather(state) != facts:
                        raise _Overtaken(len(decision.events))
                    if not tail.version:
                        _save_names(season, edits)
                    state = change.store()
                    if isinstance(command, CreateSeason) and command.follows:
                        before = Season.objects.get(id=command.follows)
                        record(before, actor, NoteNextSeason(str(season.id)))
        return Receipt(season, decision, state, facts.including(decision.people))

    return _until_stored(season, attempt)


def _sent_twice(first: Sequence[Envelope]) -> Decision:
    events = (envelope.open(e.CODEC) for envelope in first)
    match = next((UUID(each.match) for each in events if isinstance(each, e.ResultEvent)), None)
    return Decision("That form was sent twice. It was carried out once.", match=match)


class _Overtaken(Exception):
    def __init__(self, events: int) -> None:
        self.is_large = events >= LARGE


def _until_stored(season: Season, attempt: Callable[[], Receipt]) -> Receipt:
    """If every attempt is overtaken, try once more under the lock. A large one is refused."""
    for _ in range(ATTEMPTS):
        try:
            return attempt()
        except _Overtaken as overtaken:
            is_large = overtaken.is_large
    if not is_large:
        with suppress(_Overtaken), transaction.atomic():
            store.lock(season.id)
            return attempt()
    message = f"{season.name} or its players kept changing meanwhile, so nothing was stored."
    raise Refusal(f"{message} Try again when it is quieter.", "busy")


class _Change:
    """All that a decision stores, made ready without the lock."""

    def __init__(
        self,
        season: Season,
        actor: Actor,
        tail: store.Tail,
        decision: Decision,
        key: str,
        progress: Progress | None,
    ) -> None:
        self._season, self._decision = season, decision
        events = (NewEvent(event, actor) for event in _counting(decision.events, progress))
        try:
            self._draft = store.draft(tail, events, clock.now(), key)
            self._state = after(self._draft.events)
        except store.Conflict:
            raise _Overtaken(len(decision.events)) from None
        self._notes = Rows(Note._meta.db_table, ("id", "league_id", "text", "to_check")).add(
            (UUID(note).hex, season.league_id.hex, text, False)
            for note, text in sorted(decision.notes.items())
        )
        rounds = [each.round for each in decision.events if isinstance(each, e.RoundOpened)]
        tables = (table for number in rounds for table in online.new_tables(self._state, number))
        # Tables read their players' rows, so they must wait for any that this decision saves.
        self._tables = tables if decision.people else list(tables)

    def store(self) -> SeasonState:
        season = self._season
        if self._decision.people:
            save_players(_entries(season, self._decision.people))
        self._notes.insert()
        store.extend(self._draft)
        for table in self._tables:
            table.save()
        if self._state.deleted:
            # The log keeps its events. Without its row, no page or command can find it.
            Season.objects.filter(id=season.id).delete()
        return self._state


def _counting(
    events: Sequence[e.SeasonEvent], progress: Progress | None
) -> Iterator[e.SeasonEvent]:
    for done, event in enumerate(events, start=1):
        yield event
        if progress and (done % 1000 == 0 or done == len(events)):
            progress(done, len(events))


def _edits_to(league: League) -> list[str]:
    """The fields that whoever creates a season has changed in its league."""
    stored = League.objects.filter(id=league.id).values()
    return [name for row in stored for name, was in row.items() if getattr(league, name) != was]


def _save_names(season: Season, edits: list[str]) -> None:
    """A new season's row, and its league's, which may be new too, or have changed meanwhile."""
    is_new = not League.objects.filter(id=season.league_id).exists()
    try:
        with transaction.atomic():
            season.league.save(update_fields=None if is_new else edits)
            season.save()
    except IntegrityError:
        raise Refusal("Somebody has just made a season or league of that name.", "taken") from None


def _about_people(season: Season, decision: Decision) -> Decision:
    """Adds what the decision means for the league's roster, which the season knows nothing of."""
    if not decision.people:
        return decision
    league, entries = season.league, _entries(season, decision.people)
    told = [*roster_changes(league, entries), *unable_to_play(league, entries)]
    return replace(decision, warnings=[*decision.warnings, *told])


def _entries(season: Season, people: Sequence[Person]) -> list[Player]:
    return [
        Player(
            id=UUID(each.id),
            league=season.league,
            name=each.name,
            key=name_key(each.name),
            email=each.email,
            timezone=each.timezone,
            site=each.site,
            bot=each.bot,
        )
        for each in people
    ]
