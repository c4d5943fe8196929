"""Changing what a seat cannot see must change nothing that reaches it.

Each check sets the real match beside a twin in which hidden cards lie elsewhere. A step may rightly
reveal a card, and so look different in the two. But a view is a seat's whole memory, so what a step
reveals must show in both its events and the view that follows. If only one of them can tell the
twins apart, that one leaks.
"""

from collections import Counter
from random import Random

from games.playout import hand_chance
from tests.games.conformance.cases import after
from tests.games.conformance.strays import refusal, stray_moves

_LOOKALIKES = 3


def hidden_cards_change_no_view_move_or_error(match):
    game, rng = match.game, Random(match.name)
    played = [moment.move for moment in match.samples if moment.move]
    moved = False
    for moment, viewer, twin in match.twins:
        state, chance = moment.before, moment.chance
        moved = moved or game.open_view(twin) != game.open_view(state)
        assert Counter(game.census(twin)) == Counter(game.census(state)), "redraw loses cards"
        assert game.view(twin, viewer) == game.view(state, viewer), f"the view of {viewer} leaks"
        assert game.to_act(twin) == game.to_act(state), "who is to act leaks"
        assert game.time_limit(twin) == game.time_limit(state), "the time limit leaks"
        if viewer is None:
            continue
        listed = game.legal_moves(state, viewer)
        assert game.legal_moves(twin, viewer) == listed, f"the legal moves of {viewer} leak"
        models = [*played, *listed[:10], *game.legal_moves(twin, moment.seat)[:10]]
        strays = stray_moves(game, models, game.census(state), rng, tries=8 if listed else 1)
        for move in (*models, *strays):
            real, other = (refusal(game, world, viewer, move, chance) for world in (state, twin))
            assert real == other, f"the error for {move} leaks: {real!r}, but also {other!r}"
    assert moved, "redraw never moves a card, so it proves nothing"


def a_move_tells_each_seat_only_what_its_view_shows(match):
    game = match.game
    other_luck = hand_chance(f"twin of {match.name}", 1)
    for moment, viewer, twin in match.twins:
        own = viewer == moment.seat
        for move in [moment.move] if own else _lookalikes(game, twin, moment):
            events = game.decide(twin, moment.seat, move, other_luck)
            _compare(match, moment, viewer, events, after(game, twin, events))


def a_deal_tells_each_seat_only_what_its_view_shows(match):
    game, rng = match.game, Random(match.name)
    deals = [moment for moment in match.moments if moment.move is None]
    for moment in deals[:2]:
        game.deal(moment.before, spy := _Tampered(moment.chance))
        for label, size in spy.sizes.items():
            for position in (0, 1, 2, size - 3, size - 2, size - 1):
                swap = (label, position % size, rng.randrange(size))
                events = game.deal(moment.before, _Tampered(moment.chance, swap))
                twin = after(game, moment.before, events)
                # A shuffle that leaves no mark on the state, like a cut for places, is no secret.
                if twin != moment.after:
                    for viewer in match.viewers:
                        _compare(match, moment, viewer, events, twin)


def _lookalikes(game, twin, moment):
    """The moves in the twin that are most like the real one, which may name a hidden card."""
    real = moment.move.data()
    moves = [
        move for move in game.legal_moves(twin, moment.seat) if type(move) is type(moment.move)
    ]
    moves.sort(key=lambda move: sum(real.get(key) != value for key, value in move.data().items()))
    return moves[:_LOOKALIKES]


def _compare(match, moment, viewer, twin_events, twin):
    game = match.game
    hands = game.hands_finished(moment.before)
    if game.hands_finished(moment.after) > hands or game.hands_finished(twin) > hands:
        return  # A finished hand is public.
    real, other = (_told(match, events, viewer) for events in (moment.events, twin_events))
    if game.view(moment.after, viewer) == game.view(twin, viewer):
        assert real == other, f"the events of {viewer} leak: {real}, but also {other}"
    else:
        assert real != other, f"the view of {viewer} leaks more than it was told in {real}"


def _told(match, events, viewer):
    seen = [match.game.view_event(event, viewer) for event in events]
    return [(event, match.game.narrate(event, match.names)) for event in seen]


class _Tampered:
    """The same luck, but for two items that change places in one shuffle."""

    def __init__(self, chance, swap=(None, 0, 0)):
        self._chance = chance
        self._swap = swap
        self.sizes = {}

    def shuffled(self, label, items):
        order = self._chance.shuffled(label, items)
        self.sizes[label] = len(order)
        tampered, i, j = self._swap
        if label == tampered:
            order[i], order[j] = order[j], order[i]
        return order


CHECKS = [
    hidden_cards_change_no_view_move_or_error,
    a_move_tells_each_seat_only_what_its_view_shows,
    a_deal_tells_each_seat_only_what_its_view_shows,
]
