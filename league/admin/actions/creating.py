"""Making a season, with a preview of its real plan."""

from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.urls import reverse

from league import reader
from league.admin.actions.base import Action, Group
from league.admin.actions.fields import bot_names
from league.admin.actions.kinds import KINDS
from league.admin.actions.roster import RosterFields
from league.admin.actions.settings import SettingsFields, activity_field, as_fields, starts_field
from league.admin.site import site
from league.admin.subjects import Desk
from league.archive.importing import import_season
from league.errors import Refusal
from league.members.access import Visitor, organised_leagues
from league.members.models import League
from league.seasons import creation
from league.seasons.domain import commands as c
from league.seasons.domain.settings import RESULTS_ONLY, game_titles
from league.seasons.models import Season
from league.seasons.queries.fixtures import how_played, match_length, round_rows
from league.seasons.queries.timing.cautions import Remedy
from league.seasons.service import execute, preview
from league.typed.moments import readable
from league.web.zones import read_in

Subject = TypeVar("Subject")

PREVIEW_TABLES = 300
_NO_START = "Leave empty to start it yourself."


class _Drafting(Action[Subject]):
    preview_template, button = "admin/desk/plan_preview.html", "See the plan"

    name = forms.CharField(max_length=100, help_text="Such as Spring 2027.")
    address = forms.CharField(
        label="Short name",
        max_length=50,
        required=False,
        help_text="Used in addresses and commands. Leave empty to make it from the name.",
    )

    def league(self) -> League:
        raise NotImplementedError

    def command(self) -> c.CreateSeason:
        raise NotImplementedError

    def preview(self) -> dict[str, Any]:
        season, command = self._season(), self.command()
        receipt, rounds, room = preview(season, self.actor, command), [], PREVIEW_TABLES
        state, known = receipt.state, set(season.league.players.values_list("name", flat=True))
        for each in round_rows(state, names=receipt.facts.all_names()):
            if room > 0:
                starts_at = state.starts_at(each.number)
                rounds.append((each, starts_at and readable(starts_at, reader.zone())))
                room -= len(each.tables)
        return {
            "season": season,
            "summary": receipt.plan,
            "played": how_played(state.settings),
            "length": match_length(state.settings),
            "newcomers": [person.name for person in command.people if person.name not in known],
            "warnings": receipt.warnings,
            "cautions": receipt.cautions,
            "rounds": rounds,
            "more_rounds": len(state.rounds) - len(rounds),
        }

    def perform(self) -> str:
        receipt = execute(season := self._season(), self.actor, self.command())
        self.destination = reverse("admin:seasons_season_change", args=[season.id])
        return receipt.text

    def _season(self) -> Season:
        return creation.new_season(self.league(), *self.values("address", "name"))


