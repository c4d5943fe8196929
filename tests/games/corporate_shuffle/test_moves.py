import json
import re
from itertools import product

import msgspec
import pytest

from games.corporate_shuffle import GAME
from games.corporate_shuffle.moves import Pass, Play
from games.errors import IllegalMove, MalformedMove
from tests.games.corporate_shuffle.tables import Stacked, position, refused, steps


def test_the_rulebook_shows_every_move_as_it_is_read_and_written():
    examples = [json.loads(text) for text in re.findall(r"`(\{.*?\})`", GAME.rulebook)]
    moves = [GAME.parse_move(example) for example in examples]
    assert {type(move) for move in moves} == set(GAME.move_types)
    assert json.loads(msgspec.json.encode(moves)) == examples


def test_the_stored_events_keep_their_names_and_fields():
    assert {kind.type_name(): " ".join(kind.__struct_fields__) for kind in GAME.event_types} == {
        "ladder_drawn": "draws ladder",
        "hand_dealt": "hand ladder cards",
        "seat_ready": "seat",
        "takeover_declared": "seat",
        "bonus_chosen": "seat cards",
        "bonus_passed": "seat to cards",
        "cards_played": "seat cards value target",
        "passed": "seat",
        "trick_won": "seat",
        "ratbert_taken": "seat",
        "went_out": "seat",
        "hand_ended": "ladder",
        "seat_joined": "seat",
        "newcomer_placed": "seat rung",
        "notice_given": "seat",
        "seat_left": "seat",
        "match_ended": "places",
    }


def test_a_play_without_the_wedgie_is_stored_with_a_null_target():
    (played,) = position("8 9", "3", "4", "5").play(0, "8").events
    assert played.data() == {"seat": 0, "cards": ("8",), "value": 8, "target": None}


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"cards": "8"},
        {"cards": [8]},
        {"cards": ["joker"]},
        {"cards": ["8"] * 100_000},
        {"cards": ["wild"], "value": True},
        {"cards": ["wild"], "value": "3"},
        {"cards": ["wedgie"], "target": True},
        {"cards": ["8"], "bribe": 100},
    ],
    ids=range(9),
)
def test_what_is_not_a_move_is_malformed(fields):
    with pytest.raises(MalformedMove):
        GAME.parse_move({"type": "play", **fields})


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (Play(("joker",)), "cards-not-held"),
        (Play(("8",) * 100_000), "cards-not-held"),
        (Play(("wild",), True), "wrong-value"),
        (Play(("wild",), 10**30), "wild-value"),
        (Play(("wedgie",), 6, True), "wedgie-target"),
        (Play(("wedgie",), 6, -(10**30)), "wedgie-target"),
    ],
)
def test_an_absurd_move_built_in_python_is_refused_too(move, rule):
    with refused(rule):
        position("wild wedgie 8", "3", "4", "5").move(0, move)


@pytest.mark.parametrize("seat", [-4, 4, False, None, "0"])
def test_a_seat_that_does_not_exist_cannot_move(seat):
    with refused("no-such-seat"):
        position("8", "3", "4", "5").play(seat, "8")


def attempts(held, seats):
    """A pass, and every play of up to two kinds of card, plus wilds, whatever it declares."""
    yield Pass()
    kinds = [card for card in dict.fromkeys(held) if card != "wild"]
    parts = [(card,) * count for card in kinds for count in range(1, held.count(card) + 1)]
    mixed = [(*part, card) for part in parts for card in kinds if card != part[0]]
    for part, wilds in product([(), *parts, *mixed], range(held.count("wild") + 1)):
        values = [None] if part else range(12)
        targets = [None, *range(seats)] if "wedgie" in part else [None]
        for value, target in product(values, targets):
            yield Play(part + ("wild",) * wilds, value, target)


@pytest.mark.parametrize("seed", range(5))
def test_the_moves_offered_are_exactly_the_moves_accepted(seed):
    seats = 4 + seed
    for state in (step.state for step in steps(seed, seats) if step.state.phase == "tricks"):
        (seat,) = GAME.to_act(state)
        accepted = set()
        for move in attempts(GAME.view(state, seat).cards, seats):
            try:
                accepted.add(GAME.decide(state, seat, move, Stacked())[0])
            except IllegalMove:
                continue
        offered = [GAME.decide(state, seat, m, Stacked())[0] for m in GAME.legal_moves(state, seat)]
        assert set(offered) == accepted
        assert len(offered) == len(accepted)
