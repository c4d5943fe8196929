import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.asgi import get_asgi_application

from league.config.body_limit import limit_bodies


@pytest.mark.parametrize(("headers", "chunks_read"), [([(b"content-length", b"500")], 0), ([], 3)])
def test_a_huge_body_is_refused_without_being_read_to_its_end(headers, chunks_read):
    read, sent = [], []

    async def receive():
        read.append(b"x" * 40)
        return {"type": "http.request", "body": read[-1], "more_body": True}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/", "headers": headers}
    limited = limit_bodies(get_asgi_application(), limit=100)
    # In a thread of its own, since a browser test may have left an event loop in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, limited(scope, receive, send)).result()
    assert (len(read), sent[0]["status"], len(sent)) == (chunks_read, 413, 2)
