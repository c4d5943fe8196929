"""Lists, a page at a time."""

from collections.abc import Sequence
from typing import Annotated, Generic, TypeVar

import msgspec
from django.db.models import Model, QuerySet
from msgspec import Meta
from rest_framework.utils.urls import replace_query_param

from api.calls import Call
from api.reading import Input

PAGE_SIZE = 100
PageSize = Annotated[int, Meta(ge=1, le=1000)]

T = TypeVar("T")
U = TypeVar("U")
M = TypeVar("M", bound=Model)


class Paging(Input, frozen=True):
    page: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    page_size: PageSize = PAGE_SIZE


class Page(msgspec.Struct, Generic[T], frozen=True):
    count: int
    next: str | None
    previous: str | None
    results: Sequence[T]

    def holding(self, results: Sequence[U]) -> "Page[U]":
        return Page(self.count, self.next, self.previous, results)


def page_of(call: Call, query: Paging, rows: Sequence[T]) -> Page[T]:
    return _page(call, query, len(rows), rows[_span(query)])


def page_of_rows(call: Call, query: Paging, rows: QuerySet[M]) -> Page[M]:
    return _page(call, query, rows.count(), list(rows[_span(query)]))


def link(call: Call, parameter: str, value: int) -> str:
    return replace_query_param(call.request.build_absolute_uri(), parameter, value)


def _span(query: Paging) -> slice:
    return slice((query.page - 1) * query.page_size, query.page * query.page_size)


def _page(call: Call, query: Paging, count: int, results: Sequence[T]) -> Page[T]:
    return Page(
        count=count,
        next=link(call, "page", query.page + 1) if query.page * query.page_size < count else None,
        previous=link(call, "page", query.page - 1) if query.page > 1 else None,
        results=results,
    )
