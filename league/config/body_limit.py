"""Refuses a huge request early. Django would store the whole body before any view checked it."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]

MAX_BODY = 64 * 2**20


def limit_bodies(application: Application, limit: int = MAX_BODY) -> Application:
    async def limited(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if int(dict(scope.get("headers", ())).get(b"content-length", 0)) > limit:
            return await _refuse(send, limit)
        received = 0

        async def counting() -> Message:
            """Counts the bytes as they arrive, since a chunked body does not declare its length."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                await _refuse(send, limit)
                return {"type": "http.disconnect"}
            return message

        return await application(scope, counting, send)

    return limited


async def _refuse(send: Send, limit: int) -> None:
    problem = {
        "type": "about:blank",
        "title": "Content Too Large",
        "status": 413,
        "rule": "body-too-large",
        "detail": f"No request can have more than {limit:,} bytes.",
    }
    headers = [(b"content-type", b"application/problem+json"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps(problem).encode()})
