"""Who is to be put in order on a report form: a table's players, or those ticked on a ladder."""

from collections.abc import Iterable, Mapping, Sequence

from django.http import HttpResponse

from league.members.house import HOUSE_NAMES
from league.members.players import names_in
from league.seasons.domain.lineups import Lineup
from league.seasons.domain.orders import side_key
from league.seasons.domain.sides import sides_in
from league.seasons.domain.state import Fixture, Result, SeasonState
from league.seasons.domain.wording import side_in_words
from league.seasons.queries.standings import ranked
from league.web.leagues.queries import named
from league.web.leagues.visits import SeasonVisit
from league.words import listed

Sides = Mapping[str, str]
"""By its `side_key`, the name of each side. Outside doubles, each player is a side."""

_MOST_OFFERED = 30


def sides_of(state: SeasonState, fixture: Fixture | None, earlier: Result | None) -> Sides:
    """The sides at the fixture or, without one, in the earlier result.

    A house bot is included only if the earlier result gave it a place.
    """
    placings = earlier.placings if earlier else ()
    if fixture is None:
        sides = [[state.known_as(each.player) for each in side] for side in sides_in(placings)]
        return _named(sides, names_in(state.league, state.people_in(placings)))
    sitters = Lineup.of(state, fixture).sitters
    names = names_in(state.league, sitters.values())
    left_out = set(HOUSE_NAMES) - {each.player for each in placings if not each.status}
    seated = [side for side in state.sides_at(fixture.players) if set(side) - left_out]
    return _named(seated, {who: names[sitter] for who, sitter in sitters.items()})


def ask_who_played(visit: SeasonVisit) -> Sides | HttpResponse:
    """On a ladder: the sides that the address names, or a page that asks for them."""
    query, settings = visit.request.GET, visit.state.settings
    size, seats = settings.side_size, settings.seats
    players = visit.league.players.filter(merged_into=None, erased=False)
    names = {str(who): name for who, name in players.values_list("id", "name")}
    ticked = set(query.getlist("player"))
    if visit.player and not (visit.organiser and query):
        ticked.add(visit.player_id)
    chosen = {who: name for who, name in names.items() if who in ticked}
    wanted = query.get("find", "").strip()
    problem = ""
    if query.get("next") == "1":
        if len(chosen) in [size * sides for sides in seats]:
            return _choose_sides(visit, chosen)
        how_many = f"{seats[0]} to {seats[-1]} players"
        if size > 1:
            how_many = f"{size * 2} players, or {size} more for each further side"
        problem = f"Tick {how_many}. You have ticked {len(chosen)}."
    played = {row.player: row.played for row in ranked(visit.season)[1]}
    others = [who for who, name in names.items() if who not in chosen and named(name, wanted)]
    regulars = set(sorted(others, key=lambda who: -played.get(who, 0))[:_MOST_OFFERED])
    return visit.render(
        "report_players",
        400 if problem else 200,
        chosen=chosen.items(),
        offered=[(who, names[who]) for who in others if who in regulars],
        more=len(others) - len(regulars),
        wanted=wanted,
        problem=problem,
    )


def _choose_sides(visit: SeasonVisit, names: Sides) -> Sides | HttpResponse:
    """Asks for one partner at a time, until only one side is left. In doubles that is one tap."""
    size, query = visit.state.settings.side_size, visit.request.GET
    if size == 1:
        return names
    picked = [who for who in dict.fromkeys(query.getlist("side")) if who in names]
    rest = sorted((who for who in names if who not in picked), key=visit.player_id.__ne__)
    if len(rest) <= size:
        everybody = picked + rest
        sides = [everybody[first : first + size] for first in range(0, len(everybody), size)]
        return _named(sides, names)
    if len(picked) % size == 0:
        picked.append(rest.pop(0))
    return visit.render(
        "report_sides",
        chosen=list(names),
        picked=picked,
        side=listed([names[who] for who in picked[-(len(picked) % size) :]]),
        offered=[(who, names[who]) for who in rest],
    )


def _named(sides: Iterable[Sequence[str]], names: Mapping[str, str]) -> Sides:
    return {side_key(side): side_in_words(names[who] for who in side) for side in sides}
