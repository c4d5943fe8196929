"""A finishing order as it is typed: names from first to last, with = between those who tie."""

from collections.abc import Sequence
from typing import Any

import click
from msgspec.structs import replace

from league.cli.inputs import comma_list
from league.cli.output import F
from league.errors import Refusal
from league.members.players import Directory
from league.seasons.events import Placing, Status
from league.seasons.lineups import from_hands
from league.seasons.settings import parse_number

_STATUSES: dict[str, Status] = {"forfeit": "forfeit", "excused": "excused", "dnf": "DNF"}


def takes_an_order(command: F) -> F:
    """Adds the arguments that `read_order` wants."""
    for option in (
        click.option("--dnf", multiple=True, metavar="NAME", help="Played, but did not finish."),
        click.option("--excused", multiple=True, metavar="NAME", help="Absent, with notice."),
        click.option("--forfeit", multiple=True, metavar="NAME", help="Absent without notice."),
        click.option("--scores", metavar="21,15", help="One for each name, in the same order."),
        click.option(
            "--hand",
            "hands",
            multiple=True,
            metavar="A,B=C,D",
            help="One hand's order; give it once for each hand, instead of NAMES.",
        ),
        click.argument("names", nargs=-1),
    ):
        command = option(command)
    return command


def read_order(
    directory: Directory,
    names: Sequence[str],
    hands: Sequence[str],
    scores: str | None,
    **absent: Any,
) -> list[Placing]:
    if names and hands:
        raise Refusal("Give the match's order, or each hand's with --hand, but not both.")
    if hands:
        placings = from_hands([_places(directory, comma_list(hand)) for hand in hands])
    else:
        placings = [Placing(who, place) for who, place in _places(directory, names).items()]
    if scores is not None:
        numbers = [str(parse_number(text)) for text in comma_list(scores)]
        if hands or len(numbers) != len(placings):
            raise Refusal(f"Give one score for each of NAMES: {len(names)}, not {len(numbers)}.")
        placings = [replace(p, score=number) for p, number in zip(placings, numbers, strict=True)]
    for option, status in _STATUSES.items():
        placings += [Placing(directory.id_of(name), None, status) for name in absent[option]]
    return placings


def _places(directory: Directory, order: Sequence[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, text in enumerate(order, start=1):
        for name in [text] if directory.get(text) else text.split("="):
            if (who := directory.id_of(name)) in places:
                raise Refusal(f"{name} is in the order twice.")
            places[who] = place
    return places
