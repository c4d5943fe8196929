"""The secret keys of a table's hands, which stay outside the log until each hand ends."""

import secrets
from uuid import UUID

from games.chance import KEY_BYTES, commitment
from league.tables.dealer import Keys
from league.tables.models import DealKey


def make_keys(table: UUID, hands: int) -> Keys:
    """New keys, in the order of their hands."""
    keys = {commitment(key): key for key in (secrets.token_bytes(KEY_BYTES) for _ in range(hands))}
    DealKey.objects.bulk_create(
        DealKey(commitment=promise, table=table, key=key.hex()) for promise, key in keys.items()
    )
    return keys


def keys_of(table: UUID) -> Keys:
    rows = DealKey.objects.filter(table=table).values_list("commitment", "key")
    return {promise: bytes.fromhex(key) for promise, key in rows}
