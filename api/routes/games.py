from collections.abc import Sequence

import msgspec

from api.calls import Call
from api.paging import Page, Paging, page_of
from api.routing import route
from games.records import Json
from games.registry import current_games


class GameRow(msgspec.Struct, frozen=True):
    """`options` holds each option's default, and `rulebook` is Markdown."""

    name: str
    title: str
    rules_version: int
    seats: Sequence[int]
    options: Json
    bots: Sequence[str]
    rulebook: str


def list_games(call: Call, query: Paging) -> Page[GameRow]:
    """The games that can be played online."""
    games = [
        GameRow(
            name=game.name,
            title=game.title,
            rules_version=game.rules_version,
            seats=list(game.seats),
            options=msgspec.to_builtins(game.options_type()),
            bots=list(game.bots),
            rulebook=game.rulebook,
        )
        for game in current_games().values()
    ]
    return page_of(call, query, games)


urlpatterns = [route("games/", "games", get=list_games)]
