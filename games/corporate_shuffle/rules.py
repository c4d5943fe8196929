"""The decider: which moves a seat has, and the events that each one causes."""

from collections.abc import Sequence
from itertools import combinations
from typing import Final

from games.corporate_shuffle import events, match, sets
from games.corporate_shuffle.cards import RATBERT, WEDGIE, WILD, Cards, best_first, without
from games.corporate_shuffle.events import Event
from games.corporate_shuffle.evolution import evolve
from games.corporate_shuffle.ladder import central_rungs, exchanges
from games.corporate_shuffle.moves import (
    GiveBonus,
    Move,
    Pass,
    PlaceNewcomer,
    Play,
    Ready,
    Takeover,
)
from games.corporate_shuffle.state import Phase, State
from games.errors import IllegalMove

_PASS: Final = Pass()
_EXPECTED: Final[dict[Phase, str]] = {
    "takeover": "Every seat must first say that it is ready.",
    "bonuses": "The bosses must first choose their bonus cards.",
    "tricks": "The cards are in play: play a set or pass.",
    "between-hands": "The Big Boss must first place the newcomer.",
}


def legal_moves(state: State, seat: int) -> Sequence[Move]:
    if seat not in state.to_act:
        return ()
    held = state.cards[seat]
    if state.phase == "tricks":
        targets = state.rivals(seat) if WEDGIE in held else ()
        if state.trick:
            return [_PASS, *sets.playable(held, state.trick[-1], targets)]
        return sets.playable(held, None, targets)
    if state.phase == "takeover":
        return (Ready(),) if _bar_to_takeover(state, seat) else (Ready(), Takeover())
    if state.phase == "bonuses":
        _, count = exchanges(state.ladder)[seat]
        return [GiveBonus(cards) for cards in dict.fromkeys(combinations(held, count))]
    return [PlaceNewcomer(rung) for rung in central_rungs(state.ladder)]


def decide(state: State, seat: int, move: Move) -> list[Event]:
    if type(seat) is not int or seat not in state.to_act:
        match.check_in_play(state)
        match.check_seat(state, seat)
        raise IllegalMove("out-of-turn", "It is not your turn.")
    phase = state.phase
    match move:
        case Pass() if phase == "tricks":
            return _pass(state, seat)
        case Play() if phase == "tricks":
            return _play(state, seat, move)
        case Ready() if phase == "takeover":
            return [events.SeatReady(seat)]
        case Takeover() if phase == "takeover":
            if refusal := _bar_to_takeover(state, seat):
                raise IllegalMove(*refusal)
            return [events.TakeoverDeclared(seat)]
        case GiveBonus() if phase == "bonuses":
            return _give_bonus(state, seat, move.cards)
        case PlaceNewcomer() if phase == "between-hands":
            return match.place_newcomer(state, move.rung)
    raise IllegalMove("wrong-phase", _EXPECTED[phase])


def _bar_to_takeover(state: State, seat: int) -> tuple[str, str] | None:
    if state.cards[seat].count(WILD) < 2:
        return "takeover-needs-wilds", "A takeover needs both wilds."
    if seat == state.ladder[0]:
        return "already-big-boss", "You are already the Big Boss."
    return None


def _give_bonus(state: State, seat: int, cards: Cards) -> list[Event]:
    swaps = exchanges(state.ladder)
    _, owed = swaps[seat]
    if len(cards) != owed:
        raise IllegalMove("bonus-size", f"Your bonus is {'two cards' if owed > 1 else 'one card'}.")
    _left_after(state, seat, cards)
    choice = events.BonusChosen(seat, best_first(cards))
    happened: list[Event] = [choice]
    if state.chosen:
        gifts = {state.chosen[0].seat: state.chosen[0].cards, seat: choice.cards}
        for boss, (intern, count) in swaps.items():
            happened.append(events.BonusPassed(boss, intern, gifts[boss]))
            happened.append(events.BonusPassed(intern, boss, state.cards[intern][:count]))
    return happened


def _play(state: State, seat: int, move: Play) -> list[Event]:
    left = _left_after(state, seat, move.cards)
    if move.value is not None and type(move.value) is not int:
        raise IllegalMove("wrong-value", "A value is a whole number.")
    cards, value = sets.as_set(tuple(move.cards), move.value)
    if state.trick:
        sets.check_answer(cards, value, state.trick[-1])
    _check_target(state, seat, cards, move.target)

    happened: list[Event] = [events.CardsPlayed(seat, cards, value, move.target)]
    if not left:
        happened.append(events.WentOut(seat))
        if len(rivals := state.rivals(seat)) == 1:
            return match.settled(state, [*happened, events.HandEnded((*state.out, seat, *rivals))])
    # Only a Wedgie can leave a set with nobody to answer it.
    if move.target is not None or state.wedgied is not None:
        after = evolve(state, happened[0])
        if not after.to_act:
            happened += _win_trick(after)
    return happened


def _pass(state: State, seat: int) -> list[Event]:
    if not state.trick:
        raise IllegalMove("leader-must-play", "The leader cannot pass.")
    if state.next_to_answer(seat, state.trick[-1].seat, state.wedgied):
        return [events.Passed(seat)]
    return [events.Passed(seat), *_win_trick(state)]


def _win_trick(state: State) -> list[Event]:
    seat = state.trick[-1].seat
    if RATBERT in state.trick[0].cards and len(state.trick) > 1 and state.cards[seat]:
        return [events.TrickWon(seat), events.RatbertTaken(seat)]
    return [events.TrickWon(seat)]


def _left_after(state: State, seat: int, cards: Cards) -> Cards:
    try:
        return without(state.cards[seat], cards)
    except ValueError:
        raise IllegalMove("cards-not-held", "You do not hold those cards.") from None


def _check_target(state: State, seat: int, cards: Cards, target: int | None) -> None:
    if WEDGIE not in cards:
        if target is not None:
            raise IllegalMove("target-needs-wedgie", "Only the Wedgie names a target.")
    elif type(target) is not int or target not in state.rivals(seat):
        raise IllegalMove("wedgie-target", "The Wedgie must name another seat that holds cards.")
