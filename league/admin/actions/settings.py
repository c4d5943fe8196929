"""A season's settings as form fields, with those of each game's own options."""

from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import datetime
from typing import Any, cast

import msgspec
from django import forms
from msgspec import inspect

from games.protocol import AnyGame
from games.registry import current_games
from league import clock, reader
from league.admin.actions.base import Group
from league.admin.actions.fields import Parsed, Suggesting, zone_input
from league.members.models import League
from league.scoring import TIEBREAKS
from league.seasons.domain.choices import allowed_once_open
from league.seasons.domain.settings import Settings
from league.seasons.queries.ratings import activities_of
from league.seasons.queries.timing.cautions import Remedy
from league.typed.moments import clean_interval, interval_in_words, iso, parse_moment
from league.typed.zones import clean_zone
from league.web.zones import MomentInput, in_your_zone

_DEFAULTS = Settings(game="")
_EMPTY = {
    "rounds": None,
    "deadline": None,
    "preferred_time": None,
    "sign_up_until": None,
    "capacity": None,
    "points": (),
    "outcome_points": (),
    "tiebreaks": (),
}
"""The settings for which an empty field means "none", with the value that stands for it."""
_LEFT_TO_THE_SERVICE = {
    "play": "",
    "pairing": "A round robin, or a ladder for a sport with no players yet.",
    "table_size": "Leave empty for 4, or for 2 sides in doubles.",
}
"""A new season's fields that start empty, since their defaults depend on its game or league."""


def starts_field(if_empty: str) -> forms.Field:
    return forms.CharField(
        label="Round 1 opens", required=False, widget=MomentInput, help_text=in_your_zone(if_empty)
    )


def activity_field(league: League) -> forms.Field:
    return forms.CharField(
        label="Which game or sport?",
        required=False,
        widget=Suggesting(lambda: [each.name for each in activities_of(league) if each.name]),
        help_text="Such as Chess. Each has its own ratings.",
    )


def as_fields(remedy: Remedy, game: str) -> dict[str, object]:
    options = {f"{game}-{name}": value for name, value in remedy.options.items()}
    return {**remedy.settings, **options}


class _Reworded(Parsed):
    """A field that shows its value in another form than the stored one.

    If the user does not edit it, the stored value stays exactly as it was.
    """

    def __init__(
        self, parse: Callable[[str], str], show: Callable[[str], str], **options: Any
    ) -> None:
        super().__init__(parse, **options)
        self._show = show

    def prepare_value(self, value: Any) -> Any:
        return self._show(value) if value and value == self.initial else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> Any:
        return self.initial if value == self.prepare_value(self.initial) else super().clean(value)


def _interval(label: str, help_text: str = "") -> forms.Field:
    return _Reworded(clean_interval, interval_in_words, label=label, help_text=help_text)


def _closing_time(current: Settings | None) -> forms.Field:
    """The field for when sign-up closes.

    For a new season the time is passed on as it was typed, because its time zone is being chosen on
    the same form.
    """

    def parse(text: str) -> str:
        zone = reader.zone()
        return (current and iso(parse_moment(text, zone, clock.now()), zone)) or text

    def show(stored: str) -> str:
        return f"{datetime.fromisoformat(stored).astimezone(reader.zone()):%Y-%m-%dT%H:%M}"

    help_text = in_your_zone() if current else "Leave empty for when round 1 opens."
    return _Reworded(parse, show, label="Sign-up closes", widget=MomentInput, help_text=help_text)


def _choice(label: str, choices: Mapping[str, str]) -> forms.Field:
    return forms.ChoiceField(label=label, choices=list(choices.items()))


def _number(label: str, help_text: str = "") -> forms.Field:
    return forms.IntegerField(label=label, help_text=help_text)


