"""Who partnered whom in a result, and the one check that its sides are possible."""

from collections.abc import Hashable, Iterable, Sequence

from msgspec.structs import replace

from league.errors import Refusal
from league.scoring import competition_places
from league.seasons.domain.events import Placing
from league.seasons.domain.facts import Facts
from league.seasons.domain.state import Fixture, Result, SeasonState

ABSENT = ("forfeit", "excused")

Side = Sequence[Placing]


def checked_sides(
    state: SeasonState, placings: Sequence[Placing], facts: Facts, fixture: Fixture | None = None
) -> tuple[Placing, ...]:
    """Checks a result's sides, and returns its placings as they are stored.

    Partners come together, and places count sides, as in 1, 1, 2, 2.

    With fixtures, the sides are those of the table or the teams. On a ladder, if no sides are
    given, players who finished alike are partners. That guess fails if two sides tied, and the
    result is then refused.
    """
    size, given = state.settings.side_size, sides_in(placings)
    if size == 1:
        if partners := next((side for side in given if len(side) > 1), None):
            message = f"{_names(partners, facts)} cannot be a side: {facts.season} is not doubles."
            raise Refusal(message, "not-doubles")
        return tuple(each if each.side is None else replace(each, side=None) for each in placings)
    if state.settings.has_fixed_sides:
        sides = _fixed_sides(state, placings, fixture)
        _require_the_same(given, sides, facts)
    elif any(each.side is not None for each in placings):
        sides = given
    else:
        sides = _grouped(placings, [(each.place, each.status) for each in placings])
    for side in sides:
        _require_whole(side, size, facts)
    if len(sides) < 2:
        raise Refusal("A match needs at least two sides, and this has one.", "match-size")
    return _numbered([_shared(side, facts) for side in sides])


def sides_in(placings: Iterable[Placing]) -> list[list[Placing]]:
    """The placings grouped by side. Outside doubles, each is a side of its own."""
    placings = list(placings)
    keys = [(seat,) if each.side is None else each.side for seat, each in enumerate(placings)]
    return _grouped(placings, keys)


def finish_of(side: Side) -> Placing:
    """How a side finished. Online, a stand-in may have played for one partner and not the other."""
    return min(side, key=lambda each: (each.status in ABSENT, each.status == "forfeit"))


def closed_up(placings: Iterable[Placing]) -> list[Placing]:
    """The places that count. Online, a forfeit is stored with the place that its stand-in took.

    It loses that place here, and whoever finished behind it moves up.
    """
    sides = sides_in(placings)
    finishes = [finish_of(side) for side in sides]
    vacated = [each.place for each in finishes if each.status == "forfeit" and each.place]

    def place_of(finish: Placing) -> int | None:
        if finish.status == "forfeit" or (place := finish.place) is None:
            return None
        return place - sum(other < place for other in vacated)

    return [
        replace(each, place=place_of(finish)) if vacated else each
        for side, finish in zip(sides, finishes, strict=True)
        for each in side
    ]


def partnerships(state: SeasonState, placings: Iterable[Placing]) -> frozenset[frozenset[str]]:
    """The result's sides as sets, so that two results can be compared whatever their order."""
    return frozenset(
        frozenset(state.known_as(each.player) for each in side) for side in sides_in(placings)
    )


def reporters(state: SeasonState, result: Result) -> list[str]:
    """Whoever reported a result, with their partners. It takes somebody else to confirm it."""
    reporter = state.known_as(result.reporter or "")
    partnered = (state.people_in(side) for side in sides_in(result.placings) if len(side) > 1)
    return next((people for people in partnered if reporter in people), [reporter])


def outcome_by_sides(
    places: Sequence[int], scores: Sequence[int], side_size: int
) -> tuple[list[int], list[int], list[int]]:
    """By seat at an online table, the side's place, its players' scores added, and its number.

    Of sides with equal totals, the one with the best-placed player is ahead.
    """
    count = len(scores) // side_size
    totals = [sum(scores[first::count]) for first in range(count)]
    merits = [(-total, sorted(places[first::count])) for first, total in enumerate(totals)]
    placed = [1 + sum(other < merit for other in merits) for merit in merits]
    return placed * side_size, totals * side_size, [*range(1, count + 1)] * side_size


def _grouped(placings: Sequence[Placing], keys: Sequence[Hashable]) -> list[list[Placing]]:
    groups: dict[Hashable, list[Placing]] = {}
    for key, each in zip(keys, placings, strict=True):
        groups.setdefault(key, []).append(each)
    return list(groups.values())


def _fixed_sides(
    state: SeasonState, placings: Sequence[Placing], fixture: Fixture | None
) -> list[list[Placing]]:
    seated = (
        {who: side for side in state.sides_at(fixture.players) for who in side} if fixture else {}
    )
    return _grouped(placings, [seated.get(p.player) or state.side(p.player) for p in placings])


def _require_the_same(given: Sequence[Side], sides: Sequence[Side], facts: Facts) -> None:
    for side in given:
        if len(side) > 1 and not any(set(side) <= set(fixed) for fixed in sides):
            message = f"{_names(side, facts)} are not partners in {facts.season}."
            raise Refusal(message, "not-partners")


def _require_whole(side: Side, size: int, facts: Facts) -> None:
    if len(side) != size:
        being = "is alone on a side" if len(side) == 1 else f"are {len(side)} together"
        raise Refusal(
            f"A side has {size} players in {facts.season}, but {_names(side, facts)} {being}. "
            "Say who partnered whom, as in Ann+Bo.",
            "side-size",
        )


def _shared(side: Side, facts: Facts) -> list[Placing]:
    """Checks that partners finished alike, and gives them the score that either was given.

    Online, an absent partner's stand-in has the side's place too.
    """
    finish = finish_of(side)
    present = [p for p in side if not (p.status in ABSENT and p.place and not finish.status)]
    scores = {each.score for each in present} - {None}
    if len({p.place for p in side}) > 1 or len({p.status for p in present}) > 1 or len(scores) > 1:
        raise Refusal(
            f"{_names(side, facts)} are partners, so they share one place and one score, or "
            "forfeit or are excused together.",
            "partners-differ",
        )
    score = next(iter(scores), None)
    return [replace(each, score=score) if each in present else each for each in side]


def _numbered(sides: Sequence[Side]) -> tuple[Placing, ...]:
    places = competition_places([side[0].place for side in sides])
    in_order = sorted(zip(places, sides, strict=True), key=lambda pair: pair[0] or len(sides) + 1)
    return tuple(
        replace(each, place=place, side=number)
        for number, (place, side) in enumerate(in_order, start=1)
        for each in side
    )


def _names(side: Side, facts: Facts) -> str:
    return facts.names(each.player for each in side)
