"""The page of a hand's Performance Review."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from league.errors import NotFound
from league.review.reviews import HandReview, request_review, review_of, seat_in_hand
from league.tables.domain.state import TableState
from league.tables.practice import seats_on_offer
from league.tables.queries.access import visible_table
from league.web.errors import shows_refusals
from league.web.leagues.queries import number
from league.web.play import visitors
from league.web.review.chart import chart_of


@require_http_methods(["GET", "HEAD", "POST"])
@shows_refusals
def review(request: HttpRequest, table_id: UUID, hand: int) -> HttpResponse:
    """Whoever may replay a hand may ask for its review."""
    table = visible_table(request.user, table_id)
    if request.method == "POST":
        request_review(table, hand)
        return redirect("review", table_id, hand)
    context = _shown(request, table, hand, review_of(table, hand), in_replay=False)
    context["practice_seats"] = seats_on_offer(table, hand)
    return render(request, "review/review.html", context)


def panel(request: HttpRequest, table: TableState, hand: int) -> dict[str, object]:
    try:
        return _shown(request, table, hand, review_of(table, hand), in_replay=True)
    except NotFound:
        return {}


def _shown(
    request: HttpRequest, table: TableState, hand: int, review: HandReview, *, in_replay: bool
) -> dict[str, object]:
    """The context for one seat's review: the seat asked for, else the reader's, else all seats."""
    names = review.players
    context = {"table_id": table.id, "hand": hand, "game": table.game, "review": review}
    if review.status != "ready":
        return context
    by_seat = {each.seat: each for each in review.appraisals}
    own, asked = seat_in_hand(table, hand, visitors.sitters(request)), number(request, "seat")
    if in_replay and own is None:
        asked = None  # A spectator sees everybody's mistakes, whichever seat's view they chose.
    subject = next((by_seat[seat] for seat in (asked, own) if seat in by_seat), None)
    mistakes = [each for each in review.mistakes if not subject or each.seat == subject.seat]
    return context | {
        "subject": subject,
        "subject_name": subject and names[subject.seat],
        "is_own": subject and subject.seat == own,
        "seats": [(seat, names[seat]) for seat in sorted(by_seat)],
        "chart": chart_of(review, mistakes),
        "mistakes": [(names[each.seat], each) for each in mistakes],
        "appraisals": [
            (
                names[each.seat],
                each,
                [
                    (tally.counts[each.seat], tally.out_of and tally.out_of[each.seat])
                    for tally in review.tallies
                ],
            )
            for each in review.appraisals
        ],
        "practice": table.opened.source is not None,
    }
