"""Reporting, importing and mending results."""

from collections.abc import Collection
from itertools import islice
from typing import Any, TypeVar
from uuid import UUID

from django import forms

from league.admin.actions.base import Action, Group
from league.admin.actions.entries import PlayerAction
from league.admin.actions.fields import Parsed, Sheet, moment_field, reason_field
from league.admin.actions.orders import OrderFields
from league.admin.subjects import Desk, Match
from league.errors import Refusal
from league.seasons import corrections, results
from league.seasons.attention import finals_warnings
from league.seasons.fixtures import season_results
from league.seasons.importing import Imported, import_results
from league.seasons.models import Result
from league.seasons.settings import parse_number
from league.seasons.state import Slot
from league.sheets import read_results
from league.words import counted

Subject = TypeVar("Subject")

PREVIEW_MATCHES = 200
_MOST_WARNINGS = 20
_OPTIONS_AS_FIELDS = {
    "--add-players": "Ticking “Add players”",
    "Pass --date-order": "Set “Date order” to",
    "pass --date-order": "set “Date order” to",
    "--date-order": "to",
}
"""A refusal names the command's option that settles it, which here is a field."""


def _outcome(action: Action[Any], desk: Desk, match: UUID) -> str:
    (row,) = season_results(desk.season, [results.find_result(desk.season, match)])
    action.warn(finals_warnings(desk.season))
    return f"{row.status.capitalize()}: {row.order or 'the table is cancelled'}"


def _first(warnings: list[str]) -> list[str]:
    more = len(warnings[_MOST_WARNINGS:])
    return warnings[:_MOST_WARNINGS] + [f"And {counted(more, 'more warning')}."] * bool(more)


class _Reporting(Action[Subject]):
    slug, page = "report", "admin/desk/order.html"
    explanation = "An organiser’s report counts at once."

    def ask(self, desk: Desk, slot: Slot | None) -> None:
        self._desk, self._table = desk, slot and slot.id
        self.order = OrderFields(self, desk, slot)
        self.fields["played"] = moment_field(desk.settings.zone, "Played", "Leave empty for now.")

    def groups(self) -> list[Group]:
        return [Group(None, ["played"])]

    def perform(self) -> str:
        result = results.report(
            self._desk.season,
            self.actor,
            self.order.placings(),
            table=self._table,
            played_at=self.cleaned_data["played"],
        )
        return _outcome(self, self._desk, result.id)


class ReportLadderMatch(_Reporting[Desk]):
    title = "Report a match"

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.ladder and subject.takes_reports

    def prepare(self) -> None:
        self.ask(self.subject, None)


class ReportTable(_Reporting[Match]):
    title = "Report"

    @classmethod
    def applies(cls, subject: Match) -> bool:
        return subject.desk.takes_reports and subject.opened and not subject.result

    def prepare(self) -> None:
        self.ask(self.subject.desk, self.subject.slot)


class Confirm(Action[Match]):
    slug, title = "confirm", "Confirm"
    explanation = "The result counts as reported. That overrules any dispute."

    @classmethod
    def applies(cls, subject: Match) -> bool:
        return subject.status in Result.PENDING

    def perform(self) -> str:
        match = self.subject
        results.confirm(match.desk.season, self.actor, match.id)
        return _outcome(self, match.desk, match.id)


class Dispute(Action[Match]):
    slug, title = "dispute", "Dispute"
    explanation = "The result will not count until it is confirmed, corrected or reported again."

    reason = reason_field()

    @classmethod
    def applies(cls, subject: Match) -> bool:
        return subject.status == Result.Status.REPORTED

    def perform(self) -> str:
        match = self.subject
        results.dispute(match.desk.season, self.actor, match.id, self.cleaned_data["reason"])
        return _outcome(self, match.desk, match.id)


class Correct(Action[Match]):
    slug, title, page = "correct", "Correct", "admin/desk/order.html"
    explanation = "Standings and ratings become what they would have been from the start."

    reason = reason_field()

    @classmethod
    def applies(cls, subject: Match) -> bool:
        return subject.result is not None

    def prepare(self) -> None:
        match, zone = self.subject, self.subject.desk.settings.zone
        assert match.result
        self.order = OrderFields(self, match.desk, match.slot, match.result.placings)
        self.fields["played"] = moment_field(zone, "Played", "Leave empty for no change.")

    def groups(self) -> list[Group]:
        return [Group(None, ["reason", "played"])]

    def perform(self) -> str:
        match, data = self.subject, self.cleaned_data
        placings = self.order.placings() if self.order.changed else []
        if self.order.changed and not placings:
            raise Refusal("The order is empty. To strike the result out, void it.")
        corrections.correct(
            match.desk.season, self.actor, match.id, placings, data["reason"], data["played"]
        )
        return _outcome(self, match.desk, match.id)


class Void(Action[Match]):
    slug, title, dangerous = "void", "Void", True
    explanation = "The match will count for nothing. A correction can bring it back."

    reason = reason_field()

    @classmethod
    def applies(cls, subject: Match) -> bool:
        if subject.result is None:
            return subject.opened and not subject.desk.state.closed
        return subject.status != Result.Status.VOID

    def perform(self) -> str:
        match = self.subject
        corrections.void(match.desk.season, self.actor, match.id, self.cleaned_data["reason"])
        return _outcome(self, match.desk, match.id)


class Adjust(PlayerAction):
    slug, title = "adjust", "Bonus or penalty"

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        return desk.state.entrants

    def prepare(self) -> None:
        super().prepare()
        zone = self.subject.settings.zone
        self.fields["points"] = Parsed(parse_number, help_text="Negative for a penalty.")
        self.fields["reason"] = reason_field()
        self.fields["since"] = moment_field(zone, "Counts from", "Leave empty for now.")

    def perform(self) -> str:
        season, data = self.subject.season, self.cleaned_data
        corrections.adjust(
            season, self.actor, self.player, data["points"], data["reason"], data["since"]
        )
        self.warn(finals_warnings(season))
        return f"Gave {self.player} {float(data['points']):+g} points."


class ImportResults(Action[Desk]):
    slug, title = "import", "Import results"
    explanation = "All of it goes in or none, and a match that is already there is skipped."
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
            "or a row for each match (date, 1st, 2nd and so on), under those headings.",
        )

    def groups(self) -> list[Group]:
        return [Group(None, [*self._sheet.fields, "add_players", "date_order"])]

    def preview(self) -> dict[str, Any]:
        outcome = self._import(dry_run=True)
        matches = list(islice(outcome.preview(), PREVIEW_MATCHES))
        return {
            "outcome": outcome,
            "warnings": _first(outcome.warnings),
            "matches": matches,
            "more": len(outcome.added) - len(matches),
        }

    def perform(self) -> str:
        outcome = self._import(dry_run=False)
        self.warn([*_first(outcome.warnings), *finals_warnings(self.subject.season)])
        return (
            f"Added {counted(len(outcome.added), 'match', 'matches')} and "
            f"{counted(len(outcome.new_players), 'player')}; "
            f"{outcome.already_there:,} already there."
        )

    def _import(self, dry_run: bool) -> Imported:
        content, data = self._sheet.content(), self.cleaned_data
        if content is None:
            raise Refusal("Paste the results, or upload a file.")
        try:
            matches = read_results(content, date_order=data["date_order"] or None)
            return import_results(
                self.subject.season,
                self.actor,
                matches,
                add_players=data["add_players"],
                dry_run=dry_run,
            )
        except Refusal as refusal:
            text = str(refusal)
            for option, field in _OPTIONS_AS_FIELDS.items():
                text = text.replace(option, field)
            raise Refusal(text) from None
