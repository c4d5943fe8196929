"""Reads the hidden fields of a form that sends a season a command.

`leagues/_submission.html` renders the other half.
"""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from league.errors import Refusal
from league.seasons.domain.decide.same_match import ANOTHER_MATCH
from league.seasons.service import Form


def form_of(request: HttpRequest) -> Form:
    """Each rendering has its own nonce, so the same data with the same nonce is a double click."""
    sent = request.POST
    key = repr(sorted(sent.lists())) if sent.get("nonce") else ""
    return Form(key, sent.getlist("accept"))


def seen(request: HttpRequest) -> int | None:
    """The revision of the result that the page showed. An unreadable one counts as out of date."""
    if (text := request.POST.get("seen")) is None:
        return None
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0


def which_match(request: HttpRequest, match: UUID | None) -> dict[str, Any]:
    """The fields of a `Report` that say which match it is about.

    They include the user's answer, if they were asked whether this is another match.
    """
    if answer := request.POST.get("replace"):
        try:
            named, revision = answer.split()
            return {"match": UUID(named), "seen": int(revision)}
        except ValueError:
            raise Refusal("The form is damaged. Open it again.") from None
    another = ANOTHER_MATCH in request.POST.getlist("accept")
    return {"match": match, "seen": seen(request), "another": another}
