"""Making a season, with a preview of its real plan, and changing its settings."""

from typing import Any, TypeVar

from django import forms
from django.urls import reverse
from django.utils.text import slugify

from league.admin.actions.base import Action, Group
from league.admin.actions.fields import MomentInput, Sheet, bot_names, moment_field
from league.admin.actions.settings import SettingsFields
from league.admin.subjects import Desk
from league.archive.importing import import_season
from league.errors import Refusal
from league.members.access import Visitor, organised_leagues
from league.members.models import League, Player
from league.members.players import players_for
from league.seasons import creation
from league.seasons.entries import lookalikes
from league.seasons.planning import describe_plan, match_length
from league.seasons.settings import game_titles, new_settings
from league.seasons.times import parse_moment, readable
from league.sheets import RosterRow, clean_name, name_key, read_roster

Subject = TypeVar("Subject")

MOST_BOTS = 100
PREVIEW_TABLES = 300
_NO_START = "Leave empty for a draft, which you start by hand."


class RosterFields:
    """Adds a roster, and a number of bots to go with it, to a form."""

    def __init__(self, form: forms.Form, bots: list[str]) -> None:
        self._form = form
        self._sheet = Sheet(
            form,
            "Paste the roster",
            "One name to a line, or columns from a spreadsheet: name, and if you like "
            "email, timezone, site and bot.",
        )
        self.fields = [*self._sheet.fields]
        if bots:
            form.fields["bots"] = forms.IntegerField(
                label="Bots to add", min_value=0, max_value=MOST_BOTS, required=False
            )
            form.fields["bot"] = forms.ChoiceField(
                label="Kind of bot",
                choices=[(bot, bot) for bot in bots],
                initial="steady",
                required=False,
            )
            self.fields += ["bots", "bot"]

    def players(self, league: League, entered: frozenset[str] = frozenset()) -> list[Player]:
        """Bots that the league has already are used again, unless they are `entered`."""
        content, data = self._sheet.content(), self._form.cleaned_data
        rows = [] if content is None else read_roster(content)
        if count := data.get("bots"):
            kind = data["bot"] or "steady"
            taken = {name_key(row.name) for row in rows} | {
                player.key
                for player in league.players.all()
                if player.bot != kind or str(player.id) in entered
            }
            names = (f"{kind.capitalize()} bot {n}" for n in range(1, count + len(taken) + 1))
            free = [name for name in names if name_key(name) not in taken]
            rows += [RosterRow(name, "", "", "", kind, 0) for name in free[:count]]
        return players_for(league, rows)


class _Drafting(Action[Subject]):
    preview_template = "admin/desk/plan_preview.html"

    name = forms.CharField(max_length=100, help_text="Such as Spring 2027.")
    address = forms.CharField(
        label="Short name",
        max_length=50,
        required=False,
        help_text="Used in addresses and commands. Leave empty to make it from the name.",
    )

    def draft(self, name: str, slug: str) -> creation.Draft:
        raise NotImplementedError

    def preview(self) -> dict[str, Any]:
        draft = self._draft()
        state, rounds, room = draft.state, [], PREVIEW_TABLES
        for each in draft.rounds():
            if room > 0:
                starts_at = state.starts_at(each.number)
                rounds.append((each, starts_at and readable(starts_at, state.settings.zone)))
                room -= len(each.tables)
        return {
            "season": draft.season,
            "summary": describe_plan(state, draft.players),
            "length": match_length(state.settings),
            "newcomers": [player.name for player in draft.players if player._state.adding],
            "warnings": lookalikes(draft.season.league, draft.players),
            "rounds": rounds,
            "more_rounds": len(state.rounds) - len(rounds),
        }

    def perform(self) -> str:
        draft = self._draft()
        season = creation.create_season(draft, self.actor)
        self.destination = reverse("admin:seasons_season_change", args=[season.id])
        return f"Created {season}. {describe_plan(draft.state)}"

    def _draft(self) -> creation.Draft:
        name = self.cleaned_data["name"]
        if not (slug := self.cleaned_data["address"] or slugify(name)[:50]):
            raise Refusal("Give a short name in Latin letters or digits, such as spring-2027.")
        return self.draft(name, slug)


