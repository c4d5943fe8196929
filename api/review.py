from uuid import UUID

from api.calls import Call
from api.reading import Number
from api.routes.tables import find_table
from api.routing import operation, route
from league.review.reviews import HandReview, request_review, review_of


def get_review(call: Call, id: UUID, n: Number) -> HandReview:
    """The Performance Review of a finished hand, or how far it has got."""
    return review_of(find_table(call, id), n)


def ask_for_review(call: Call, id: UUID, n: Number) -> HandReview:
    """Ask for the review, and then poll until its `status` is `ready`. Asking twice is harmless."""
    table = find_table(call, id)
    request_review(table, n)
    return review_of(table, n)


urlpatterns = [
    route(
        "tables/<uuid:id>/hands/<int:n>/review/",
        "review",
        get=get_review,
        post=operation(ask_for_review, 202),
    ),
]