def _sections(current: Settings | None = None) -> dict[str, dict[str, forms.Field]]:
    return {
        "Calendar": {
            "every": _interval("A new round every", "Such as 1 week or 3 days."),
            "timezone": Parsed(
                clean_zone,
                label="Time zone",
                widget=zone_input(),
                help_text="Or its city, such as New York.",
            ),
            "deadline": _interval(
                "Length of a round", "Leave empty for a round to last until the next one starts."
            ),
            "confirm_after": _interval("An undisputed report counts after"),
        },
        "Format": {
            "play": _choice(
                "Played",
                {"online": "Online", "in-person": "In person", "either": "Online or in person"},
            ),
            "pairing": _choice(
                "Pairing",
                {
                    "round-robin": "Round robin",
                    "swiss": "Swiss: tables by score",
                    "knockout": "Cup: out after one loss",
                    "double-knockout": "Cup: out after two losses",
                    "ladder": "Open ladder: no fixtures",
                },
            ),
            "side_size": _number(
                "Players on a side",
                "2 is doubles. With fixtures, each team of the roster is a side. "
                "On a ladder, anybody may partner anybody.",
            ),
            "table_size": _number("Players at a table", "In doubles, this counts sides."),
            "rounds": _number(
                "Rounds", "Leave empty to play until everybody has met. A Swiss needs a number."
            ),
            "finals": _number(
                "Players in the finals",
                "How many go on from the top of the standings. 0 means no finals.",
            ),
        },
        "Sign-up, divisions and repeating": {
            "sign_up_until": _closing_time(current),
            "capacity": _number(
                "Places",
                "Once these are taken, people join a waiting list. Leave empty for no limit.",
            ),
            "divisions": _number("Divisions", "How many. Each has its own tables and standings."),
            "promote": _number(
                "Up and down",
                "How many go up from each division after a season, and how many go down.",
            ),
            "repeat": forms.BooleanField(
                label="Repeat, season after season",
                help_text="Once all is played, the season closes and the next opens for sign-up.",
            ),
        },
        "Cup": {
            "seeding": _choice(
                "Seeds",
                {"rating": "By rating", "roster": "In the roster’s order", "random": "By lot"},
            ),
            "third_place": forms.BooleanField(label="Play a match for third place"),
        },
        "Seating": {
            "cycles": _number("Cycles", "How often everybody meets everybody."),
            "fewest_rounds": forms.BooleanField(
                label="As few rounds as can be",
                help_text="Some pairs may then meet much more often than others.",
            ),
            "by_site": forms.BooleanField(label="Keep each table within a site"),
            "seed": _number(
                "Random number",
                "Change it for another seating or draw by lot. It does not affect the cards.",
            ),
        },
        "Online clock": {
            "pace": _choice(
                "Pace", {"live": "One live sitting", "correspondence": "By correspondence"}
            ),
            "preferred_time": forms.CharField(
                label="Preferred time for a sitting",
                help_text="Such as 12:30 or lunch, on the players’ own clocks. "
                "Their working hours come first.",
            ),
            "move_seconds": _number("Seconds for a live move"),
            "move_hours": _number("Working hours for a move by correspondence"),
        },
        "Scoring": {
            "points": forms.CharField(
                label="Points for 1st, 2nd and so on",
                help_text="Such as 10, 8, 6. Leave empty for 0 to 100, by opponents beaten.",
            ),
            "outcome_points": forms.CharField(
                label="Or points for a win, a draw and a loss", help_text="Such as 3, 1, 0."
            ),
            "lowest_wins": forms.BooleanField(
                label="The lowest score wins", help_text="As in golf. Not for the card games."
            ),
            "tiebreaks": forms.CharField(
                label="Tie-breaks, in order",
                help_text=f"Any of {', '.join(TIEBREAKS)}.",
            ),
            "rank_by": _choice("Rank by", {"total": "Total", "average": "Average"}),
            "min_played": _number("Matches needed to qualify"),
            "drop_worst": _number("Worst results dropped"),
        },
    }


