"""How each event changes the state. Nothing here checks a rule: the event has happened."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from games.corporate_shuffle import events
from games.corporate_shuffle.cards import RATBERT, Cards, best_first, without
from games.corporate_shuffle.ladder import Seats, central_rungs, exchanges, seats_after
from games.corporate_shuffle.state import Bonus, PlayedSet, State


def evolve(state: State, event: events.Event) -> State:
    return _EFFECTS[type(event)](state, event)


def _ladder_drawn(state: State, event: events.LadderDrawn) -> State:
    return replace(state, ladder=event.ladder)


def _hand_dealt(state: State, event: events.HandDealt) -> State:
    return State(
        hands=state.hands,
        hand=event.hand,
        phase="takeover",
        to_act=event.ladder,
        ladder=event.ladder,
        points=state.points,
        finishes=state.finishes,
        leaving=state.leaving,
        cards=tuple(map(best_first, event.cards)),
    )


def _seat_answered(state: State, event: events.SeatReady | events.TakeoverDeclared) -> State:
    if waiting := _except(state.to_act, event.seat):
        return replace(state, to_act=waiting)
    return replace(state, phase="bonuses", to_act=tuple(exchanges(state.ladder)))


def _takeover_declared(state: State, event: events.TakeoverDeclared) -> State:
    ladder = (event.seat, *seats_after(state.ladder, event.seat))
    return _seat_answered(replace(state, ladder=ladder, takeover=event.seat), event)


def _bonus_chosen(state: State, event: events.BonusChosen) -> State:
    intern, _ = exchanges(state.ladder)[event.seat]
    chosen = (*state.chosen, Bonus(event.seat, intern, event.cards))
    return replace(state, chosen=chosen, to_act=_except(state.to_act, event.seat))


def _bonus_passed(state: State, event: events.BonusPassed) -> State:
    cards = _holding(state.cards, event.seat, without(state.cards[event.seat], event.cards))
    state = replace(
        state,
        cards=_holding(cards, event.to, best_first(cards[event.to] + event.cards)),
        chosen=tuple(bonus for bonus in state.chosen if bonus.seat != event.seat),
        bonuses=(*state.bonuses, Bonus(event.seat, event.to, event.cards)),
    )
    if len(state.bonuses) < 2 * len(exchanges(state.ladder)):
        return state
    return replace(state, phase="tricks", to_act=state.ladder[:1])


def _cards_played(state: State, event: events.CardsPlayed) -> State:
    seat = event.seat
    played = (PlayedSet(seat, event.cards, event.value, event.target),)
    left = without(state.cards[seat], event.cards)
    wedgied = state.wedgied if event.target is None else event.target
    goes_on = left or len(state.rivals(seat)) > 1
    return replace(
        state,
        cards=_holding(state.cards, seat, left),
        plays=state.plays + played,
        trick=state.trick + played,
        passed=(),
        wedgied=wedgied,
        to_act=state.next_to_answer(seat, seat, wedgied) if goes_on else (),
    )


def _passed(state: State, event: events.Passed) -> State:
    to_act = state.next_to_answer(event.seat, state.trick[-1].seat, state.wedgied)
    return replace(state, passed=(*state.passed, event.seat), to_act=to_act)


def _trick_won(state: State, event: events.TrickWon) -> State:
    leader = event.seat if state.cards[event.seat] else state.rivals(event.seat)[0]
    return replace(state, trick=(), passed=(), wedgied=None, to_act=(leader,))


def _ratbert_taken(state: State, event: events.RatbertTaken) -> State:
    cards = _holding(state.cards, event.seat, (*state.cards[event.seat], RATBERT))
    return replace(state, cards=cards, ratbert_takers=(*state.ratbert_takers, event.seat))


def _went_out(state: State, event: events.WentOut) -> State:
    return replace(state, out=(*state.out, event.seat))


def _hand_ended(state: State, event: events.HandEnded) -> State:
    points = list(state.points)
    for outlasted, seat in enumerate(reversed(event.ladder)):
        points[seat] += outlasted
    return replace(
        state,
        phase="between-hands",
        ladder=event.ladder,
        points=tuple(points),
        finishes=(*state.finishes, event.ladder),
        wedgied=None,
    )


def _seat_joined(state: State, event: events.SeatJoined) -> State:
    joining = (*state.joining, event.seat)
    return replace(state, joining=joining, points=(*state.points, 0), cards=(*state.cards, ()))


def _newcomer_placed(state: State, event: events.NewcomerPlaced) -> State:
    ladder = (*state.ladder[: event.rung], event.seat, *state.ladder[event.rung :])
    return replace(state, ladder=ladder, joining=_except(state.joining, event.seat))


def _notice_given(state: State, event: events.NoticeGiven) -> State:
    return replace(state, leaving=(*state.leaving, event.seat))


def _seat_left(state: State, event: events.SeatLeft) -> State:
    return replace(
        state,
        ladder=_except(state.ladder, event.seat),
        joining=_except(state.joining, event.seat),
        leaving=_except(state.leaving, event.seat),
    )


def _match_ended(state: State, event: events.MatchEnded) -> State:
    return replace(state, phase="over", places=event.places, to_act=(), joining=(), leaving=())


def _then_ask_big_boss(effect: Callable[[State, Any], State]) -> Callable[[State, Any], State]:
    """Between hands the Big Boss is to act whenever a newcomer has two rungs to go to."""

    def asking(state: State, event: events.Event) -> State:
        state = effect(state, event)
        if state.phase != "between-hands":
            return state
        choice = state.joining and len(central_rungs(state.ladder)) > 1
        return replace(state, to_act=state.ladder[:1] if choice else ())

    return asking


def _holding(cards: tuple[Cards, ...], seat: int, held: Cards) -> tuple[Cards, ...]:
    changed = list(cards)
    changed[seat] = held
    return tuple(changed)


def _except(seats: Seats, seat: int) -> Seats:
    return tuple(other for other in seats if other != seat)


_EFFECTS: dict[type[events.Event], Callable[[State, Any], State]] = {
    events.LadderDrawn: _ladder_drawn,
    events.HandDealt: _hand_dealt,
    events.SeatReady: _seat_answered,
    events.TakeoverDeclared: _takeover_declared,
    events.BonusChosen: _bonus_chosen,
    events.BonusPassed: _bonus_passed,
    events.CardsPlayed: _cards_played,
    events.Passed: _passed,
    events.TrickWon: _trick_won,
    events.RatbertTaken: _ratbert_taken,
    events.WentOut: _went_out,
    events.HandEnded: _then_ask_big_boss(_hand_ended),
    events.SeatJoined: _then_ask_big_boss(_seat_joined),
    events.NewcomerPlaced: _then_ask_big_boss(_newcomer_placed),
    events.NoticeGiven: _notice_given,
    events.SeatLeft: _then_ask_big_boss(_seat_left),
    events.MatchEnded: _match_ended,
}
