"""Each game here is the third game with one fault, and the suite has to find it."""

import pytest
from msgspec.structs import replace

from games.errors import IllegalMove
from games.protocol import Outcome
from tests.games.conformance import play_checks, recordings, secrecy_checks
from tests.games.conformance.cases import matches, option_cases
from tests.third_game.high_card import (
    GAME,
    CardPlayed,
    HandDealt,
    HandDealtSeen,
    HandWon,
    HighCard,
    Play,
)


class NeverEnds(HighCard):
    def evolve(self, state, event):
        return replace(super().evolve(state, event), hands_left=1)


class SharesPlacesWrongly(HighCard):
    def outcome(self, state):
        outcome = super().outcome(state)
        return outcome and Outcome(tuple(place + 1 for place in outcome.places), outcome.scores)


class OffersMovesOutOfTurn(HighCard):
    def legal_moves(self, state, seat):
        return [Play(card) for card in state.cards[seat]]


class LosesACard(HighCard):
    def evolve(self, state, event):
        state = super().evolve(state, event)
        return replace(state, stock=state.stock[1:]) if isinstance(event, HandWon) else state


class KeepsThePlayedCard(HighCard):
    def evolve(self, state, event):
        after = super().evolve(state, event)
        return replace(after, cards=state.cards) if isinstance(event, CardPlayed) else after


class DealsWhatStorageChanges(HighCard):
    def deal(self, state, chance):
        return [replace(event, stock=list(event.stock)) for event in super().deal(state, chance)]


class ListsACardItRefuses(HighCard):
    bots = dict.fromkeys(["random", "steady"], GAME.bot("steady"))

    def legal_moves(self, state, seat):
        moves = super().legal_moves(state, seat)
        return moves and [Play(0), *moves]


class AcceptsAnyCard(HighCard):
    def decide(self, state, seat, move, chance):
        if seat == state.turn and move.card not in state.cards[seat]:
            return [CardPlayed(seat, move.card)]
        return super().decide(state, seat, move, chance)


class NamesARuleBadly(HighCard):
    def decide(self, state, seat, move, chance):
        if seat != state.turn:
            raise IllegalMove("Out of turn", "It is not your turn.")
        return super().decide(state, seat, move, chance)


class ShowsEveryHand(HighCard):
    def view(self, state, seat):
        return self.open_view(state)


class ShowsEveryHandAndRedrawsNothing(ShowsEveryHand):
    def redraw(self, state, seat, rng):
        return state


class ShowsANeighbourAndRedrawsAroundIt(HighCard):
    def view(self, state, seat):
        view = super().view(state, seat)
        return replace(view, cards=(state.cards[0], *view.cards[1:]))

    def redraw(self, state, seat, rng):
        twin = super().redraw(state, seat, rng)
        return twin if twin.cards[0] == state.cards[0] else self.redraw(state, seat, rng)


class PassesTheDealThrough(HighCard):
    def view_event(self, event, seat):
        return event


class TellsTheBottomOfTheStock(HighCard):
    def view_event(self, event, seat):
        seen = super().view_event(event, seat)
        if isinstance(event, HandDealt):
            return HandDealtSeen((*seen.own_cards, event.stock[0]))
        return seen


class HesitatesOverAHighCard(HighCard):
    """The leak is in the number of events alone."""

    def decide(self, state, seat, move, chance):
        events = super().decide(state, seat, move, chance)
        if max(state.cards[seat]) > 8:
            return [HandDealtSeen(()), *events]
        return events

    def evolve(self, state, event):
        return super().evolve(state, event) or state

    def view_event(self, event, seat):
        return event if isinstance(event, HandDealtSeen) else super().view_event(event, seat)


class OrdersMovesByTheStock(HighCard):
    def legal_moves(self, state, seat):
        return super().legal_moves(state, seat)[:: 1 if sum(state.stock[:1]) % 2 else -1]


class SaysWhereACardIs(HighCard):
    def decide(self, state, seat, move, chance):
        if move.card in state.stock:
            raise IllegalMove("card-not-held", "That card was not dealt.")
        return super().decide(state, seat, move, chance)


FAULTS = [
    (NeverEnds, play_checks.the_match_ends_with_a_place_for_every_seat, "has not ended"),
    (SharesPlacesWrongly, play_checks.the_match_ends_with_a_place_for_every_seat, "not a ranking"),
    (OffersMovesOutOfTurn, play_checks.somebody_can_always_move, "have moves"),
    (LosesACard, play_checks.cards_are_conserved, r"loses Counter\({"),
    (KeepsThePlayedCard, play_checks.cards_are_conserved, r"invents Counter\({"),
    (DealsWhatStorageChanges, play_checks.stored_events_replay_to_the_live_state, "astray"),
    (ListsACardItRefuses, play_checks.every_listed_move_is_accepted, "listed, but refused"),
    (AcceptsAnyCard, play_checks.any_other_move_is_refused_and_changes_nothing, "but accepted"),
    (NamesARuleBadly, play_checks.any_other_move_is_refused_and_changes_nothing, "kebab case"),
    *(
        (faulty, secrecy_checks.hidden_cards_change_no_view_move_or_error, complaint)
        for faulty, complaint in [
            (ShowsEveryHand, "the view of .* leaks"),
            (ShowsEveryHandAndRedrawsNothing, "never moves a card"),
            (OrdersMovesByTheStock, "the legal moves of .* leak"),
            (SaysWhereACardIs, "the error for .* leaks"),
        ]
    ),
    *(
        (faulty, secrecy_checks.a_deal_tells_each_seat_only_what_its_view_shows, complaint)
        for faulty, complaint in [
            (ShowsANeighbourAndRedrawsAroundIt, "leaks more than it was told"),
            (PassesTheDealThrough, "the events of .* leak"),
            (TellsTheBottomOfTheStock, "the events of .* leak"),
        ]
    ),
    (
        HesitatesOverAHighCard,
        secrecy_checks.a_move_tells_each_seat_only_what_its_view_shows,
        "the events of .* leak",
    ),
]


def run(check, game):
    for match in matches(game):
        check(match)


@pytest.mark.parametrize(
    ("faulty", "check", "complaint"), FAULTS, ids=[faulty.__name__ for faulty, *_ in FAULTS]
)
def test_a_game_with_a_fault_is_caught(faulty, check, complaint):
    with pytest.raises(AssertionError, match=complaint):
        run(check, faulty())


def test_the_cases_cover_every_value_of_a_small_option():
    assert option_cases(GAME) == [{}, {"hands": 1}, {"hands": 3}, {"hands": 4}, {"hands": 5}]


def test_a_missing_recording_fails_with_the_command_that_makes_it(tmp_path):
    with pytest.raises(AssertionError, match=recordings.COMMAND):
        recordings.check_replaying(GAME, tmp_path)


def test_a_recording_passes_once_made_and_cannot_be_made_again(tmp_path):
    recordings.record(GAME, tmp_path)
    recordings.check_deciding(GAME, tmp_path)
    with pytest.raises(FileExistsError):
        recordings.record(GAME, tmp_path)


def test_a_changed_shuffle_fails_against_the_recording():
    class DealsBackwards(HighCard):
        def deal(self, state, chance):
            return [replace(deal, cards=deal.cards[::-1]) for deal in super().deal(state, chance)]

    with pytest.raises(AssertionError, match="new rules version"):
        recordings.check_deciding(DealsBackwards())


def test_a_changed_reading_of_old_events_fails_against_the_recording():
    with pytest.raises(AssertionError, match="another end"):
        recordings.check_replaying(SharesPlacesWrongly())
