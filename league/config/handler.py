"""Django under ASGI, with each request handled from start to end on one thread of a small pool.

Every view here is synchronous. Only the body of a stream is asynchronous. Django's own handler
would start a thread for each request, and switch to it a dozen times on the way through the
middleware. It would also keep the thread and its database connection while a stream stayed open.

No setting changes that, so this builds on undocumented methods of `ASGIHandler`. Check them
whenever Django is upgraded.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, TypeVar

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpResponseBase, StreamingHttpResponse

THREADS = 32

T = TypeVar("T")

_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response = await in_a_thread(lambda: self._answer(scope, body))
            if response.streaming:
                await self._stream(response, receive, send)
            else:
                await self.send_response(response, send)

    def _answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        request_started.send(type(self), scope=scope)
        try:
            request, refusal = self.create_request(scope, body)
            response: Any = refusal if request is None else self.get_response(request)
        finally:
            close_old_connections()
        if not isinstance(response, StreamingHttpResponse):
            response.close()
        elif not response.is_async:
            # A file, which Django would otherwise read into memory whole.
            response.block_size = self.chunk_size  # type: ignore[attr-defined]
            response.streaming_content = _piece_by_piece(iter(response))
        return response  # type: ignore[no-any-return]

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Send a streaming response until its body ends, or the client disconnects."""
        sending = asyncio.create_task(self.send_response(response, send))
        tasks = (sending, asyncio.create_task(receive()))
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await in_a_thread(response.close)
        if not sending.cancelled():
            sending.result()


async def in_a_thread(work: Callable[[], T]) -> T:
    return await sync_to_async(work, thread_sensitive=False, executor=_threads)()


async def _piece_by_piece(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    while (piece := await in_a_thread(lambda: next(pieces, None))) is not None:
        yield piece
