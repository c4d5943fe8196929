import pytest

from games.corporate_shuffle import GAME, events
from games.corporate_shuffle.moves import Pass
from tests.games.corporate_shuffle.tables import NAMES, Table, cards, dealt, position


@pytest.mark.parametrize(
    ("played", "value", "words"),
    [
        ("8", 8, "an 8 from Sales"),
        ("5 5 5", 5, "three 5s from Human Resources"),
        ("6 6 wild", 6, "two 6s and a wild as three 6s"),
        ("wild", 1, "a wild as a 1"),
        ("10 " * 10 + "wild wild", 10, "ten 10s and two wilds as twelve 10s"),
        ("ratbert", 11, "Ratbert"),
        ("ruler", 0, "the World Ruler"),
    ],
)
def test_a_set_is_told_in_words(played, value, words):
    event = events.CardsPlayed(0, cards(played), value, None)
    assert GAME.narrate(event, NAMES) == f"Ann plays {words}."


def test_the_wedgies_target_is_named():
    words = GAME.narrate(events.CardsPlayed(1, ("wedgie",), 6, 0), NAMES)
    assert words == "Bob plays the Wedgie as a 6. Ann sits out the rest of the trick."


def test_the_draw_is_told_from_the_top_of_the_ladder():
    words = GAME.narrate(events.LadderDrawn((cards("wild 8"), cards("2")), (1, 0)), NAMES)
    assert words.endswith("Bob draws a 2; Ann draws a wild, then an 8.")


def test_a_deal_tells_only_the_cards_that_the_seat_may_see():
    (deal,) = dealt("9 ruler", "2 wild", "3", "4").events
    assert "Ann holds ruler 9. Bob holds wild 2." in GAME.narrate(deal, NAMES)
    assert GAME.narrate(GAME.view_event(deal, 1), NAMES) == (
        "Hand 1 is dealt: Big Boss Ann, Little Boss Bob, Senior Intern Cy, Junior Intern Di."
        " Bob holds wild 2."
    )


def test_a_bonus_is_told_without_its_cards_to_everybody_else():
    passed = events.BonusPassed(0, 3, cards("9 10"))
    assert GAME.narrate(passed, NAMES) == "Ann hands Di a 9 and a 10."
    assert (
        GAME.narrate(GAME.view_event(passed, 1), NAMES) == "Ann hands Di two cards, in confidence."
    )
    chosen = GAME.view_event(events.BonusChosen(0, cards("9 10")), 3)
    assert GAME.narrate(chosen, NAMES) == "Ann sets something aside for the intern."


def test_the_result_lists_everybody_by_place():
    words = GAME.narrate(events.MatchEnded((2, 3, 1, 4)), NAMES)
    assert words == "The match is over. Cy gets the corner office: 1. Cy, 2. Ann, 3. Bob, 4. Di."


def test_something_that_is_not_an_event_has_no_words():
    with pytest.raises(TypeError, match="Pass"):
        GAME.narrate(Pass(), NAMES)


def test_a_view_is_described_a_seat_to_a_line():
    table = position("9", "wedgie 10", "3 4", "5 7", "2").play(0, "9").play(1, "wedgie", target=3)
    assert GAME.describe(table.passes(2).view(2), NAMES) == [
        "Hand 1 of 3",
        "Big Boss Ann: out; 0 points",
        "Little Boss Bob: 1 card; 0 points",
        "Worker Cy: 3 4; 0 points; passed",
        "Senior Intern Di: 2 cards; 0 points; wedgied",
        "Junior Intern Ed: 1 card; 0 points",
        "To beat: the Wedgie as a 6, played by Bob.",
        "To act: Ed.",
    ]


def test_nobody_has_a_title_before_the_draw():
    assert GAME.describe(Table().view(), NAMES) == ["Before the first hand", *NAMES[:4]]
