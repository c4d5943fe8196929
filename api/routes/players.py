from collections.abc import Sequence
from datetime import time
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import prefetch_related_objects
from msgspec import UNSET, UnsetType

from api.calls import Call
from api.paging import Page, Paging, page_of_rows
from api.reading import FileQuery, Input, Name, Slug, Text, WallTime
from api.rosters import Email, RosterBody, read_rows
from api.routing import creates, route
from league.members.models import Details, League, Player
from league.members.players import Directory, change_entry, players_for, save_players
from league.members.profiles import clean_email
from league.members.roster_changes import roster_changes
from league.seasons import people
from league.seasons.queries.careers import Career, career_of
from league.sheets import RosterRow, name_key
from league.sheets.reading import Reading
from league.sheets.roster import open_roster
from league.typed.names import clean_text


class Contact(msgspec.Struct, frozen=True):
    """The details that apply. `own` names those that the person chose, which no roster changes.

    `approved` is false for a name that was taken by a shared link, until an organiser approves.
    Until then its holder is not shown the roster's address.
    """

    email: str
    timezone: str
    work_starts: WallTime
    work_ends: WallTime
    has_account: bool
    own: Sequence[str]
    approved: bool

    @classmethod
    def of(cls, player: Player, details: Details) -> "Contact":
        hours = f"{details.work_starts:%H:%M}", f"{details.work_ends:%H:%M}"
        held = player.account_id is not None
        own, approved = list(player.own_details), held and not player.unconfirmed
        return cls(details.email, details.timezone, *hours, held, own, approved)


class PlayerRow(msgspec.Struct, frozen=True):
    """Only the player and the league's organisers get `contact`."""

    id: UUID
    name: str
    site: str
    bot: str
    contact: Contact | None

    @classmethod
    def of(cls, player: Player) -> "PlayerRow":
        contact = Contact.of(player, player.details)
        return cls(player.id, player.name, player.site, player.bot, contact)

    @classmethod
    def seen(cls, player: Player, call: Call, organiser: bool) -> "PlayerRow":
        if organiser:
            return cls.of(player)
        own = str(player.id) in call.players
        contact = Contact.of(player, player.details_for_holder) if own else None
        return cls(player.id, player.name, player.site, player.bot, contact)


class Added(msgspec.Struct, frozen=True):
    """A roster that came as a file or as text has `read`."""

    players: Sequence[PlayerRow]
    read: Reading | UnsetType = UNSET
    warnings: Sequence[str] = ()


class PlayerQuery(Paging, frozen=True):
    name: Name | None = None
    site: Text | None = None


class DetailChanges(Input, frozen=True):
    """An empty address or zone, or null for both ends of the day, leaves it to each roster."""

    name: Name | UnsetType = UNSET
    email: Email | UnsetType = UNSET
    timezone: Text | UnsetType = UNSET
    work_starts: WallTime | UnsetType | None = UNSET
    work_ends: WallTime | UnsetType | None = UNSET

    def details(self) -> dict[str, Any]:
        return {
            name: time.fromisoformat(value) if value and name.startswith("work_") else value
            for name, value in self.given().items()
        }


class PlayerChanges(DetailChanges, frozen=True):
    work_starts: WallTime | UnsetType = UNSET
    work_ends: WallTime | UnsetType = UNSET
    site: Text | UnsetType = UNSET


class Merger(Input, frozen=True):
    into: Name


def list_players(call: Call, slug: Slug, query: PlayerQuery) -> Page[PlayerRow]:
    """A league's players, by name."""
    league = call.league(slug)
    players = league.players.filter(merged_into=None, erased=False).select_related("account")
    if query.name is not None:
        players = players.filter(key=name_key(query.name))
    if query.site is not None:
        players = players.filter(site__iexact=query.site)
    page, organiser = page_of_rows(call, query, players), call.organises(league)
    return page.holding([PlayerRow.seen(each, call, organiser) for each in page.results])


def add_players(call: Call, slug: Slug, body: RosterBody) -> Added:
    """Add players to a league, or fill in the details of those it has. For its organisers."""
    return _add(call.organised_league(slug), *read_rows(body.roster))


def import_players(call: Call, slug: Slug, query: FileQuery, body: bytes) -> Added:
    """Add players to a league, or fill in their details, from a roster file in CSV or xlsx."""
    league = call.organised_league(slug)
    return _add(league, *open_roster(body, sheet=query.sheet, encoding=query.encoding))


def get_player(call: Call, id: UUID) -> PlayerRow:
    """One player."""
    player = call.player(id)
    return PlayerRow.seen(player, call, call.organises(player.league))


def get_career(call: Call, id: UUID) -> Career:
    """A person across their league's seasons: titles, ratings, rivals, matches and next fixture."""
    return career_of(call.player(id))


def change_player(call: Call, id: UUID, body: PlayerChanges) -> PlayerRow:
    """Change a roster's entry. For organisers; a person's own details, set at `me/`, come first."""
    player, changes = call.organised_player(id), body.details()
    clean_email(changes.get("email", ""))
    if changes.get("site"):
        changes["site"] = clean_text(changes["site"], "site")
    change_entry(player, **changes)
    return PlayerRow.of(player)


def erase_player(call: Call, id: UUID) -> None:
    """Remove a person's name, details and account for good. For organisers.

    Their results stay, under a pseudonym. The league's `reasons/` then lists those that may still
    name them.
    """
    player = call.organised_player(id)
    people.erase(call.actor, player)


def merge_player(call: Call, id: UUID, body: Merger) -> PlayerRow:
    """Make this player and another one person, under the other's name. For organisers."""
    player = call.organised_player(id)
    people.merge(call.actor, player, into := Directory(player.league).find(body.into))
    return PlayerRow.of(into)


def _add(league: League, rows: Sequence[RosterRow], reading: Reading | None) -> Added:
    players = players_for(league, rows)
    warnings = roster_changes(league, players)
    save_players(players)
    prefetch_related_objects(players, "account")
    return Added([PlayerRow.of(player) for player in players], reading or UNSET, warnings)


urlpatterns = [
    route("leagues/<slug:slug>/players/", "players", get=list_players, post=creates(add_players)),
    route("leagues/<slug:slug>/players/import/", "import-players", post=creates(import_players)),
    route("players/<uuid:id>/", "player", get=get_player, patch=change_player, delete=erase_player),
    route("players/<uuid:id>/career/", "career", get=get_career),
    route("players/<uuid:id>/merge/", "merge-player", post=merge_player),
]
