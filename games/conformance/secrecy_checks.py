"""Changing what a seat cannot see must change nothing that reaches it.

Each check compares the real match with a twin, in which the hidden cards lie elsewhere. A step may
rightly reveal a card, and so look different in the two. But a view is a seat's whole memory, so
what a step reveals must show in both its events and the view that follows.

A game thus says three times what a seat knows: in `view`, in `view_event`, and by what `redraw`
leaves in place. If one disagrees with the other two, the fault is reported against that one.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, TypeVar

from games.chance import Chance
from games.conformance.cases import Match, Moment, after
from games.conformance.faults import Fault, differing, named, parts, who
from games.conformance.strays import refusal, stray_moves
from games.playout import hand_chance
from games.protocol import AnyGame
from games.records import Record

T = TypeVar("T")

_LOOKALIKES = 3
_REDRAWS = 30


def redrawing_moves_cards_and_loses_none(match: Match) -> None:
    game = match.game
    for moment, _, twin in match.twins:
        if Counter(game.census(twin)) != Counter(game.census(moment.before)):
            raise Fault("`redraw` loses or invents a card.")
    if all(game.open_view(twin) == game.open_view(each.before) for each, _, twin in match.twins):
        raise Fault(
            "`redraw` never moves a card that `open_view` shows, so no secret can be checked."
        )


def a_deal_tells_each_seat_only_what_its_view_shows(match: Match) -> None:
    game, rng = match.game, Random(match.name)
    deals = [moment for moment in match.moments if moment.move is None]
    for moment in deals[:2]:
        game.deal(moment.before, spy := _Tampered(moment.chance))
        for label, size in spy.sizes.items():
            for position in (0, 1, 2, size - 3, size - 2, size - 1) if size else ():
                swap = (label, position % size, rng.randrange(size))
                events = game.deal(moment.before, _Tampered(moment.chance, swap))
                twin = after(game, moment.before, events)
                # A shuffle that leaves no mark on the state, like a cut for places, is no secret.
                if twin != moment.after:
                    for viewer in match.viewers:
                        _compare(match, moment, viewer, events, twin)


def hidden_cards_change_no_view_move_or_error(match: Match) -> None:
    game, rng = match.game, Random(match.name)
    for moment, viewer, twin in match.twins:
        state, chance = moment.before, moment.chance
        if game.view(twin, viewer) != game.view(state, viewer):
            raise _view_changed(match, moment, viewer, twin)
        if game.to_act(twin) != game.to_act(state):
            raise Fault(f"`to_act` depends on what is hidden from {who(viewer)}.")
        if game.time_limit(twin) != game.time_limit(state):
            raise Fault(f"`time_limit` depends on what is hidden from {who(viewer)}.")
        if viewer is None:
            continue
        listed = game.legal_moves(state, viewer)
        if (others := game.legal_moves(twin, viewer)) != listed:
            what = "The order of `legal_moves`" if set(others) == set(listed) else "`legal_moves`"
            raise Fault(f"{what} for seat {viewer} depends on what its view does not show.")
        assert moment.seat is not None
        models = [*match.played, *listed[:10], *game.legal_moves(twin, moment.seat)[:10]]
        strays = stray_moves(game, models, game.census(state), rng, tries=8 if listed else 1)
        for move in (*models, *strays):
            real, other = (refusal(game, world, viewer, move, chance) for world in (state, twin))
            if real != other:
                raise Fault(
                    f"The refusal of {move} gives a hidden card away to seat {viewer}: `decide` "
                    f"answers {real!r} or {other!r}, depending on where the cards lie."
                )


def a_move_tells_each_seat_only_what_its_view_shows(match: Match) -> None:
    game = match.game
    other_luck = hand_chance(f"twin of {match.name}", 1)
    for moment, viewer, twin in match.twins:
        assert moment.seat is not None
        own = viewer == moment.seat
        for move in [moment.move] if own else _lookalikes(game, twin, moment.seat, moment.move):
            events = game.decide(twin, moment.seat, move, other_luck)
            _compare(match, moment, viewer, events, after(game, twin, events))


def _lookalikes(game: AnyGame, twin: Any, seat: int, made: Record) -> list[Record]:
    """The moves in the twin that are most like the real one, which may name a hidden card."""
    real = made.data()
    moves = [move for move in game.legal_moves(twin, seat) if type(move) is type(made)]
    moves.sort(key=lambda move: sum(real.get(key) != value for key, value in move.data().items()))
    return moves[:_LOOKALIKES]


def _compare(
    match: Match, moment: Moment, viewer: int | None, twin_events: Sequence[Record], twin: Any
) -> None:
    game = match.game
    hands = game.hands_finished(moment.before)
    if game.hands_finished(moment.after) > hands or game.hands_finished(twin) > hands:
        return  # A finished hand is public.
    real, other = (_told(match, events, viewer) for events in (moment.events, twin_events))
    views = game.view(moment.after, viewer), game.view(twin, viewer)
    if views[0] == views[1] and real != other:
        raise _told_but_not_shown(game, viewer, (moment.after, twin), real, other)
    if views[0] != views[1] and real == other:
        raise _shown_but_not_told(game, viewer, moment.after, differing(*views), real)


_Told = list[tuple[Record, str]]


def _told(match: Match, events: Sequence[Record], viewer: int | None) -> _Told:
    seen = [match.game.view_event(event, viewer) for event in events]
    return [(event, match.game.narrate(event, match.names)) for event in seen]


def _told_but_not_shown(
    game: AnyGame, viewer: int | None, states: tuple[Any, Any], real: _Told, other: _Told
) -> Fault:
    events, twin_events = ([event for event, _ in told] for told in (real, other))
    if events == twin_events:
        return Fault(f"`narrate` gives other words each time for the same events: {events}.")
    these, those = (_left_in_place(game, state, viewer) for state in states)
    if public := [path for path in these if path in those and these[path] != those[path]]:
        return Fault(
            f"`view` forgets something public. `view_event` tells {who(viewer)} of {events}, and "
            f"`redraw` leaves the state's {named(public)} in place, but the view is the same as "
            f"after {twin_events}. A view is a seat's whole memory: add it."
        )
    if [*map(type, events)] != [*map(type, twin_events)]:
        return Fault(
            f"Which events `decide` or `deal` gives depends on what is hidden from {who(viewer)}, "
            f"who is told {events} in one case and {twin_events} in another."
        )
    event, twin = next(pair for pair in zip(events, twin_events, strict=True) if pair[0] != pair[1])
    return Fault(
        f"`view_event` leaks {named(differing(event, twin))} of {event} to {who(viewer)}. "
        "Both `view` and `redraw` treat it as a secret."
    )


def _shown_but_not_told(
    game: AnyGame, viewer: int | None, state: Any, paths: list[str], told: _Told
) -> Fault:
    view = game.view(state, viewer)
    moved = {
        path
        for twin in _redraws(game, state, viewer)
        for path in differing(view, game.view(twin, viewer))
    }
    if secret := [path for path in paths if path in moved]:
        return _view_leaks(viewer, secret)
    return Fault(
        f"`view_event` does not tell {who(viewer)} what the view then shows in {named(paths)}: it "
        f"gives only {[event for event, _ in told]}. If that is a secret, it leaks through `view`, "
        "and `redraw` should move it."
    )


def _view_changed(match: Match, moment: Moment, viewer: int | None, twin: Any) -> Fault:
    game = match.game
    view = game.view(moment.before, viewer)
    paths, shown = differing(view, game.view(twin, viewer)), dict(parts(view))
    hand = game.hands_finished(moment.before)
    earlier = match.moments[: next(n for n, each in enumerate(match.moments) if each is moment)]
    told = [
        value
        for each in earlier
        if game.hands_finished(each.before) == hand
        for event in each.events
        for path, value in parts(game.view_event(event, viewer))
        if path != "seat"
    ]
    if untold := [path for path in paths if path in shown and shown[path] not in told]:
        return _view_leaks(viewer, untold)
    return Fault(
        f"`redraw` changes {named(paths)} in the view of {who(viewer)}, who has been told of it. "
        "Leave it in place. If it is a secret, it leaks through both `view` and `view_event`."
    )


def _view_leaks(viewer: int | None, paths: list[str]) -> Fault:
    return Fault(
        f"`view` leaks {named(paths)} to {who(viewer)}. No event tells of it, and `redraw` "
        "treats it as a secret."
    )


def _redraws(game: AnyGame, state: Any, viewer: int | None) -> list[Any]:
    return [game.redraw(state, viewer, Random(seed)) for seed in range(_REDRAWS)]


def _left_in_place(game: AnyGame, state: Any, viewer: int | None) -> dict[str, object]:
    """The parts of a state that `redraw` takes to be known."""
    moved = {path for twin in _redraws(game, state, viewer) for path in differing(state, twin)}
    return {path: value for path, value in parts(state) if path not in moved}


class _Tampered:
    """The same luck, but for two items that change places in one shuffle."""

    def __init__(self, chance: Chance, swap: tuple[str | None, int, int] = (None, 0, 0)) -> None:
        self._chance = chance
        self._swap = swap
        self.sizes: dict[str, int] = {}

    def shuffled(self, label: str, items: Iterable[T]) -> list[T]:
        order = self._chance.shuffled(label, items)
        self.sizes[label] = len(order)
        tampered, i, j = self._swap
        if label == tampered:
            order[i], order[j] = order[j], order[i]
        return order


CHECKS = [
    redrawing_moves_cards_and_loses_none,
    a_deal_tells_each_seat_only_what_its_view_shows,
    hidden_cards_change_no_view_move_or_error,
    a_move_tells_each_seat_only_what_its_view_shows,
]