class CreateSeason(_Drafting[Visitor]):
    slug, title = "add", "Create a season"
    explanation = "Nothing is stored until you have seen the plan."

    def prepare(self) -> None:
        leagues = organised_leagues(self.subject)
        self.fields["league"] = forms.ModelChoiceField(
            leagues, empty_label=None if len(leagues) == 1 else "Choose a league"
        )
        self.fields["game"] = forms.ChoiceField(choices=list(game_titles().items()))
        self.fields["starts"] = forms.CharField(
            label="Round 1 opens",
            required=False,
            widget=MomentInput,
            help_text=f"In the season’s time zone. {_NO_START}",
        )
        self._roster = RosterFields(self, bot_names())
        self._settings = SettingsFields(self, None)

    def groups(self) -> list[Group]:
        return [
            Group("Season", ["league", "name", "address", "game", "starts"]),
            Group("Players", self._roster.fields),
            *self._settings.groups,
        ]

    def draft(self, name: str, slug: str) -> creation.Draft:
        league, game, starts = (self.cleaned_data[key] for key in ("league", "game", "starts"))
        players = self._roster.players(league)
        chosen = {"game": game, "timezone": league.timezone} | self._settings.chosen(game)
        settings = new_settings(chosen, has_roster=bool(players))
        starts_at = parse_moment(starts, settings.zone) if starts else None
        return creation.draft_season(
            league, slug, settings, players, name=name, starts_at=starts_at
        )


class NextSeason(_Drafting[Desk]):
    slug, title = "next", "Next season"
    explanation = "The same settings and the players who stayed, in a new order of seating."

    def prepare(self) -> None:
        if not self.subject.ladder:
            zone = self.subject.settings.zone
            self.fields["starts"] = moment_field(zone, "Round 1 opens", _NO_START)

    def draft(self, name: str, slug: str) -> creation.Draft:
        starts_at = self.cleaned_data.get("starts")
        return creation.draft_next_season(self.subject.season, slug, name=name, starts_at=starts_at)


class ImportSeason(Action[Visitor]):
    slug, title = "import", "Import a season"
    explanation = "An export is checked, event by event, and then taken in with its league."

    file = forms.FileField(label="Export", help_text="The .jsonl file of one season.")

    @classmethod
    def applies(cls, subject: Visitor) -> bool:
        """An export names its own league, which may be anybody's."""
        return subject.is_superuser

    def perform(self) -> str:
        season = import_season(self.cleaned_data["file"])
        self.destination = reverse("admin:seasons_season_change", args=[season.id])
        return f"Imported {season} into {season.league}."


class ChangeSettings(Action[Desk]):
    slug, title = "settings", "Change settings"
    explanation = "A change of format re-seats the rounds that have not opened."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return not subject.state.closed

    def prepare(self) -> None:
        state = self.subject.state
        self._settings = SettingsFields(self, state.settings, opened=bool(state.opened))
        if not state.opened and not self.subject.ladder:
            self.fields["starts"] = forms.CharField(
                label="Round 1 opens",
                required=False,
                widget=MomentInput,
                help_text="In the season’s time zone. Leave empty for no change.",
            )

    def groups(self) -> list[Group]:
        return [Group(None, ["starts"] * ("starts" in self.fields)), *self._settings.groups]

    def perform(self) -> str:
        desk = self.subject
        changes = self._settings.chosen(desk.settings.game)
        creation.change_settings(desk.season, self.actor, changes, self.cleaned_data.get("starts"))
        return f"Saved the settings. {describe_plan(Desk(desk.season).state)}"


class RenameSeason(Action[Desk]):
    slug, title = "rename", "Rename"
    explanation = "Its addresses stay as they are."

    name = forms.CharField(max_length=100)

    def prepare(self) -> None:
        self.initial["name"] = self.subject.season.name

    def perform(self) -> str:
        season = self.subject.season
        season.name = clean_name(self.cleaned_data["name"])
        season.save(update_fields=["name"])
        return f"The season is now called {season}."
