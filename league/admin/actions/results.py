"""Importing results, and ruling on those that are in."""

from itertools import islice
from typing import Any

from django import forms

from league.admin.actions.base import Group, SeasonAction, first_warnings
from league.admin.actions.fields import Sheet, reason_field
from league.admin.subjects import Desk, Match
from league.errors import Refusal
from league.seasons.domain import commands as c
from league.seasons.service import preview
from league.web.submissions import seen

PREVIEW_MATCHES = 200


class Confirm(SeasonAction[Match]):
    slug, title, button = "confirm", "Confirm", "Confirm the result"
    explanation = "The result counts as reported. That overrules any dispute."

    @classmethod
    def applies(cls, subject: Match) -> bool:
        return bool(subject.result and subject.result.pending)

    def command(self) -> c.Confirm:
        return c.Confirm(self.subject.id, seen=seen(self.request))


class Dispute(SeasonAction[Match]):
    slug, title = "dispute", "Dispute"
    explanation = "The result will not count until it is confirmed, corrected or reported again."

    reason = reason_field()

    @classmethod
    def applies(cls, subject: Match) -> bool:
        return subject.status == "reported"

    def command(self) -> c.Dispute:
        return c.Dispute(self.subject.id, self.cleaned_data["reason"], seen=seen(self.request))


class Void(SeasonAction[Match]):
    slug, title, dangerous = "void", "Void", True
    explanation = "The match will count for nothing. A correction can bring it back."

    reason = reason_field()

    @classmethod
    def applies(cls, subject: Match) -> bool:
        if subject.result is None:
            return subject.opened and not subject.desk.state.closed
        return subject.status != "void"

    def command(self) -> c.Void:
        return c.Void(self.subject.id, self.cleaned_data["reason"], seen(self.request))


class ImportResults(SeasonAction[Desk]):
    slug, title = "import", "Import results"
    explanation = "If any row is wrong, nothing is imported. A match that is already in is skipped."
    preview_template = "admin/desk/import_preview.html"

    add_players = forms.BooleanField(
        required=False, help_text="Enter every name that is not yet in the season."
    )
    date_order = forms.ChoiceField(
        required=False,
        choices=[("", "Work it out"), ("dmy", "dmy: day first"), ("mdy", "mdy: month first")],
        help_text="How to read a date such as 03/04/2026.",
    )

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.takes_reports

    def prepare(self) -> None:
        self._sheet = Sheet(
            self,
            "Paste the results",
            "A row for each player (match, date, player, and place or score), "
            "or a row for each match (date, 1st, 2nd and so on; or date, home, away and score), "
            "under those headings.",
        )

    def groups(self) -> list[Group]:
        return [
            Group(None, ["pasted", *self._sheet.upload, "add_players"]),
            Group("If it is read wrongly", [*self._sheet.hints, "date_order"], folded=True),
        ]

    def preview(self) -> dict[str, Any]:
        receipt = preview(self.desk.season, self.actor, self.command())
        matches = list(islice(receipt.imported.preview(), PREVIEW_MATCHES))
        return {
            "outcome": receipt.imported,
            "reading": self._reading,
            "warnings": first_warnings(receipt.warnings),
            "matches": matches,
            "more": len(receipt.imported.added) - len(matches),
        }

    def perform(self) -> str:
        done = super().perform()
        self.tell_reading(self._reading)
        return done

    def command(self) -> c.ImportResults:
        if (content := self._sheet.content()) is None:
            raise Refusal("Paste the results, or upload a file.")
        order, add = self.values("date_order", "add_players")
        command = self.desk.resolve.results(
            content, date_order=order or None, add_players=add, **self._sheet.choices()
        )
        self._reading = command.reading
        return command
