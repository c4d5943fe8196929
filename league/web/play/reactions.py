"""One-tap remarks. They are no part of a match, so they stay out of its log and are soon deleted.

They pass through the database only to reach the other web processes.
"""

from uuid import UUID

from league import clock
from league.errors import Refusal
from league.instants import MINUTE, SECOND
from league.web.models import Reaction

WORDS = {
    "nice": "Nice one!",
    "ouch": "Ouch.",
    "noted": "Noted.",
    "thanks": "Thanks!",
    "hmm": "Let me circle back…",
    "good-game": "Good game!",
}
_REMATCH = "rematch"
"""This reaction is not in the menu. Pressing Rematch sends it."""
PAUSE = 2 * SECOND
"""The least time between two reactions from one seat."""
FRESH = 5 * SECOND


def add(table_id: UUID, seat: int, kind: str) -> None:
    if kind not in WORDS:
        raise Refusal(f"The reactions are: {', '.join(WORDS)}.")
    now = clock.now()
    if Reaction.objects.filter(table=table_id, seat=seat, at__gt=now - PAUSE).exists():
        raise Refusal(f"Leave {PAUSE // SECOND} seconds between reactions.")
    _send(table_id, seat, kind)


def ask_for_rematch(table_id: UUID, seat: int) -> None:
    """Tell the players who are still at the finished table that a rematch is waiting."""
    _send(table_id, seat, _REMATCH)


def words_of(reaction: Reaction) -> str:
    return "Rematch?" if reaction.kind == _REMATCH else WORDS[reaction.kind]


def fresh() -> list[Reaction]:
    return list(Reaction.objects.filter(at__gt=clock.now() - FRESH).order_by("at"))


def _send(table_id: UUID, seat: int, kind: str) -> None:
    now = clock.now()
    Reaction.objects.filter(at__lt=now - MINUTE).delete()
    Reaction.objects.create(table=table_id, seat=seat, kind=kind, at=now)