class CreateSeason(_Drafting[Visitor]):
    """The first page asks for a kind of season, and for the league if there is a choice."""

    slug, title, page = "add", "Create a season", "admin/desk/create.html"

    def prepare(self) -> None:
        request, leagues = self.request, organised_leagues(self.subject)
        wanted = request.POST.get("league") or request.GET.get("league")
        found = [each for each in leagues if wanted in (None, str(each.id))]
        kind = KINDS.get(request.GET.get("kind", "other" if self.is_bound else ""))
        if kind is None or len(found) != 1:
            context = {"kinds": KINDS, "leagues": leagues, "wanted": wanted}
            self.first_page = site.page(request, "admin/desk/kinds.html", self.title, **context)
            return
        self.kind, (self._league,) = kind, found
        for name, value in parse_qsl(request.POST.get("preview", "")):
            self.data[name] = value  # type: ignore[index]
        reader.visits(lambda: self._league.timezone)
        self.fields["name"].help_text = ""
        self.fields["name"].widget.attrs["placeholder"] = f"Such as {kind.example}"
        games = game_titles() | {RESULTS_ONLY: "Another game or sport"}
        self.fields["game"] = forms.ChoiceField(
            choices=list(games.items()), initial=kind.presets.get("game")
        )
        self.fields["activity"] = activity_field(self._league)
        if kind.presets.get("pairing") != "ladder":
            self.fields["starts"] = starts_field(_NO_START)
            self.fields["starts"].help_text = f"In the time zone chosen here. {_NO_START}"
            self.fields["sign_up"] = forms.BooleanField(
                label="People sign up themselves", required=False
            )
        self._roster = RosterFields(self, self._league, bot_names())
        self._settings = SettingsFields(
            self, None, presets={"timezone": reader.zone().key, **kind.presets}
        )

    def groups(self) -> list[Group]:
        kind, sign_up, divisions = (
            self.kind,
            ("sign_up_until", "capacity"),
            ("divisions", "promote"),
        )
        who, when = self._roster.group("Who plays?"), Group("When?", [kind.when])
        asked = [*kind.how, *kind.when, *sign_up]
        if "sign_up" in self.fields:
            who = who._replace(fields=["sign_up", sign_up, *who.fields])
        if kind.lasts:
            who = who._replace(
                inner=[*who.inner, Group("Split them into divisions", [divisions], folded=True)]
            )
            when = when._replace(fields=[*when.fields, "repeat"])
            asked += [*divisions, "repeat"]
        return [
            Group(None, ["name", ("game", "activity", *kind.how)]),
            who,
            when,
            Group("More settings", ["address"], folded=True, inner=self._settings.groups(asked)),
        ]

    def league(self) -> League:
        return self._league

    def command(self) -> c.CreateSeason:
        game, activity = self.values("game", "activity")
        # The page hides the fields that the chosen game makes pointless, so set them here.
        fixed = {"activity": activity, "play": "in-person"} if game == RESULTS_ONLY else {}
        chosen = {"game": game} | self._settings.chosen(game) | fixed
        starts = self.cleaned_data.get("starts")
        chosen |= self._sign_up(starts)
        read_in(self.request, chosen.setdefault("timezone", reader.zone().key))
        return creation.from_choices(self._league, chosen, self._roster.rows(), starts)

    def _sign_up(self, starts: str | None) -> dict[str, Any]:
        """The closing time and the number of places count only if the sign-up box is ticked."""
        until, capacity = self.values("sign_up_until", "capacity")
        if not self.cleaned_data.get("sign_up"):
            return {"sign_up_until": None, "capacity": None}
        if not (until or capacity or starts):
            message = (
                "Say when sign-up closes, or when round 1 opens, or how many places there are."
            )
            raise Refusal(message, "no-closing-time", "sign_up_until")
        return {"sign_up_until": until or (None if capacity else starts)}

    def preview(self) -> dict[str, Any]:
        shown, reading = super().preview(), self._roster.reading
        offers = [
            (caution.text, [(each.text, self._as_fields(each)) for each in caution.remedies])
            for caution in shown["cautions"]
        ]
        offered = set(map(str, shown["cautions"]))
        warnings = [*(reading.warnings if reading else ()), *shown["warnings"]]
        warnings = [each for each in warnings if each not in offered]
        return shown | {"reading": reading, "warnings": warnings, "offers": offers}

    def _as_fields(self, remedy: Remedy) -> str:
        """The fields that a remedy's button sends. `prepare` puts them into the form."""
        return urlencode(as_fields(remedy, self.cleaned_data["game"]))


class NextSeason(_Drafting[Desk]):
    slug, title = "next", "Plan the next season"
    explanation = "The same settings and the players who stayed, in a new order of seating."

    def prepare(self) -> None:
        if not self.subject.ladder:
            self.fields["starts"] = starts_field(_NO_START)

    def groups(self) -> list[Group]:
        asked = [name for name in ("name", "starts") if name in self.fields]
        return [Group(None, asked), Group("More settings", ["address"], folded=True)]

    def league(self) -> League:
        return self.subject.season.league

    def command(self) -> c.CreateSeason:
        return creation.following(self.subject.season, self.cleaned_data.get("starts"))


class ImportSeason(Action[Visitor]):
    slug, title = "import", "Import a season"
    explanation = "The export is checked, event by event, and then imported with its league."

    file = forms.FileField(label="Export", help_text="The .jsonl file of one season.")

    @classmethod
    def applies(cls, subject: Visitor) -> bool:
        """Only administrators may import, since an export can name any league."""
        return subject.is_superuser

    def perform(self) -> str:
        season = import_season(self.cleaned_data["file"])
        self.destination = reverse("admin:seasons_season_change", args=[season.id])
        return f"Imported {season} into {season.league}."
