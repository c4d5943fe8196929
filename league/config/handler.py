"""Django under ASGI, with each request answered in one visit to one of a few threads.

Every view here is synchronous, and only a stream's body is not. Django's own handler would start
a thread for each request, cross to it a dozen times on the way through the middleware, and keep
it and its database connection for as long as a stream stayed open.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

THREADS = 32

_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.handle(scope, receive, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self._answer, thread_sensitive=False, executor=_threads)(request)

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        try:
            response = self.get_response(request)
        finally:
            close_old_connections()
        if isinstance(response, StreamingHttpResponse) and not response.is_async:
            response.streaming_content = _piece_by_piece(response)
        return response


def _piece_by_piece(response: Any) -> Any:
    """A file's content, which Django would otherwise read into memory whole."""
    response.block_size = ASGIHandler.chunk_size
    pieces = iter(response.streaming_content)
    take = sync_to_async(lambda: next(pieces, None), thread_sensitive=False, executor=_threads)

    async def content() -> Any:
        while (piece := await take()) is not None:
            yield piece

    return content()
