"""A season as JSON Lines: its names, its events unchanged, and each stream's head."""

from collections.abc import Iterable, Iterator
from uuid import UUID

import msgspec
from django.db.models import Q, QuerySet

from league.archive import lines
from league.archive.rebuild import Progress
from league.log import store
from league.log.envelope import Envelope
from league.members.notes import notes_in, notes_to_check
from league.seasons.models import Season
from league.seasons.queries.history import account_names
from league.tables.domain.events import SeatTaken, TableOpened
from league.tables.models import Table
from league.tables.queries.loading import load
from league.tables.queries.visibility import public_events


def export_season(season: Season, progress: Progress = lambda done, total: None) -> Iterator[bytes]:
    """Yields each line, with its newline. A live table is cut at its last finished hand."""
    for line in _lines(season, progress):
        yield msgspec.json.encode(line) + b"\n"


def _lines(season: Season, progress: Progress) -> Iterator[object]:
    heads: dict[UUID, tuple[int, str]] = {}

    def events(stream: Iterable[Envelope]) -> Iterator[object]:
        for event in stream:
            heads[event.stream] = event.version, event.hash
            yield event.fields() | {"hash": event.hash}

    with store.snapshot():
        yield from _names(season)
        yield from events(store.read(season.id))
        ids = list(_tables(season).values_list("id", flat=True))
        for done, table in enumerate(ids, start=1):
            yield from events(public_events(load(table)))
            progress(done, len(ids))
    yield lines.Heads(heads)


def _tables(season: Season) -> QuerySet[Table]:
    """A pick-up game becomes part of its ladder only when it is finished."""
    kept = Q(kind="season") | Q(status="finished")
    return Table.objects.filter(kept, season=season.id).order_by("opened_at", "id")


def _naming_people(season: Season) -> Iterator[Envelope]:
    """Somebody may have sat at a pick-up game and left before the deal."""
    yield from store.read(season.id)
    for table in _tables(season).filter(kind="casual").values_list("id", flat=True):
        yield from store.read(table, types=[TableOpened.type_name(), SeatTaken.type_name()])


def _names(season: Season) -> Iterator[lines.Line]:
    """Only the people and notes that this season's events mention."""
    league = season.league
    yield lines.Export(
        format=lines.FORMAT,
        league_id=league.id,
        league_slug=league.slug,
        league_name=league.name,
        timezone=league.timezone,
        public=league.public,
        season_id=season.id,
        season_slug=season.slug,
        season_name=season.name,
        require_approval=league.require_approval,
    )
    mentioned = {each for event in _naming_people(season) for each in event.ids()}
    players = list(league.players.select_related("account").order_by("id"))
    merged = (each for each in players if each.merged_into_id and str(each.id) in mentioned)
    mentioned |= {str(each.merged_into_id) for each in merged}
    for each in players:
        if str(each.id) in mentioned:
            yield lines.Player(
                id=each.id,
                name=each.name,
                site=each.site,
                bot=each.bot,
                merged_into=each.merged_into_id,
                erased=each.erased,
                roster_name=each.roster_name,
                removed=each.removed,
                **each.details._asdict(),
            )
    to_check = {str(note.id) for note in notes_to_check(league)}
    for note, text in sorted((notes_in(league.id, mentioned) | account_names(mentioned)).items()):
        if note in mentioned:
            yield lines.Note(UUID(note), text, note in to_check)
