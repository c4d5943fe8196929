from collections import Counter
from random import Random

import pytest

from games.corporate_shuffle import GAME
from games.corporate_shuffle.cards import DECK, without
from games.corporate_shuffle.events import HandDealt, RatbertTaken, TakeoverDeclared
from games.corporate_shuffle.moves import GiveBonus
from tests.games.corporate_shuffle.tables import Table, steps

SEEDS = range(20)


def hand(seed):
    return steps(seed, 4 + seed % 5, bot="steady" if seed % 2 else "random")


def test_the_hands_used_here_include_takeovers_and_ratbert_changing_hands():
    kinds = Counter(type(event) for seed in SEEDS for step in hand(seed) for event in step.events)
    assert kinds[TakeoverDeclared] >= 2
    assert kinds[RatbertTaken] >= 2


@pytest.mark.parametrize("seed", SEEDS)
def test_all_sixty_cards_are_somewhere_after_every_event(seed):
    drawn, *events = [event for step in hand(seed) for event in step.events]
    table = Table(len(drawn.ladder), hands=1)
    for event in events:
        assert Counter(GAME.census(table.apply([event]).state)) == Counter(DECK)


def replayed(history, state):
    """The same public moves, decided again on the deal that would explain `state`."""
    held = [list(cards) for cards in state.cards]
    for play in state.plays:
        held[play.seat] += play.cards
    for seat in state.ratbert_takers:
        held[seat].remove("ratbert")
    for bonus in state.bonuses:
        held[bonus.to] = list(without(held[bonus.to], bonus.cards))
        held[bonus.seat] += bonus.cards
    gifts = {bonus.seat: GiveBonus(bonus.cards) for bonus in state.chosen + state.bonuses}
    deal = HandDealt(1, history[0].state.ladder, tuple(map(tuple, held)))
    table = Table(len(held), hands=1).apply([deal])
    for step in history[1:]:
        table.move(step.seat, gifts[step.seat] if isinstance(step.move, GiveBonus) else step.move)
    return table.state


@pytest.mark.parametrize("seed", SEEDS)
def test_a_redrawn_state_looks_the_same_and_could_have_been_reached_by_the_rules(seed):
    rng, history = Random(seed), hand(seed)
    for length in [*range(1, 12), *range(12, len(history), 9)]:
        state = history[length - 1].state
        for seat in (None, *state.ladder):
            redrawn = GAME.redraw(state, seat, rng)
            assert GAME.view(redrawn, seat) == GAME.view(state, seat)
            assert Counter(GAME.census(redrawn)) == Counter(DECK)
            assert replayed(history[:length], redrawn) == redrawn


def test_a_redraw_depends_on_nothing_that_the_seat_cannot_see():
    state = hand(0)[20].state
    other = GAME.redraw(state, 1, Random(1))
    assert other.cards != state.cards
    assert GAME.redraw(other, 1, Random(2)) == GAME.redraw(state, 1, Random(2))


def test_a_redraw_deals_unseen_bonuses_afresh_too():
    state = hand(0)[8].state
    assert len({GAME.redraw(state, None, Random(seed)).bonuses for seed in range(10)}) > 5


def test_nothing_is_redrawn_once_the_hand_is_public():
    state = hand(0)[-1].state
    assert GAME.redraw(state, 0, Random(0)) == state