class SettingsFields:
    """Adds the settings to a form: a season's `current` ones, or those of a new season."""

    def __init__(
        self,
        form: forms.Form,
        current: Settings | None,
        opened: bool = False,
        presets: Mapping[str, object] | None = None,
    ) -> None:
        self._form, self._current, self._presets = form, current, presets or {}
        self._groups: list[Group] = []
        self._names: list[str] = []
        for title, fields in _sections(current).items():
            for name, field in fields.items():
                self._add(
                    name, field, allowed_once_open(current, name) if current and opened else None
                )
            self._groups.append(Group(title, list(fields)))
        for game in current_games().values():
            if current is None or current.game == game.name:
                game = current.rules if current else game
                options = dict(_option_fields(game, current.options if current else {}))
                for field in options.values():
                    field.disabled = opened
                form.fields.update(options)
                classes = f"game-options for-{game.name}"
                self._groups.insert(2, Group(f"Options of {game.title}", list(options), classes))

    def groups(self, without: Collection[str] = (), unfolded: Collection[str] = ()) -> list[Group]:
        groups = []
        for group in self._groups:
            names = [name for name in group.fields if isinstance(name, str) and name not in without]
            pairs = [tuple(names[first : first + 2]) for first in range(0, len(names), 2)]
            groups.append(group._replace(fields=pairs, folded=group.title not in unfolded))
        return groups

    def chosen(self, game: str) -> dict[str, Any]:
        """The settings as the services take them.

        The service chooses those that were left empty.
        """
        data, prefix = self._form.cleaned_data, f"{game}-"
        given = {name: value for name, value in data.items() if value not in (None, "")}
        options = {
            name.removeprefix(prefix): value
            for name, value in given.items()
            if name.startswith(prefix)
        }
        chosen = {name: given[name] for name in self._names if name in given}
        if self._current and "table_size" not in self._form.changed_data:
            # Unless the user changed the size, let it follow a change to or from doubles.
            chosen.pop("table_size", None)
        return _EMPTY | chosen | {"options": options}

    def _add(self, name: str, field: forms.Field, allowed: list[object] | None) -> None:
        fixed = allowed is not None and len(allowed) == 1
        value = self._presets.get(name, getattr(self._current or _DEFAULTS, name))
        field.required, field.disabled = False, fixed
        field.initial = ", ".join(value) if isinstance(value, tuple) else value
        if self._current is None and name in _LEFT_TO_THE_SERVICE and name not in self._presets:
            field.initial, field.help_text = "", _LEFT_TO_THE_SERVICE[name]
            if isinstance(field, forms.ChoiceField):
                field.choices = [("", "As suits the game"), *field.choices]  # type: ignore[misc]
        if fixed:
            field.help_text = "This cannot change once a round has opened."
        elif allowed and isinstance(field, forms.ChoiceField):
            field.choices = [each for each in cast(Any, field.choices) if each[0] in allowed]
        self._form.fields[name] = field
        self._names.append(name)


def _option_fields(game: AnyGame, values: Mapping[str, Any]) -> Iterator[tuple[str, forms.Field]]:
    values = msgspec.to_builtins(game.parse_options(values))
    described = inspect.type_info(game.options_type)
    assert isinstance(described, inspect.StructType)
    for option in described.fields:
        kind, about = option.type, dict[str, Any]()
        if isinstance(kind, inspect.Metadata):
            about, kind = kind.extra_json_schema or {}, kind.type
        common: dict[str, Any] = {
            "label": about.get("title", option.name.replace("_", " ").capitalize()),
            "help_text": about.get("description", ""),
            "initial": values[option.encode_name],
            "required": False,
        }
        field: forms.Field
        match kind:
            case inspect.BoolType():
                field = forms.BooleanField(**common)
            case inspect.IntType(ge=least, le=most):
                field = forms.IntegerField(min_value=least, max_value=most, **common)
            case inspect.LiteralType(values=choices):
                field = forms.ChoiceField(choices=[(each, each) for each in choices], **common)
            case _:
                field = forms.CharField(**common)
        yield f"{game.name}-{option.encode_name}", field
