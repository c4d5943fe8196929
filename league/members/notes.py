"""Reasons and other free text, kept beside the log."""

import unicodedata

from league.errors import Refusal
from league.members.models import League, Note

MAX_REASON = 500


def write_reason(league: League, text: str) -> str:
    """Store a reason, and return the id by which an event names it."""
    reason = " ".join(text.split())
    if not reason:
        raise Refusal("Give a reason: it goes into the season's history.")
    if len(reason) > MAX_REASON:
        raise Refusal(f"A reason can have {MAX_REASON} characters; this one has {len(reason)}.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in reason):
        raise Refusal("A reason cannot hold control characters.")
    return str(Note.objects.create(league=league, text=reason).id)


def notes_in(league: League) -> dict[str, str]:
    return {str(note): text for note, text in league.notes.values_list("id", "text")}
