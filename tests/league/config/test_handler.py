import asyncio
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.urls import path

from league.config.handler import THREADS, Handler

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]

CONTENT = bytes(range(256)) * 1000
files, endings = [], []


def download(request):
    files.append(io.BytesIO(CONTENT))
    return FileResponse(files[-1])


def endless(request):
    async def body():
        try:
            yield b"open"
            await asyncio.Event().wait()
        finally:
            endings.append(request)

    return StreamingHttpResponse(body())


urlpatterns = [
    path("echo", lambda request: HttpResponse(request.body)),
    path("download", download),
    path("endless", endless),
]


class Visit:
    def __init__(self, address, body=b""):
        self.inbox, self.sent = asyncio.Queue(), []
        self.inbox.put_nowait({"type": "http.request", "body": body})
        scope = {"type": "http", "method": "GET", "path": address, "server": ("localhost", 80)}
        self.task = asyncio.create_task(Handler()(scope, self.inbox.get, self._send))

    async def _send(self, message):
        self.sent.append(message)

    @property
    def body(self):
        return b"".join(message.get("body", b"") for message in self.sent)


def run(scenario):
    # In a thread of its own, since a browser test may have left an event loop in this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(scenario(), 60)).result()


def test_a_file_is_sent_whole_in_pieces_and_then_closed():
    async def scenario():
        await (visit := Visit("/download")).task
        return visit

    visit = run(scenario)
    assert (visit.body, len(visit.sent), files[-1].closed) == (CONTENT, 6, True)


def test_open_streams_hold_no_thread_and_end_when_their_clients_leave():
    async def scenario():
        streams = [Visit("/endless") for _ in range(THREADS + 1)]
        while not all(each.body for each in streams):
            await asyncio.sleep(0.01)
        await (echo := Visit("/echo", b"still here")).task
        before = len(endings)
        for each in streams:
            each.inbox.put_nowait({"type": "http.disconnect"})
            await each.task
        await asyncio.sleep(0.1)
        return echo.body, before, len(endings)

    assert run(scenario) == (b"still here", 0, THREADS + 1)
