"""Takes an exported season into this installation, with its hashes unchanged."""

from collections.abc import Mapping
from contextlib import suppress
from typing import IO
from uuid import UUID

from django.db import IntegrityError, OperationalError, transaction

from games.absent import require_installed
from league import clock
from league.archive import lines
from league.archive.reading import Item, verify_export
from league.errors import Refusal
from league.log import store
from league.log.envelope import Envelope
from league.log.staging import Rows, staging
from league.members.leagues import clean_slug, lock_members
from league.members.models import League, Note, Player
from league.members.players import check_player, names_in
from league.seasons import rating_runs, scheduler
from league.seasons.loading import after as season_after
from league.seasons.loading import load
from league.seasons.models import Season
from league.sheets import clean_name, name_key
from league.tables.domain.events import TableOpened
from league.tables.domain.state import TableState
from league.tables.queries.loading import after as table_after
from league.tables.transaction import deal_on
from league.typed.names import is_blank, tidy
from league.typed.zones import clean_zone
from league.work import jobs


def import_season(file: IO[bytes]) -> Season:
    """All or nothing. A table that was live carries on from its last finished hand.

    The file is checked and made ready before the transaction, which only copies rows.
    """
    with staging():
        importer = _Importer()
        verify_export(file, importer.take)
        importer.require_players()
        with transaction.atomic():
            season = importer.store()
    # The season is stored, so a disk that is too full for this cache must not say otherwise.
    with suppress(OperationalError):
        rating_runs.keep_up(season.league_id, load(season.id).settings.played)
    return season


class _Importer:
    header: lines.Export
    notes: Rows
    named: set[str]

    def __init__(self) -> None:
        self.players: dict[UUID, lines.Player] = {}
        self.streams = store.Adoption()
        self.live: list[tuple[TableState, Envelope]] = []

    def take(self, item: Item) -> None:
        match item:
            case lines.Export():
                self.header = item
                _season(item)
                columns = ("id", "league_id", "text", "to_check")
                self.notes = Rows(Note._meta.db_table, columns, "ON CONFLICT (id) DO NOTHING")
            case lines.Player():
                self.players.setdefault(item.id, item)
            case lines.Note(note, text, to_check):
                self.notes.add([(note.hex, self.header.league_id.hex, tidy(text), to_check)])
            case list():
                self._stream(item)

    def _stream(self, events: list[Envelope]) -> None:
        stream = events[0].stream
        if store.head(stream)[0]:
            raise Refusal(f"The stream {stream} is already in this installation.")
        self.streams.add(events)
        if events[0].type == TableOpened.type_name():
            table = table_after(events)
            require_installed(table.game)
            if table.status == "playing":
                self.live.append((table, events[-1]))
        elif stream == self.header.season_id:
            state = season_after(events)
            self.named = {*state.entrants, *state.have_begun()}
            self.named.update(who for each in state.rounds for at in each.tables for who in at)
            self.named.update(filter(None, state.away.values()))
            for result in state.results.values():
                self.named.update(state.people_in(result.placings))

    def require_players(self) -> None:
        known = {*names_in(self.header.league_id), *map(str, self.players)}
        if missing := self.named - known:
            raise Refusal(f"The export has no line for the player {min(missing)!r}.")

    def store(self) -> Season:
        season = _season(self.header)
        try:
            if season.league._state.adding:
                season.league.save(force_insert=True)
            season.save(force_insert=True)
            _save_players(season.league, self.players)
            self.notes.insert()
            self.streams.commit()
        except (IntegrityError, store.Conflict):
            raise Refusal("Somebody has just stored a part of it here. Try again.") from None
        for table, last in self.live:
            deal_on(table, last)
        jobs.schedule(scheduler.JOB, season.id, clock.now())
        return season


def _season(header: lines.Export) -> Season:
    """The season that the header describes. It is not yet saved, nor is a new league."""
    if Season.objects.filter(id=header.season_id).exists():
        raise Refusal(f"The season {header.season_slug!r} is already in this installation.")
    if Season.objects.filter(slug__iexact=clean_slug(header.season_slug, "season")).exists():
        raise Refusal(f"There is already another season called {header.season_slug!r}.")
    league = League.objects.filter(id=header.league_id).first()
    if league is None:
        if League.objects.filter(slug=clean_slug(header.league_slug, "league")).exists():
            raise Refusal(
                f"There is already another league called {header.league_slug!r}. "
                "Change that league's short name at the desk, "
                "or league_slug in the file's first line."
            )
        league = League(
            id=header.league_id,
            slug=header.league_slug,
            name=_name(header.league_name, header.league_slug),
            timezone=clean_zone(header.timezone),
            public=header.public,
            require_approval=header.require_approval,
        )
    name = _name(header.season_name, header.season_slug)
    return Season(id=header.season_id, league=league, slug=header.season_slug, name=name)


def _save_players(league: League, listed: Mapping[UUID, lines.Player]) -> None:
    """Somebody who is here already keeps today's name: they may have been erased since."""
    lock_members(league)
    here = Player.objects.only("id").in_bulk(listed)
    taken = set(league.players.filter(merged_into=None).values_list("key", flat=True))
    new: list[Player] = []
    for player in (_player(league, line) for line in listed.values() if line.id not in here):
        if player.merged_into_id is None:
            if player.key in taken:
                # Save the others first, so that `check_player` finds the namesake and refuses.
                Player.objects.bulk_create(new)
                check_player(player)
            player.timezone = player.timezone and clean_zone(player.timezone)
            taken.add(player.key)
        new.append(player)
    Player.objects.bulk_create(new)


def _player(league: League, line: lines.Player) -> Player:
    name = _name(line.name, f"Unnamed player {line.id.hex[:8]}")
    return Player(
        id=line.id,
        league=league,
        name=name,
        key=name_key(name),
        email=line.email,
        timezone=line.timezone,
        site=line.site,
        bot=line.bot,
        merged_into_id=line.merged_into,
        erased=line.erased,
        work_starts=line.work_starts.replace(tzinfo=None),
        work_ends=line.work_ends.replace(tzinfo=None),
        roster_name=line.roster_name and _name(line.roster_name, ""),
        removed=line.removed,
    )


def _name(text: str, if_invisible: str) -> str:
    """Release 0.1.0 allowed some names that cannot be seen."""
    return if_invisible if tidy(text) and is_blank(text) else clean_name(text)
