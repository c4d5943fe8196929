"""Changing a season's settings and its name, and deleting it."""

from django import forms
from django.urls import reverse

from league.admin.actions.base import Action, Group, SeasonAction
from league.admin.actions.settings import SettingsFields, activity_field, starts_field
from league.admin.actions.touched import Touched
from league.admin.subjects import Desk
from league.seasons import creation
from league.seasons.domain import commands as c
from league.seasons.domain.settings import RESULTS_ONLY
from league.words import listed


class ChangeSettings(SeasonAction[Desk]):
    slug, title, button = "settings", "Change settings", "Save the settings"
    explanation = "A change of format re-seats the rounds that have not opened."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return not subject.state.closed

    def prepare(self) -> None:
        state = self.subject.state
        self._settings = SettingsFields(self, state.settings, opened=bool(state.opened))
        self._touched = Touched(self)
        if not state.opened and not self.subject.ladder:
            self.fields["starts"] = starts_field("Leave empty for no change.")

    def cautions(self) -> list[str]:
        """Says which fields are filled in, when the user has followed a link from a warning."""
        filled = [f"“{field.label}”" for name, field in self.fields.items() if name in self.initial]
        if self.is_bound or not filled:
            return []
        return [f"Filled in for you: {listed(filled)}. Nothing changes until you save."]

    def groups(self) -> list[Group]:
        start = Group(None, ["starts"] if "starts" in self.fields else [])
        return [start, *self._settings.groups(unfolded=("Calendar", "Format"))]

    def command(self) -> c.ChangeSettings:
        self._touched.require_in_time()
        changes = self._settings.chosen(self.desk.settings.game)
        # The field is gone if the season has begun meanwhile, and the start is then refused.
        return self.desk.resolve.settings(changes, self.data.get("starts", "").strip())


class SetActivity(SeasonAction[Desk]):
    slug, title = "activity", "Set the activity"
    explanation = "All of the season’s results, old and new, then move that activity’s ratings."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.settings.game == RESULTS_ONLY

    def prepare(self) -> None:
        self.fields["activity"] = activity_field(self.subject.season.league)
        self.initial["activity"] = self.subject.settings.activity

    def command(self) -> c.ChangeSettings:
        return c.ChangeSettings({"activity": self.cleaned_data["activity"]})


class RenameSeason(Action[Desk]):
    slug, title = "rename", "Rename"
    explanation = "Links to the season keep working."

    name = forms.CharField(max_length=100)

    def prepare(self) -> None:
        self.initial["name"] = self.subject.season.name

    def perform(self) -> str:
        creation.rename(self.subject.season, self.cleaned_data["name"])
        return f"The season is now called {self.subject.season}."


class DeleteSeason(SeasonAction[Desk]):
    slug, title, dangerous = "delete", "Delete the season", True
    explanation = (
        "It disappears for good, and any table in play is abandoned. Its players stay in the "
        "league, and its short name is free again."
    )

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return all(result.status == "void" for result in subject.state.results.values())

    def command(self) -> c.DeleteSeason:
        self.destination = reverse("admin:seasons_season_changelist")
        return c.DeleteSeason()
