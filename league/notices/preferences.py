"""Who gets which e-mail, and at which address."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare

from league.errors import NotFound
from league.members.access import barred_players
from league.members.models import Player
from league.notices import links
from league.notices.models import EMAIL_KINDS, Kind, Preference

_PURPOSE = "unsubscribe"
_CALLS = (
    Kind.SIGN_UP_OPENED,
    Kind.MOVED_UP,
    Kind.ROUND_OPENED,
    Kind.TABLE_MOVED,
    Kind.TABLE_CALLED_OFF,
    Kind.TABLE_STARTING,
    Kind.TURN_WAITING,
    Kind.DEADLINE_NEAR,
    Kind.RESULT_REPORTED,
)
"""These ask the reader to join, play or confirm, which a viewer or a removed member cannot do."""


def address_of(player: Player) -> str:
    account = player.account
    if player.bot or player.erased or (account and not account.is_active):
        return ""
    return player.details.email


def wanted_by(player: Player) -> list[str]:
    rows = list(_rows([str(player.id)]))
    return [kind.value for kind in EMAIL_KINDS if not any(_refuses(row, kind) for row in rows)]


def readers(players: Collection[str], kind: str) -> list[Player]:
    """Those of the players who have an address and want this kind of notice."""
    rows = _rows(players).select_related("player")
    refusing = [row.player.merged_into_id or row.player_id for row in rows if _refuses(row, kind)]
    found = Player.objects.filter(id__in=players, merged_into=None).exclude(id__in=refusing)
    if kind in _CALLS:
        found = found.exclude(id__in=barred_players().filter(id__in=players))
    return [player for player in found.select_related("account", "league") if address_of(player)]


@transaction.atomic
def choose(player: Player, wanted: Iterable[str]) -> None:
    """Choosing nothing unsubscribes, also from kinds that are added later."""
    chosen = set(wanted)
    muted = [kind.value for kind in EMAIL_KINDS if kind not in chosen]
    changes: dict[str, object] = {"muted": muted, "unsubscribed": not chosen}
    if player.account_id is None:
        changes["before_claim"] = None
    elif not Preference.objects.filter(player=player, before_claim__isnull=False).exists():
        changes["before_claim"] = wanted_by(player)
    _rows([str(player.id)]).exclude(player=player).delete()
    Preference.objects.update_or_create(player=player, defaults=changes)


def undo_choices(player: Player, **signal: object) -> None:
    """Put back what was wanted before the wrong person took the name."""
    row = Preference.objects.filter(player=player).first()
    if row and row.before_claim is not None:
        choose(player, row.before_claim)


def unsubscribe_link(player: Player) -> str:
    return links.link("unsubscribe", _secret(player, address_of(player)))


def subscriber(secret: str) -> Player:
    """The player to whom a link was sent, as long as their e-mail still goes to that address."""
    with suppress(ValueError, Player.DoesNotExist):
        record = Player.objects.get(id=UUID(secret.partition(".")[0]), erased=False)
        player = record.merged_into or record
        good = [_secret(record, address_of(player))]
        if record.keeps_old_links and player.keeps_old_links:
            good.append(links.sign(_PURPOSE, record.id))
        if any(constant_time_compare(secret, each) for each in good):
            return player
    raise NotFound("This link is not complete, or its address gets these notices no more.")


def _secret(player: Player, address: str) -> str:
    return links.sign(f"{_PURPOSE} {address.lower()}", player.id)


def _rows(players: Collection[str]) -> QuerySet[Preference]:
    """A merged player's address is kept, so their choice to unsubscribe must be kept too."""
    return Preference.objects.filter(Q(player__in=players) | Q(player__merged_into__in=players))


def _refuses(row: Preference, kind: str) -> bool:
    return row.unsubscribed or kind in row.muted
