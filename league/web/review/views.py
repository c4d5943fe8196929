"""The page of a hand's Performance Review."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse


def review(request: HttpRequest, table_id: UUID, hand: int) -> HttpResponse:
    raise Http404
