"""Reasons and other free text, kept beside the log."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from league import sql
from league.errors import NotFound
from league.members.models import League, Note
from league.typed.names import clean_reason, may_name

FEW_IDS = 500
"""The most ids to list in one query."""


def notes_in(league: UUID | str, only: Collection[str] | None = None) -> dict[str, str]:
    """The league's notes by id. Each imported match may have one, so pass `only` if you can."""
    if only is not None and not only:
        return {}
    notes = Note.objects.filter(league_id=league)
    if only is not None and len(only) <= FEW_IDS:
        notes = notes.filter(id__in=only)
    return {str(note): text for note, text in notes.values_list("id", "text")}


class Traces(NamedTuple):
    """What free text may hold of a person."""

    names: Sequence[str]
    others: Sequence[str]
    """Such as addresses."""

    def pattern(self) -> re.Pattern[str]:
        longest_first = sorted(filter(None, [*self.names, *self.others]), key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)", re.I)


def harmless_texts(league: League, traces: Traces) -> set[str]:
    """The texts that `scrub_notes` would not touch. Finding them is slow, but needs no lock."""
    whole, texts = traces.pattern(), set(league.notes.values_list("text", flat=True))
    return {text for text in texts if not (whole.search(text) or may_name(text, traces.names))}


def scrub_notes(
    league: League, traces: Traces, pseudonym: str, harmless: Collection[str] = ()
) -> list[Note]:
    """Replace a person's names, and their other traces, wherever they stand whole.

    A part of a name may be somebody else's, or an ordinary word. The notes that hold one are
    marked for an organiser to check, and returned.
    """
    whole, doubtful = traces.pattern(), []
    stored = sql.rows("SELECT id, text FROM members_note WHERE league_id = %s", [league.id.hex])
    found = Note.objects.in_bulk([note for note, text in stored if text not in harmless])
    for note in sorted(found.values(), key=lambda note: (note.text, note.id)):
        rest = whole.split(note.text)
        if in_doubt := may_name(" ".join(rest), traces.names):
            note.to_check = True
            doubtful.append(note)
        if in_doubt or len(rest) > 1:
            note.text = pseudonym.join(rest)
            note.save()
    return doubtful


def notes_to_check(league: League) -> QuerySet[Note]:
    return league.notes.filter(to_check=True).order_by("text", "id")


def settle_note(league: League, note: UUID, text: str | None) -> Note:
    """Reword a note that is to be checked, or with None keep it. No other can be edited."""
    waiting = notes_to_check(league).filter(id=note)
    changes = {} if text is None else {"text": clean_reason(text)}
    if not waiting.update(to_check=False, **changes):
        raise NotFound("That reason is not among those to check. It may have been dealt with.")
    return league.notes.get(id=note)
