"""Merging two records of one person, and erasing a person, across all of a league's seasons."""

from contextlib import suppress
from typing import NamedTuple

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q, QuerySet

from league.errors import Refusal
from league.log import store
from league.log.envelope import Actor
from league.members.accounts import leave
from league.members.joining import decline
from league.members.models import Note, PersonalLink, Player
from league.members.notes import Traces, harmless_texts, scrub_notes
from league.seasons.domain.commands import Erase, Merge
from league.seasons.models import Season
from league.seasons.online import align_tables
from league.seasons.service import preview, record
from league.tables.queries import loading
from league.typed.names import name_key


def merge(actor: Actor, duplicate: Player, into: Player) -> list[str]:
    """Everything that `duplicate` did becomes `into`'s, in every season. Returns any warnings."""
    _rehearse(actor, into, Merge(str(duplicate.id), str(into.id)))
    warnings = _merge(actor, duplicate, into)
    _align_tables(into)
    return warnings


@transaction.atomic
def _merge(actor: Actor, duplicate: Player, into: Player) -> list[str]:
    seasons = _locked_seasons(into)
    for player in (duplicate, into):
        player.refresh_from_db()
    if duplicate.id == into.id or duplicate.league_id != into.league_id:
        raise Refusal("Name two different players of one league.")
    if duplicate.bot != into.bot:
        raise Refusal(f"{duplicate.name} and {into.name} are not the same kind of player.")
    if duplicate.account and into.account:
        raise Refusal("Both players have an account. First undo one claim, on the People page.")
    _require_current(duplicate, into)
    if duplicate.account or into.account:
        _require_no_live_hand(into if duplicate.account else duplicate)
    command = Merge(str(duplicate.id), str(into.id))
    warnings = [
        f"{season}: {warning}"
        for season in seasons
        for warning in record(season, actor, command).warnings
    ]
    for detail in ("email", "timezone", "site", "account"):
        setattr(into, detail, getattr(into, detail) or getattr(duplicate, detail))
    # A claim that the organiser has not confirmed stays unconfirmed after a merge.
    into.unconfirmed = into.unconfirmed or duplicate.unconfirmed
    into.save()
    _records_of(duplicate).update(merged_into=into, account=None)
    return warnings


class Erasure(NamedTuple):
    pseudonym: str
    warnings: list[str]
    to_check: list[Note]
    """The reasons that hold a part of the person's name, for the organiser to check."""


def erase(actor: Actor, player: Player) -> Erasure:
    """Remove a person's name, details and account. Their results stay, under a pseudonym.

    The log never held any of these, so it is untouched and still verifies.
    """
    player.refresh_from_db()
    _require_current(player)
    traces = _traces_of(player)
    harmless = harmless_texts(player.league, traces)
    _rehearse(actor, player, Erase(str(player.id)))
    erasure = _erase(actor, player, traces, harmless)
    _align_tables(player)
    return erasure


@transaction.atomic
def _erase(actor: Actor, player: Player, sifted_for: Traces, harmless: set[str]) -> Erasure:
    warnings = [
        f"{season}: {warning}"
        for season in _locked_seasons(player)
        for warning in record(season, actor, Erase(str(player.id))).warnings
    ]
    pseudonym = f"Former player {player.id.hex[:8]}"
    records, traces = _records_of(player), _traces_of(player)
    logged = [str(each.id) for each in records]
    if account := player.account:
        logged.append(str(account.id))
        leave(player.league, account)
    for request in player.league.join_requests.all():
        if name_key(request.name) in map(name_key, traces.names):
            decline(request)
    to_check = scrub_notes(
        player.league, traces, pseudonym, harmless if traces == sifted_for else ()
    )
    PersonalLink.objects.filter(player__in=records).delete()
    LogEntry.objects.filter(object_id__in=logged).delete()
    records.update(
        name=pseudonym,
        key=name_key(pseudonym),
        roster_name="",
        **Player().details._asdict(),
        site="",
        account=None,
        erased=True,
    )
    return Erasure(pseudonym, warnings, to_check)


def _traces_of(player: Player) -> Traces:
    records = _records_of(player).order_by("id")
    names = [name for each in records for name in (each.name, each.roster_name) if name]
    others = [each.email for each in records]
    if account := player.account:
        names.append(account.get_full_name())
        others += [account.email, account.username]
    return Traces(names, others)


def _require_current(*players: Player) -> None:
    for player in players:
        if player.merged_into_id or player.erased:
            raise Refusal(f"{player.name} has already been merged or erased.")


def _require_no_live_hand(player: Player) -> None:
    """Refuse if the player is at a live table: a merge would show another account their cards."""
    records = [str(each.id) for each in _records_of(player)]
    for table in player.league.tables.filter(status="playing").values_list("id", flat=True):
        if loading.load(table).seat_of(records) is not None:
            raise Refusal(f"{player.name} is at a live table. Merge them once it has finished.")


def _rehearse(actor: Actor, player: Player, command: Erase | Merge) -> None:
    """Fill the caches before any lock is taken: a large season takes seconds to fold and seat."""
    for season in player.league.seasons.all():
        with suppress(Refusal):
            preview(season, actor, command)


def _locked_seasons(player: Player) -> list[Season]:
    seasons = list(player.league.seasons.order_by("id"))
    for season in seasons:
        store.lock(season.id)
    return seasons


def _records_of(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(Q(id=player.id) | Q(merged_into=player))


def _align_tables(player: Player) -> None:
    for season in player.league.seasons.exclude(summary__status="closed"):
        align_tables(season.id)
