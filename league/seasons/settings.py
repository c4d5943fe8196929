"""What the organiser decides about a season, and which choices go together."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal
from zoneinfo import ZoneInfo

import msgspec
from msgspec.structs import replace

from games.protocol import AnyGame
from games.records import Json
from games.registry import current_games
from league.errors import Refusal
from league.members.zones import clean_zone
from league.pairing import Request
from league.scoring import DEFAULT_TIEBREAKS, Scheme
from league.seasons.times import parse_interval

RESULTS_ONLY = "results-only"
"""A league of anything else: its matches have results but no moves."""
RESULTS_ONLY_SEATS = range(2, 31)

Pairing = Literal["round-robin", "swiss", "ladder"]
Pace = Literal["live", "correspondence"]
Play = Literal["online", "in-person", "either"]

SEATING = ("table_size", "pairing", "rounds", "cycles", "finals", "by_site", "seed", "play")
"""The settings on which the plan depends."""
FIXED_ONCE_OPEN = ("options", "pairing", "play", "every", "timezone")

_BOUNDS = {
    "seed": (0, 2**53 - 1),
    "min_played": (0, 10_000),
    "drop_worst": (0, 10_000),
    "move_seconds": (1, 3600),
    "move_hours": (1, 200),
}


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    timezone: str = "UTC"
    options: Json = {}
    play: Play = "online"
    pairing: Pairing = "round-robin"
    table_size: int = 4
    rounds: int | None = None
    cycles: int = 1
    finals: int = 0
    """How many of the top of the standings go on to the finals."""
    by_site: bool = False
    seed: int = 0
    pace: Pace = "live"
    """Online tables meet for one booked sitting, or move by correspondence."""
    move_seconds: int = 30
    move_hours: int = 8
    """By correspondence, counted in each player's own working hours."""
    every: str = "7d"
    deadline: str | None = None
    """How long a round lasts; without it, until the next one starts."""
    confirm_after: str = "2d"
    points: tuple[str, ...] = ()
    tiebreaks: tuple[str, ...] = DEFAULT_TIEBREAKS
    rank_by: Literal["total", "average"] = "total"
    min_played: int = 0
    drop_worst: int = 0

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def seats(self) -> range:
        return RESULTS_ONLY_SEATS if self.game == RESULTS_ONLY else self.rules.seats

    @property
    def rules(self) -> AnyGame:
        return current_games()[self.game]

    @property
    def scheme(self) -> Scheme:
        points = tuple(parse_number(text) for text in self.points)
        return Scheme(points, self.tiebreaks, self.rank_by, self.min_played, self.drop_worst)


def game_titles() -> dict[str, str]:
    titles = {name: game.title for name, game in current_games().items()}
    return titles | {RESULTS_ONLY: "Results only"}


def parse_number(text: str) -> Fraction:
    if not re.fullmatch(r"[-+]?([0-9]{1,9}(\.[0-9]{1,9}|/[1-9][0-9]{0,8})?|\.[0-9]{1,9})", text):
        raise Refusal(f"{text!r} is not a number such as 10, -5 or 2.5, with up to nine digits.")
    return Fraction(text)


def typed_number(exact: str) -> str:
    """A stored number as people write it: 5/2 is 2.5, though 1/3 must stay as it is."""
    decimal = f"{float(Fraction(exact)):.9f}".rstrip("0").rstrip(".")
    return decimal if Fraction(decimal) == Fraction(exact) else exact


def new_settings(chosen: Mapping[str, Any], *, has_roster: bool) -> Settings:
    """Settings from the organiser's choices, with defaults that suit the game."""
    defaults: Json = {}
    if chosen.get("game") == RESULTS_ONLY:
        defaults = {"play": "in-person", "pairing": "round-robin" if has_roster else "ladder"}
    elif chosen.get("pairing") == "ladder":
        defaults = {"play": "in-person"}
    if game := current_games().get(chosen.get("game", "")):
        defaults["table_size"] = min(max(4, game.seats[0]), game.seats[-1])
    return _checked(defaults | dict(chosen))


def changed_settings(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    if changes.get("game", settings.game) != settings.game:
        raise Refusal("A season's game cannot change. Create another season.")
    options = settings.options | dict(changes.get("options", {}))
    values = msgspec.structs.asdict(settings)
    # A season's length is given in rounds or in cycles, so naming one sets the other aside.
    if "cycles" in changes and "rounds" not in changes and settings.pairing == "round-robin":
        values["rounds"] = None
    if changes.get("rounds"):
        values["cycles"] = 1
    return _checked(values | dict(changes) | {"options": options})


def _checked(values: Json) -> Settings:
    try:
        settings = msgspec.convert(values, Settings)
    except msgspec.ValidationError as error:
        raise Refusal(f"Bad setting: {error}.") from None
    if settings.game not in game_titles():
        raise Refusal(f"There is no game {settings.game!r}. Games: {', '.join(game_titles())}.")
    for interval in (settings.every, settings.confirm_after, settings.deadline or settings.every):
        parse_interval(interval)
    for name, (least, most) in _BOUNDS.items():
        if not least <= getattr(settings, name) <= most:
            raise Refusal(f"The setting {name.replace('_', '-')} must be from {least} to {most:,}.")
    if len(settings.scheme.points) > RESULTS_ONLY_SEATS[-1]:
        raise Refusal(f"Points can be listed for {RESULTS_ONLY_SEATS[-1]} places at most.")
    _check_format(settings)
    return replace(settings, timezone=clean_zone(settings.timezone), options=_options(settings))


def _options(settings: Settings) -> Json:
    if settings.game != RESULTS_ONLY:
        options: Json = msgspec.to_builtins(settings.rules.parse_options(settings.options))
        return options
    if settings.options:
        raise Refusal(f"{RESULTS_ONLY} has no options.")
    return {}


def _check_format(settings: Settings) -> None:
    seats, ladder = settings.seats, settings.pairing == "ladder"
    if settings.table_size not in seats:
        raise Refusal(
            f"A table of {game_titles()[settings.game]} seats {seats[0]} to {seats[-1]}, "
            f"not {settings.table_size}."
        )
    # A request checks the limits on rounds and cycles.
    Request((0, 1), settings.table_size, rounds=settings.rounds, cycles=settings.cycles)
    if settings.play != "in-person" and (ladder or settings.game == RESULTS_ONLY):
        raise Refusal(f"{'A ladder' if ladder else RESULTS_ONLY} is played in person only.")
    if ladder and (settings.rounds or settings.finals or settings.cycles > 1 or settings.by_site):
        raise Refusal(
            "An open ladder has no rounds, cycles, finals or sites. "
            "Give a roster, or choose another pairing."
        )
    if settings.pairing == "swiss" and not settings.rounds:
        raise Refusal("A Swiss season needs a number of rounds.")
    if settings.cycles > 1 and settings.rounds:
        raise Refusal("Give a number of rounds or of cycles, not both.")
    if settings.finals and not 2 <= settings.finals <= 1000:
        raise Refusal(f"Finals are for the top 2 to 1,000 players, not {settings.finals}.")
