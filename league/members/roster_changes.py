"""What a roster would change about the players that a league already has."""

from collections.abc import Iterator, Sequence

from league.members.access import barred_players
from league.members.models import League, Player
from league.words import listed

_WORDS = {"email": "address", "timezone": "time zone", "site": "site"}
_MOST_NAMED = 50


def roster_changes(league: League, entries: Sequence[Player]) -> list[str]:
    """The changes, in sentences for the organiser. Call it before the entries are saved."""
    stored = Player.objects.filter(league_id=league.id).select_related("account").in_bulk()
    pairs = [(stored[new.id], new) for new in dict.fromkeys(entries) if new.id in stored]
    return [sentence for detail in _WORDS for sentence in _about(detail, pairs)]


def unable_to_play(league: League, entries: Sequence[Player]) -> list[str]:
    """A warning for each entry whose player was removed from the league, or made a viewer."""
    entered = set(entries)
    return [
        f"{player.name} is a viewer, and cannot play until made a player."
        if player.account_id
        else f"{player.name} was removed from {league}, and needs a personal link to come back."
        for player in barred_players().filter(league_id=league.id)
        if player in entered
    ]


def _about(detail: str, pairs: Sequence[tuple[Player, Player]]) -> Iterator[str]:
    word, filled = _WORDS[detail], []
    for old, new in pairs:
        was, given = getattr(old, detail), getattr(new, detail)
        if was == given:
            continue
        if own := old.own_details.get(detail):
            yield f"{old.name} keeps their own {word}, {own}, though the roster gives {given}."
        elif was:
            yield f"The {word} of {old.name} changes from {was} to {given}."
        else:
            filled.append(f"{old.name} ({given})")
    if filled:
        yield f"The roster adds the {word} of {listed(filled, _MOST_NAMED)}."
