"""Asking for the review of a finished hand, and reading it."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import Literal
from uuid import UUID

import msgspec
from django.db import transaction
from msgspec.structs import asdict

from games.analyst import Tally
from games.records import Json
from games.review import Appraisal, Forecast, Mistake, Report, analyst_of
from league import clock
from league.errors import NotFound, Refusal
from league.log import store
from league.review.analysis import JOB, id_of_review, played_hand
from league.review.models import Review
from league.tables.domain.state import TableState
from league.tables.queries import visibility
from league.work import jobs
from league.work.models import Job

MAX_WAITING = 10
"""The reviews that one league can have waiting at once."""


class ToldMistake(Mistake, frozen=True):
    move_text: str
    better_text: str


class HandReview(msgspec.Struct, frozen=True):
    """The lists are empty until `status` is `ready`. Each `at` is a version, as in a replay."""

    status: Literal["none", "working", "failed", "ready"]
    players: Sequence[str]
    done: int = 0
    total: int = 0
    forecasts: Sequence[Forecast] = ()
    mistakes: Sequence[ToldMistake] = ()
    appraisals: Sequence[Appraisal] = ()
    tallies: Sequence[Tally] = ()


def review_of(table: TableState, hand: int) -> HandReview:
    review_id, names = _review_id(table, hand), visibility.seat_names(table)
    # Check the job before the row. The other way round, a job that finished in between would look
    # as if it had failed.
    working = _is_working(review_id)
    review = Review.objects.filter(id=review_id).defer("studies").first()
    if review is None:
        return HandReview("none", names)
    if not review.report:
        return HandReview("working" if working else "failed", names, review.done, review.total)
    # Use the names from when the hand ended, since a seat may have changed hands.
    then = visibility.seat_names(played_hand(table, hand).end)
    names = [*then, *names[len(then) :]]

    def words(move: Json) -> str:
        return analyst_of(table.game).phrase(table.game.parse_move(move), names)

    report = msgspec.json.decode(review.report, type=Report)
    mistakes = [
        ToldMistake(**asdict(each), move_text=words(each.move), better_text=words(each.better))
        for each in report.mistakes
    ]
    return HandReview(
        "ready",
        names,
        review.done,
        review.total,
        report.forecasts,
        mistakes,
        report.appraisals,
        report.tallies,
    )


def seat_in_hand(table: TableState, hand: int, sitters: Collection[str]) -> int | None:
    """The seat that one of `sitters` held as a finished hand ended."""
    return played_hand(table, hand).end.seat_of(sitters) if sitters else None


@transaction.atomic
def request_review(table: TableState, hand: int) -> None:
    """Start a review, or resume one that failed. Otherwise, asking again does nothing."""
    review_id, league = _review_id(table, hand), table.opened.league
    if _is_working(review_id) or Review.objects.filter(id=review_id).exclude(report="").exists():
        return
    in_hand = Job.objects.filter(kind=JOB, due__isnull=False).values("subject")
    if Review.objects.filter(id__in=in_hand, league=league, report="").count() >= MAX_WAITING:
        raise Refusal(f"This league has {MAX_WAITING} reviews waiting. Ask again in a few minutes.")
    outdated = Review.objects.filter(table=table.id, hand=hand).exclude(id=review_id)
    outdated.delete()
    Review.objects.get_or_create(
        id=review_id, defaults={"table": table.id, "hand": hand, "league": league}
    )
    jobs.schedule(JOB, review_id, clock.now())


def forget(table_id: UUID) -> None:
    Review.objects.filter(table=table_id).delete()


def _is_working(review_id: UUID) -> bool:
    job = Job.objects.filter(subject=review_id, due__isnull=False)
    return job.filter(subject__in=Review.objects.values("id")).exists()


def _is_copied(table: TableState, hand: int) -> bool:
    """Whether a practice table copied the whole hand. Copied events have no moves."""
    return not any(each.move for each in islice(store.read(table.id), table.hand_ends[hand - 1]))


def _review_id(table: TableState, hand: int) -> UUID:
    """The review's id, or `NotFound`. Every caller comes here, so no live hand is reviewed."""
    if table.game.analyst is None:
        raise NotFound(f"{table.game.title} has no Performance Review.")
    finished = len(table.hand_ends)
    if not 1 <= hand <= finished:
        raise NotFound(f"Only a finished hand can be reviewed. Hands finished: {finished}.")
    if table.opened.source and _is_copied(table, hand):
        raise NotFound("That hand was played at the table that this one was copied from.")
    return id_of_review(table.id, hand)
