"""Players by name, and their names by id."""

from collections.abc import Iterable, Sequence
from datetime import time
from functools import cache
from uuid import UUID

from django.db import IntegrityError, transaction

from league import sql
from league.errors import NotFound, Refusal
from league.members.house import HOUSE_NAMES, NUMBERED_NAMES
from league.members.leagues import lock_members
from league.members.models import Account, League, Player
from league.sheets import RosterRow
from league.typed.names import clean_name, hint, name_key
from league.typed.zones import clean_zone

_FEW = 128
_HOUSE_IDS = {
    name_key(name): who for names in (HOUSE_NAMES, NUMBERED_NAMES) for who, name in names.items()
}
_DETAILS = ("email", "timezone", "site", "bot")
ROSTER_COLUMNS = ("name", *_DETAILS)
_NAMES = """
    SELECT player.id, COALESCE(kept.name, player.name) FROM members_player player
    LEFT JOIN members_player kept ON kept.id = player.merged_into_id WHERE player.league_id = %s
"""


class Directory:
    """A league's players, read once, for looking up many names."""

    def __init__(self, league: League) -> None:
        self._league = league
        players = Player.objects.filter(league_id=league.id, merged_into=None)
        self._by_key = {player.key: player for player in players}
        self._by_roster_name = {
            name_key(player.roster_name): player for player in players if player.roster_name
        }
        self._key_of = cache(name_key)

    def get(self, name: str) -> Player | None:
        return self._by_key.get(self._key_of(name))

    def on_roster(self, name: str) -> Player | None:
        """Finds a player by the roster's name for them, even after they have chosen another."""
        return self.get(name) or self._by_roster_name.get(self._key_of(name))

    def knows(self, name: str) -> bool:
        """Whether `id_of` has an answer."""
        return self.get(name) is not None or name_key(name) in _HOUSE_IDS

    def find(self, name: str) -> Player:
        player = self.get(name)
        if player is None:
            names = (player.name for player in self._by_key.values())
            raise NotFound(f"There is no player {name!r} in {self._league}.{hint(name, names)}")
        return player

    def id_of(self, name: str) -> str:
        """The id of a player, or of a house bot, as a result names it."""
        if self.get(name) is None and name_key(name) in _HOUSE_IDS:
            return _HOUSE_IDS[name_key(name)]
        return str(self.find(name).id)

    def add(self, name: str) -> Player:
        """A new player, not yet saved."""
        name = clean_name(name)
        player = Player(league=self._league, name=name, key=name_key(name))
        self._by_key[player.key] = player
        return player


def players_for(league: League, roster: Sequence[RosterRow]) -> list[Player]:
    """The entry for each row, new or with the row's details filled in, and not yet saved."""
    directory = Directory(league)
    accounts = Account.objects.filter(players__league=league.id)
    own = {account.id: account.own_details for account in accounts}
    players, named = [], dict[Player, str]()
    for row in roster:
        player = directory.on_roster(row.name)
        if player is None:
            player = directory.add(row.name)
        elif row.bot and not player.bot:
            raise Refusal(f"Row {row.row}: {player.name} is a person in {league}, not a bot.")
        if name_key(other := named.setdefault(player, row.name)) != name_key(row.name):
            raise Refusal(f"Row {row.row}: {other} and {row.name} are one player. Leave one out.")
        chosen = own.get(player.account_id, {}) if player.account_id else {}
        for detail in _DETAILS:
            # A downloaded roster shows people's own details. Do not copy those to the entry.
            if (given := getattr(row, detail)) and given != chosen.get(detail):
                setattr(player, detail, given)
        players.append(player)
    return players


def roster_line(player: Player) -> tuple[str, ...]:
    """The `ROSTER_COLUMNS`, with the details that apply."""
    details = player.details
    return player.name, details.email, details.timezone, player.site, player.bot


def save_players(players: Sequence[Player]) -> None:
    try:
        with transaction.atomic():
            if players:
                lock_members(players[0].league)
            Player.objects.bulk_create(
                dict.fromkeys(players),
                update_conflicts=True,
                unique_fields=["id"],
                update_fields=_DETAILS,
            )
    except IntegrityError:
        raise Refusal("Somebody has just added a player of the same name. Try again.") from None


def check_player(player: Player) -> None:
    """Tidy a new or edited player, or refuse it.

    Call it in the transaction that saves: the lock stops two players taking one name together.
    """
    lock_members(player.league)
    player.name = clean_name(player.name)
    player.key = name_key(player.name)
    player.timezone = player.timezone and clean_zone(player.timezone)
    others = Player.objects.filter(league_id=player.league_id, merged_into=None)
    others = others.exclude(id=player.id)
    if namesake := others.filter(key=player.key).first():
        raise Refusal(
            f"{player.league} already has a player called {namesake.name}. "
            "If they are one person, merge the two."
        )
    if player.account and player.bot:
        raise Refusal("A bot cannot have an account.")
    if player.account and (twin := others.filter(account=player.account).first()):
        raise Refusal(f"The account {player.account} already plays as {twin.name}.")


def require_working_day(starts: time, ends: time) -> None:
    if starts == ends:
        raise Refusal("A working day cannot start and end at the same time.")


@transaction.atomic
def save_player(player: Player, changed: Iterable[str]) -> None:
    check_player(player)
    player.save(update_fields=[*changed, "key"])


def change_entry(player: Player, **changes: object) -> None:
    """An organiser's edit. A name that they give is the roster's from then on."""
    if player.erased:
        raise Refusal(f"{player.name} has been erased.")
    if "name" in changes:
        changes["roster_name"] = ""
    for field, value in changes.items():
        setattr(player, field, value)
    if changes.keys() & {"work_starts", "work_ends"}:
        require_working_day(player.work_starts, player.work_ends)
    save_player(player, changes)


def rename(player: Player, name: str) -> None:
    change_entry(player, name=name)


def names_in(league_id: UUID | str, only: Iterable[str] | None = None) -> dict[str, str]:
    """Today's name for each id that a league's events may hold, or at least for those in `only`."""
    wanted = list(only or ())
    statement, ids = _NAMES, [league_id]
    if 0 < len(wanted) <= _FEW:
        statement += f" AND player.id IN {sql.marks(len(wanted))}"
        ids += wanted
    rows = sql.rows(statement, [UUID(str(each)).hex for each in ids])
    return HOUSE_NAMES | {str(sql.uuid(player)): name for player, name in rows}
