import pytest

from games.pass_the_buck import GAME, moves
from games.pass_the_buck.moves import (
    PlayFullDisclosure,
    PlayLateralMovement,
    PlayMeeting,
    PlayNepotism,
    PlayOutOfOffice,
)
from tests.games.pass_the_buck.position import position

ALL_FIVE = "lateral-movement out-of-office meeting full-disclosure nepotism"
PLAYS = {
    "lateral-movement": PlayLateralMovement("it"),
    "out-of-office": PlayOutOfOffice(),
    "meeting": PlayMeeting(),
    "full-disclosure": PlayFullDisclosure(1),
    "nepotism": PlayNepotism(1, "legal/1"),
}


@pytest.fixture
def table():
    return position(
        f"it sales: it/1 legal/1 {ALL_FIVE}",
        "sales marketing: sales/1 meeting full-disclosure nepotism",
        "legal: marketing/1",
        next_departments="legal",
    )


def test_any_number_can_be_played_in_a_turn_besides_a_completion(table):
    table.complete("it/1")
    for move in PLAYS.values():
        table.play(move)
    assert [event["card"] for event in table.events("special_played")] == ALL_FIVE.split()
    assert table.state.discards == ("it/1", *ALL_FIVE.split())


@pytest.mark.parametrize("move", PLAYS.values(), ids=PLAYS)
def test_a_special_card_must_be_in_hand(move):
    table = position("it: legal/1", "it: it/1", "it: sales/1")
    with table.breaks("card-not-held"):
        table.play(move)


def test_a_special_card_is_played_only_on_its_owners_turn(table):
    with table.breaks("out-of-turn"):
        table.play(PlayMeeting(), seat=1)
    table.ask(1, "it/1", "it")
    with table.breaks("answer-first"):
        table.play(PlayMeeting(), seat=1)


def test_lateral_movement_swaps_a_department_for_the_top_of_the_pile(table):
    table.play(PlayLateralMovement("it"))
    assert table.departments(0) == "sales legal"
    assert table.state.department_pile[-1] == "it"


def test_lateral_movement_gives_up_one_of_two_equal_departments():
    table = position("it it: it/1 lateral-movement", "it:", "it:", next_departments="legal")
    assert table.play(PlayLateralMovement("it")).departments(0) == "it legal"


def test_lateral_movement_gives_up_only_an_own_department(table):
    with table.breaks("not-your-department"):
        table.play(PlayLateralMovement("legal"))


@pytest.mark.parametrize(
    "move", [moves.Ask(0, "sales/1", "sales"), PlayFullDisclosure(0), PlayNepotism(0, "sales/1")]
)
def test_a_seat_that_is_out_of_office_cannot_be_asked_or_targeted(table, move):
    table.play(PlayOutOfOffice()).end_turn()
    with table.breaks("out-of-office"):
        table.play(move)


def test_a_seat_is_back_in_the_office_at_its_next_turn(table):
    table.play(PlayOutOfOffice())
    away = [table.end_turn().view(None).players[0].out_of_office for _ in range(4)]
    assert away == [True, True, False, False]


def test_a_meeting_makes_every_other_seat_draw_one(table):
    assert table.play(PlayMeeting()).hand_sizes == [6, 5, 2]


def test_a_seat_that_is_out_of_office_skips_a_meeting(table):
    assert table.play(PlayOutOfOffice()).end_turn().play(PlayMeeting()).hand_sizes == [6, 3, 2]


def test_full_disclosure_shows_a_seats_departments_to_the_owner_alone(table):
    table.play(PlayFullDisclosure(1))
    assert table.view(0).disclosures[0].departments == ("sales", "marketing")
    assert table.told_to(0)[-1] == "Bob shows Ann Sales and Marketing."
    for onlooker in (2, None):
        assert table.view(onlooker).disclosures[0].departments is None
        assert table.told_to(onlooker)[-1] == "Bob shows Ann their Departments."


def test_nepotism_hands_over_a_task_whatever_its_departments(table):
    assert table.play(PlayNepotism(2, "it/1")).tasks(2) == "it/1 marketing/1"


def test_nepotism_is_no_question_so_the_seat_can_still_be_asked(table):
    table.play(PlayNepotism(2, "it/1")).ask(2, "legal/1", "legal")
    assert GAME.to_act(table.state) == (2,)


def test_nepotism_cannot_hand_over_a_special_card(table):
    with table.breaks("special-card"):
        table.play(PlayNepotism(1, "meeting"))


@pytest.mark.parametrize("move", [PlayFullDisclosure(0), PlayNepotism(0, "it/1")])
def test_the_owner_is_no_target(table, move):
    with table.breaks("not-a-colleague"):
        table.play(move)


def test_nepotism_with_nothing_to_hand_over_can_only_be_discarded():
    table = position("it: nepotism", "it: it/1", "it: sales/1")
    assert GAME.legal_moves(table.state, 0) == (moves.Discard("nepotism"), moves.EndTurn())
