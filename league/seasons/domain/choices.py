"""Settings from the organiser's choices: the defaults, and which choices go together."""

from collections.abc import Mapping
from datetime import time
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from msgspec.structs import replace

from games.errors import MissingGame
from games.records import Json
from games.registry import current_games
from league.errors import Refusal
from league.pairing import Request
from league.pairing.request import MAX_PLAYERS
from league.seasons.domain.formats import format_of
from league.seasons.domain.settings import RESULTS_ONLY, RESULTS_ONLY_SEATS, Settings, game_titles
from league.typed.moments import clean_interval, iso, parse_moment, parse_time_of_day
from league.typed.names import clean_text, name_key
from league.typed.numbers import parse_list
from league.typed.zones import clean_zone

SEATING = (
    "table_size",
    "side_size",
    "pairing",
    "rounds",
    "cycles",
    "finals",
    "by_site",
    "seed",
    "play",
    "fewest_rounds",
    "seeding",
    "third_place",
    "divisions",
    "capacity",
)
"""The settings on which the plan depends."""

_FIXED_ONCE_OPEN = (
    *("options", "pairing", "play", "every", "timezone", "rules_version", "side_size"),
    *("divisions", "sign_up_until"),
)
_FIXED_BY_THE_DRAW = ("table_size", "seeding", "seed")
_GATHERING = ("sign_up_until", "capacity", "repeat")
_BOUNDS = {
    "seed": (0, 2**53 - 1),
    "side_size": (1, RESULTS_ONLY_SEATS[-1] // 2),
    "min_played": (0, 10_000),
    "drop_worst": (0, 10_000),
    "move_seconds": (1, 3600),
    "move_hours": (1, 200),
    "divisions": (1, 20),
    "promote": (0, 100),
}


def new_settings(chosen: Mapping[str, Any], *, has_roster: bool, now: int = 0) -> Settings:
    """Whatever was not chosen gets a default that suits the game."""
    defaults: Json = {}
    if chosen.get("game") == RESULTS_ONLY:
        has_field = (
            has_roster or chosen.get("divisions", 1) != 1 or any(map(chosen.get, _GATHERING))
        )
        defaults = {"play": "in-person", "pairing": "round-robin" if has_field else "ladder"}
    elif chosen.get("pairing") == "ladder":
        defaults = {"play": "in-person"}
    values = dict(chosen)
    if game := current_games().get(chosen.get("game", "")):
        values["rules_version"] = chosen.get("rules_version") or game.rules_version
    if _is_for_two(chosen):
        defaults["table_size"] = 2
    settings = _checked(defaults | values, now)
    if game:
        settings = replace(settings, game_seats=(settings.rules.seats[0], settings.rules.seats[-1]))
    return settings


def changed_settings(settings: Settings, changes: Mapping[str, Any], now: int = 0) -> Settings:
    if changes.get("game", settings.game) != settings.game:
        raise Refusal("A season's game cannot change. Create another season.", "fixed", "game")
    require_game(settings)
    options = settings.options | dict(changes.get("options", {}))
    values = msgspec.structs.asdict(settings)
    # A season's length is given in rounds or in cycles, so setting one resets the other.
    if "cycles" in changes and "rounds" not in changes:
        values["rounds"] = None if format_of(settings).plays_cycles else settings.rounds
    if changes.get("rounds"):
        values["cycles"] = 1
    # The table size counts sides, so it goes back to its default when the side size changes.
    if changes.get("side_size", settings.side_size) != settings.side_size:
        del values["table_size"]
    return _checked(values | dict(changes) | {"options": options}, now)


def require_game(settings: Settings) -> None:
    if why := settings.missing_game:
        raise MissingGame(why)


def allowed_once_open(settings: Settings, name: str) -> list[object] | None:
    """The values that a setting can have once a round has opened, or None if it can have any."""
    if name == "play" and settings.play == "online":
        return ["online", "either"]
    fixed = name in _FIXED_ONCE_OPEN or (settings.is_cup and name in _FIXED_BY_THE_DRAW)
    return [getattr(settings, name)] if fixed else None


def _is_for_two(chosen: Mapping[str, Any]) -> bool:
    """Whether the choices are those of a cup that is played one against one."""
    if chosen.get("pairing") == "knockout":
        return chosen.get("game") == RESULTS_ONLY or bool(chosen.get("third_place"))
    return chosen.get("pairing") == "double-knockout"


def _checked(values: Json, now: int) -> Settings:
    for name in ("points", "outcome_points", "tiebreaks"):
        if name in values:
            values[name] = _listed(values[name])
    try:
        settings = msgspec.convert(values, Settings)
    except msgspec.ValidationError as error:
        raise Refusal(f"Bad setting: {error}.", "bad-setting") from None
    if settings.game not in game_titles():
        games = ", ".join(game_titles())
        raise Refusal(f"There is no game {settings.game!r}. Games: {games}.", "no-game", "game")
    settings = replace(
        settings,
        every=clean_interval(settings.every),
        confirm_after=clean_interval(settings.confirm_after),
        deadline=settings.deadline and clean_interval(settings.deadline),
    )
    for name, (least, most) in _BOUNDS.items():
        if not least <= getattr(settings, name) <= most:
            raise _bad(
                name, f"The setting {name.replace('_', '-')} must be from {least} to {most:,}."
            )
    if len(settings.scheme.points) > RESULTS_ONLY_SEATS[-1]:
        raise _bad("points", f"Points can be listed for {RESULTS_ONLY_SEATS[-1]} places at most.")
    _check_game(settings)
    if "table_size" not in values:
        usual, seats = 4 if settings.side_size == 1 else 2, settings.seats
        settings = replace(settings, table_size=min(max(usual, seats[0]), seats[-1]))
    _check_tables(settings)
    format_of(settings).check(settings)
    _check_programme(settings)
    return replace(
        settings,
        timezone=(zone := clean_zone(settings.timezone)),
        sign_up_until=_closing_time(settings.sign_up_until, ZoneInfo(zone), now),
        capacity=settings.capacity or None,
        preferred_time=_time_of_day(settings.preferred_time or ""),
        options=_options(settings),
        activity=_activity(settings.activity),
    )


def _closing_time(text: str | None, zone: ZoneInfo, now: int) -> str | None:
    """The time at which sign-up closes. A date alone means the end of that day.

    The UTC offset is stored too, so that changing the season's time zone cannot move it.
    """
    try:
        return iso(parse_moment(text, zone, now, time(23, 59)), zone) if text else None
    except Refusal as refusal:
        raise _bad("sign_up_until", str(refusal)) from None


def _time_of_day(text: str) -> str | None:
    if text.strip().lower() in ("", "any"):
        return None
    try:
        return f"{parse_time_of_day(text):%H:%M}"
    except Refusal as refusal:
        raise _bad("preferred_time", str(refusal)) from None


def _check_programme(settings: Settings) -> None:
    least = settings.seats[0]
    if settings.capacity and not least <= settings.capacity <= MAX_PLAYERS:
        raise _bad("capacity", f"The capacity must be from {least} to {MAX_PLAYERS:,}.")
    if settings.has_sign_up and settings.has_fixed_sides:
        message = "In doubles with fixtures the organiser enters each side, so there is no sign-up."
        raise _bad("sign_up_until" if settings.sign_up_until else "capacity", message)
    if settings.divisions > 1 and settings.finals:
        raise _bad("finals", "With divisions there are no finals: each has its own winner.")
    if settings.divisions > 1 and settings.by_site:
        raise _bad("by_site", "Tables can be kept within divisions or within sites, but not both.")


def _activity(text: str) -> str:
    name = text.strip() and clean_text(text, "activity")
    for game, title in game_titles().items():
        if name_key(name) in (game, name_key(title)):
            raise _bad("activity", f"{title} is a choice of game, so it cannot be an activity.")
    return name


def _check_game(settings: Settings) -> None:
    if settings.game == RESULTS_ONLY:
        return
    game = settings.rules
    if settings.activity.strip():
        message = f"{game.title} has its own ratings. Only a results-only season has an activity."
        raise _bad("activity", message)
    if settings.lowest_wins:
        raise _bad("lowest_wins", f"In {game.title} the higher score is the better.")
    if not settings.seats:
        raise _bad(
            "side_size",
            f"{game.title} seats {game.seats[0]} to {game.seats[-1]}, "
            f"which cannot be made up of two or more sides of {settings.side_size}.",
        )


def _listed(value: str | list[str]) -> list[str]:
    texts = [value] if isinstance(value, str) else value
    return [item for text in texts for item in parse_list(text)]


def _options(settings: Settings) -> Json:
    if settings.game != RESULTS_ONLY:
        options: Json = msgspec.to_builtins(settings.rules.parse_options(settings.options))
        return options
    if settings.options or settings.rules_version:
        raise _bad("options", f"{RESULTS_ONLY} has no options, and no rules.")
    return {}


def _check_tables(settings: Settings) -> None:
    seats = settings.seats
    if settings.table_size not in seats:
        span = f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else str(seats[0])
        sides = f" sides of {settings.side_size}" if settings.side_size > 1 else ""
        raise _bad(
            "table_size",
            f"A table of {game_titles()[settings.game]} seats {span}{sides}, "
            f"not {settings.table_size}.",
        )
    # Making a pairing `Request` checks the limits on rounds and cycles.
    Request((0, 1), settings.table_size, rounds=settings.rounds, cycles=settings.cycles)
    if settings.play != "in-person" and settings.game == RESULTS_ONLY:
        raise _bad("play", f"{RESULTS_ONLY} is played in person only.")
    if settings.third_place and (settings.pairing, settings.table_size) != ("knockout", 2):
        raise _bad("third_place", "A match for third place needs a knockout cup at tables of 2.")
    if settings.cycles > 1 and settings.rounds:
        raise _bad("cycles", "Give a number of rounds or of cycles, not both.")


def _bad(name: str, message: str) -> Refusal:
    return Refusal(message, "bad-setting", name)
