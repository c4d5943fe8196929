"""The secret keys of a table's hands, which stay outside the log until each hand ends."""

import secrets
from functools import lru_cache
from uuid import UUID

from games.chance import KEY_BYTES, commitment
from league import sql
from league.tables.domain.dealer import Keys
from league.tables.domain.state import TableState
from league.tables.models import DealKey


def make_keys(table: UUID, hands: int) -> Keys:
    save_keys(table, keys := new_keys(hands))
    return keys


def new_keys(hands: int) -> Keys:
    """New keys by their commitments, in the order of their hands."""
    return {commitment(key): key for key in (secrets.token_bytes(KEY_BYTES) for _ in range(hands))}


def save_keys(table: UUID, keys: Keys) -> None:
    rows = [(promise, table.hex, key.hex()) for promise, key in keys.items()]
    sql.insert(DealKey._meta.db_table, ("commitment", '"table"', "key"), rows)


def keys_for(table: TableState) -> Keys:
    """The table's keys, cached for play. That is safe, since a commitment fits only one key."""
    return _remembered(table.id, table.commitments)


@lru_cache(maxsize=256)
def _remembered(table: UUID, commitments: tuple[str, ...]) -> Keys:
    return keys_of(table)


def keys_of(table: UUID) -> Keys:
    rows = DealKey.objects.filter(table=table).values_list("commitment", "key")
    return {promise: bytes.fromhex(key) for promise, key in rows}
