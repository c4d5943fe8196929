"""Who gets which e-mail, and at which address."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from league.errors import NotFound
from league.members.models import Player
from league.notices import links
from league.notices.models import EMAIL_KINDS, Preference

_PURPOSE = "unsubscribe"


def address_of(player: Player) -> str:
    account = player.account
    if player.bot or player.erased or (account and not account.is_active):
        return ""
    return player.email or (account.email if account else "")


def wanted_by(player: Player) -> list[str]:
    rows = list(_rows([str(player.id)]))
    return [kind.value for kind in EMAIL_KINDS if not any(_refuses(row, kind) for row in rows)]


def readers(players: Collection[str], kind: str) -> list[Player]:
    """Those of the players who have an address and want this kind of notice."""
    rows = _rows(players).select_related("player")
    refusing = [row.player.merged_into_id or row.player_id for row in rows if _refuses(row, kind)]
    found = Player.objects.filter(id__in=players, merged_into=None).exclude(id__in=refusing)
    return [player for player in found.select_related("account", "league") if address_of(player)]


@transaction.atomic
def choose(player: Player, wanted: Iterable[str]) -> None:
    """Choosing nothing unsubscribes, also from kinds that are added later."""
    chosen = set(wanted)
    muted = [kind.value for kind in EMAIL_KINDS if kind not in chosen]
    _rows([str(player.id)]).exclude(player=player).delete()
    Preference.objects.update_or_create(
        player=player, defaults={"muted": muted, "unsubscribed": not chosen}
    )


def unsubscribe_link(player: Player) -> str:
    return links.link("unsubscribe", links.sign(_PURPOSE, player.id))


def subscriber(secret: str) -> Player:
    """The player to whom an unsubscribe link was sent."""
    player = Player.objects.filter(id=links.unsign(_PURPOSE, secret), erased=False).first()
    if player is None:
        raise NotFound("This player has been removed, and gets no more e-mail.")
    return player.merged_into or player


def _rows(players: Collection[str]) -> QuerySet[Preference]:
    """A merge hands on an address, so it must hand on a refusal too."""
    return Preference.objects.filter(Q(player__in=players) | Q(player__merged_into__in=players))


def _refuses(row: Preference, kind: str) -> bool:
    return row.unsubscribed or kind in row.muted
