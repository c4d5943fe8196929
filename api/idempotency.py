"""A POST that is sent again with its `Idempotency-Key` gets the first answer, and runs once.

A service takes its own locks, so it cannot share a transaction with the record of its answer.
The key is therefore claimed first: a crash in between leaves a claim that tells every repeat that
the outcome is unknown, which is safer than doing the thing twice.

An answer may hold names or a new token, so it is stored encrypted under the caller's key, of
which only a digest is kept.
"""

from base64 import urlsafe_b64encode
from collections.abc import Callable

import msgspec
from cryptography.fernet import Fernet
from django.http import HttpResponse
from django.utils.crypto import salted_hmac

from api.calls import Call
from api.models import Answer
from api.problems import Rejected
from games.errors import GameError
from league import clock
from league.errors import Refusal
from league.instants import MINUTE
from league.log.store import Conflict

KEPT_FOR = 24 * 60 * MINUTE
LOST_AFTER = 5 * MINUTE
"""A killed process records nothing, so a claim this old is treated as a crash."""
_CRASHED = 500


def once(call: Call, body: object, run: Callable[[], HttpResponse]) -> HttpResponse:
    def digest(purpose: str, more: bytes = b"") -> bytes:
        secret = f"{call.account.id}\n{call.idempotency_key}\n".encode() + more
        return salted_hmac(f"{__name__}.{purpose}", secret, algorithm="sha256").digest()

    asked = msgspec.json.encode([call.request.get_full_path(), body], order="sorted")
    request, cipher = digest("request", asked).hex(), Fernet(urlsafe_b64encode(digest("answer")))
    Answer.objects.filter(made_at__lt=clock.now() - KEPT_FOR).delete()
    answer, first = Answer.objects.get_or_create(
        key=digest("key").hex(), defaults={"request": request, "made_at": clock.now()}
    )
    if not first:
        return _repeat(answer, request, cipher)
    try:
        response = run()
    except (Refusal, GameError, Rejected, Conflict):
        # Nothing was written, so the key is free to be tried again.
        answer.delete()
        raise
    except Exception:
        answer.status = _CRASHED
        answer.save()
        raise
    answer.status, answer.content = response.status_code, cipher.encrypt(response.content).decode()
    answer.save()
    return response


def _repeat(answer: Answer, request: str, cipher: Fernet) -> HttpResponse:
    if answer.request != request:
        detail = "That idempotency key has been used for a different request."
        raise Rejected(422, "idempotency-key-reused", detail, "Idempotency-Key")
    if answer.status is None and clock.now() < answer.made_at + LOST_AFTER:
        detail = "The first request with this key has not been answered yet. Try again shortly."
        raise Rejected(409, "in-progress", detail, "Idempotency-Key")
    if answer.status in (None, _CRASHED):
        detail = (
            "The first request with this key broke off, and may or may not have taken effect. "
            "Look whether it did and, if not, send it again with a new key."
        )
        raise Rejected(409, "outcome-unknown", detail, "Idempotency-Key")
    return HttpResponse(cipher.decrypt(answer.content), "application/json", answer.status)
