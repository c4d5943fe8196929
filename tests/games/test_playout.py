import pytest

from games.corporate_shuffle import GAME
from games.errors import GameError
from games.playout import hand_chance, play_out

OPTIONS = GAME.parse_options({"hands": 2})
RANDOM = [GAME.bot("random")] * 4


def played(seed, bots=RANDOM, **keywords):
    return list(play_out(GAME, 4, OPTIONS, bots, seed, **keywords))


def test_each_step_carries_the_state_after_its_events_and_the_last_ends_the_match():
    state = GAME.initial(4, OPTIONS)
    for step in played(1):
        assert GAME.outcome(state) is None
        for event in step.events:
            state = GAME.evolve(state, event)
        assert step.state == state
    assert GAME.outcome(state) is not None


def test_a_deal_has_neither_seat_nor_move_and_uses_the_key_of_its_hand():
    steps = played(1)
    first, second = [number for number, step in enumerate(steps) if step.seat is None]
    assert (first, steps[second].move) == (0, None)
    assert steps[second].events == GAME.deal(steps[second - 1].state, hand_chance(1, 2))


def test_each_hand_has_a_key_of_its_own():
    assert len({tuple(hand_chance(1, hand).shuffled("deal", range(60))) for hand in (1, 2)}) == 2


def test_a_seed_repeats_a_match_and_another_seed_does_not():
    assert played(1) == played(1)
    assert played(1)[0] != played(2)[0]


def test_the_deal_seed_fixes_the_cards_but_not_the_play():
    one, other = played(1, deal_seed=9), played(2, deal_seed=9)
    assert one[0] == other[0]
    assert one != other


def test_each_bot_is_given_only_its_own_seats_view():
    asked = set()

    def bot_for(seat):
        def bot(view, moves, rng):
            asked.add((seat, view.seat, view.face_up))
            return moves[-1]

        return bot

    played(1, [bot_for(seat) for seat in range(4)])
    assert asked == {(seat, seat, None) for seat in range(4)}


def test_every_seat_needs_a_bot():
    with pytest.raises(GameError, match="4 seats need 4 bots, not 3"):
        played(1, RANDOM[:3])
