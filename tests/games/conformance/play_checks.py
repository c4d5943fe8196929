"""What must hold of any match of any game. Each check takes a `Match` and asserts."""

from collections import Counter
from copy import deepcopy
from random import Random

import msgspec

from tests.games.conformance.cases import MAX_STEPS, after, as_json
from tests.games.conformance.strays import refusal, stray_moves

_MOST_MOVES_TRIED = 40


def the_match_ends_with_a_place_for_every_seat(match):
    game, end = match.game, match.moments[-1].after
    outcome = game.outcome(end)
    assert outcome is not None, f"the match has not ended after {MAX_STEPS} steps"
    assert len(outcome.places) == len(outcome.scores) == match.seats, "a seat has no result"
    for place in outcome.places:
        ahead = sum(other < place for other in outcome.places)
        assert place == ahead + 1, f"{outcome.places} is not a ranking"
    deals = sum(moment.move is None for moment in match.moments)
    assert deals == game.hands_finished(end) <= game.hands(match.options), "hands are miscounted"
    assert not game.to_act(end), "a seat is to act after the end"


def somebody_can_always_move(match):
    game = match.game
    assert not game.to_act(match.moments[0].before), "a seat is to act before the deal"
    for moment in match.moments:
        state, to_act = moment.after, game.to_act(moment.after)
        hand_ended = game.hands_finished(state) > game.hands_finished(moment.before)
        assert bool(to_act) != hand_ended, "somebody must be to act exactly while a hand is on"
        able = [seat for seat in range(match.seats) if game.legal_moves(state, seat)]
        assert able == sorted(to_act), f"{to_act} are to act, but {able} have moves"


def cards_are_conserved(match):
    game, state = match.game, match.moments[0].after
    deck = sorted(game.census(state))
    assert deck, "the census is empty"
    for moment in match.moments[1:]:
        for event in moment.events:
            state = game.evolve(state, event)
            cards = sorted(game.census(state))
            assert cards == deck, (
                f"{event} loses {Counter(deck) - Counter(cards)}"
                f" and invents {Counter(cards) - Counter(deck)}"
            )


def stored_events_replay_to_the_live_state(match):
    game = match.game
    state = game.initial(match.seats, msgspec.convert(as_json(match.options), game.options_type))
    for moment in match.moments:
        for event in moment.events:
            stored = msgspec.json.encode(as_json(event.data()))
            state = game.evolve(state, game.codec.decode(event.type_name(), event.schema, stored))
        assert state == moment.after, f"the replay goes astray at {moment.events}"


def every_listed_move_is_accepted(match):
    game, rng = match.game, Random(match.name)
    for state, chance, *_ in match.samples:
        untouched = deepcopy(state)
        for seat in game.to_act(state):
            moves = game.legal_moves(state, seat)
            assert len(set(moves)) == len(moves), f"a move is listed twice in {moves}"
            assert moves == game.legal_moves(untouched, seat), "the order of moves is not stable"
            for move in rng.sample(moves, min(len(moves), _MOST_MOVES_TRIED)):
                assert game.parse_move(as_json(move)) == move, f"{move} does not survive JSON"
                why = refusal(game, state, seat, move, chance)
                assert why is None, f"{move} is listed, but refused: {why}"
                events = game.decide(state, seat, move, chance)
                assert events, f"{move} causes no event"
                assert events == game.decide(state, seat, move, chance), f"{move} is not repeatable"
                after(game, state, events)
        assert state == untouched, "deciding or evolving changed a state in place"


def any_other_move_is_refused_and_changes_nothing(match):
    """An unlisted move may pass only as another spelling of a listed one, with the same events."""
    game, rng = match.game, Random(match.name)
    played = [moment.move for moment in match.samples if moment.move]
    cards = list(game.census(match.moments[0].after))
    last = match.moments[-1]
    for state, chance, *_ in [*match.samples, last._replace(before=last.after)]:
        untouched = deepcopy(state)
        for seat in (*game.to_act(state)[:1], rng.randrange(match.seats), -1, match.seats):
            listed = game.legal_moves(state, seat)
            models = [*played, *rng.sample(listed, min(len(listed), 10))]
            strays = stray_moves(game, models, cards, rng, tries=12 if listed else 1)
            for move in (*played, *strays):
                if move not in listed and refusal(game, state, seat, move, chance) is None:
                    events = game.decide(state, seat, move, chance)
                    spellings = (game.decide(state, seat, legal, chance) for legal in listed)
                    assert events in spellings, f"{move} is not listed for {seat}, but accepted"
        assert state == untouched, "a refused move changed the state"


def every_moment_can_be_shown(match):
    """A replay can stop after any event, also in the middle of a move."""
    game, names = match.game, match.names
    for moment in match.samples:
        states = [moment.before]
        for event in moment.events:
            states.append(game.evolve(states[-1], event))
            for told in (event, *(game.view_event(event, seat) for seat in match.viewers)):
                assert as_json(told)["type"] == event.type_name(), f"{told} changed its type"
                assert game.narrate(told, names).strip(), f"{told} has no words"
        for state in states:
            for view in (game.open_view(state), game.view(state, 0), game.view(state, None)):
                hash(view)  # Only what is immutable all the way down can be hashed.
                as_json(view)
                assert game.describe(view, names), f"{view} has no words"


CHECKS = [
    the_match_ends_with_a_place_for_every_seat,
    somebody_can_always_move,
    cards_are_conserved,
    stored_events_replay_to_the_live_state,
    every_listed_move_is_accepted,
    any_other_move_is_refused_and_changes_nothing,
    every_moment_can_be_shown,
]
