"""The job that studies a hand, a few steps at a time."""

import threading
import time
from collections.abc import Callable
from itertools import islice
from typing import Any
from uuid import UUID, uuid5

import msgspec

from games.review import METHOD, Decision, Notes, Study
from league import clock
from league.instants import SECOND
from league.review.models import Review
from league.tables.domain.state import TableState
from league.tables.queries.hands import PlayedHand, PlayedMove, finished_hands
from league.tables.queries.loading import load
from league.work.bot_pool import think

JOB = "review"

# One stint and its last step must together take less time than a job's lease.
STINT_SECONDS = 5.0
_STEP_SECONDS = 20.0

_SAVE_SECONDS = 0.5

_one_at_a_time = threading.Lock()
"""Only one review thinks at a time, so that the pool always has a process free for bots."""


def id_of_review(table: UUID, hand: int) -> UUID:
    """The id depends on `METHOD`, so a review stored by an earlier method is never read."""
    return uuid5(table, f"review:{hand}:{METHOD}")


def played_hand(table: TableState, hand: int) -> PlayedHand:
    return next(islice(finished_hands(table), hand - 1, None))


def analyse(review_id: UUID) -> int | None:
    if not _one_at_a_time.acquire(blocking=False):
        return clock.now() + SECOND
    try:
        review = Review.objects.filter(id=review_id, report="").first()
        if review is None or review.id != id_of_review(review.table, review.hand):
            return None
        return None if _go_on(review) else clock.now()
    finally:
        _one_at_a_time.release()


def _go_on(review: Review) -> bool:
    """Work on the review for one stint, saving progress. Returns whether it is complete."""
    stop = time.monotonic() + STINT_SECONDS
    hand = played_hand(load(review.table), review.hand)
    decisions = (_decision(move, hand.end) for move in hand.moves)
    notes = msgspec.json.decode(review.studies, type=Notes) if review.total else Notes()
    study = Study(hand.end.game, decisions, hand.end.match, notes)
    total, save_at = max(1, len(study.judged)), 0.0
    row = Review.objects.filter(id=review.id, report="")
    while study.go_on(_think):
        if (now := time.monotonic()) < min(save_at, stop):
            continue
        done, save_at = int(total * study.progress()), now + _SAVE_SECONDS
        # Another worker may have got further, or a rebuild may have removed the row.
        saved = row.filter(done__lte=done).update(done=done, total=total, studies=_json(notes))
        if not saved or now >= stop:
            return False
    report = study.report(hand.events, hand.end.version)
    row.update(done=total, total=total, report=_json(report), studies="[]")
    return True


def _decision(played: PlayedMove, end: TableState) -> Decision:
    """A move as a decision to review.

    A seat can change hands, and the review is of whoever held it when the hand ended. Anybody
    else's move counts as a stand-in's.
    """
    before, seat, actor, move, _ = played
    decision = Decision(before.version, before.match, seat, move)
    if actor.kind == "stand-in" or actor.id != end.seats[seat].player:
        return decision._replace(by="stand-in")
    return decision._replace(by="bot") if actor.kind == "bot" else decision


def _think(step: Callable[[], Any]) -> Any:
    return think(step, seconds=_STEP_SECONDS)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
