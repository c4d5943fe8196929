import msgspec
import pytest

from games.corporate_shuffle import GAME
from games.corporate_shuffle.events import BonusChosen, BonusPassed, HandDealt, Passed
from games.corporate_shuffle.state import Bonus, PlayedSet
from games.records import Record
from tests.games.corporate_shuffle.tables import Table, cards, dealt, position


def after_bonuses():
    table = dealt("5 9 10", "5 7", "wild 7", "3 4", "ruler 2 8").ready()
    return table.give(0, "9 10").give(1, "7")


def test_a_seat_sees_its_own_cards_and_only_the_size_of_other_hands():
    view = after_bonuses().view(2)
    assert (view.cards, view.hand_sizes, view.face_up) == (cards("wild 7"), (3, 2, 2, 2, 3), None)
    assert view.shown == ((), (), cards("wild 7"), (), ())
    assert b"ruler" not in msgspec.json.encode(view)


@pytest.mark.parametrize("seat", [-1, 5, True])
def test_a_seat_that_does_not_exist_sees_what_a_spectator_sees(seat):
    table = after_bonuses()
    assert table.view(seat) == table.view(None)
    assert (table.view(None).cards, table.view(None).bonuses) == ((), ())


def test_only_the_two_parties_see_a_bonus():
    table = after_bonuses()
    swap = (Bonus(0, 4, cards("9 10")), Bonus(4, 0, cards("ruler 2")))
    assert table.view(0).bonuses == table.view(4).bonuses == swap
    assert table.view(2).bonuses == ()


def test_an_intern_does_not_see_a_choice_before_it_is_passed():
    table = dealt("5 9 10", "5 7", "3 4", "2 8").ready().give(0, "9 10")
    assert table.view(0).chosen == (Bonus(0, 3, cards("9 10")),)
    assert table.view(3).chosen == table.view(1).chosen == ()


def test_everybody_sees_the_titles():
    titles = ("Big Boss", "Little Boss", "Worker", "Worker", "Senior Intern", "Junior Intern")
    assert Table(6).deal().view().titles == titles


def test_everybody_sees_the_sets_played_the_passes_and_who_took_ratbert():
    table = position("ratbert 9", "3 10", "4", "5").play(0, "ratbert").play(1, "3").passes(2, 3)
    played = (PlayedSet(0, ("ratbert",), 11, None), PlayedSet(1, ("3",), 3, None))
    assert (table.view().trick, table.view().passed) == (played, (2, 3))
    view = table.passes(0).view()
    assert (view.trick, view.plays, view.ratbert_takers) == ((), played, (1,))


def test_a_finished_hand_is_public_until_the_next_is_dealt():
    table = position("9", "8", "7", "ruler").play(0, "9").play(1, "8").play(2, "7")
    assert table.view().face_up == ((), (), (), ("ruler",))
    view = table.deal().view()
    assert (view.face_up, view.plays, view.out) == (None, (), ())


def test_the_open_view_shows_every_hand_and_bonus():
    view = GAME.open_view(after_bonuses().state)
    assert view.shown[0] == cards("ruler 2 5")
    assert len(view.bonuses) == 4


def seen(event, seat):
    return msgspec.json.decode(msgspec.json.encode(GAME.view_event(event, seat)))


def test_a_deal_shows_a_seat_only_its_own_cards():
    deal = HandDealt(1, (1, 0), (cards("1 2"), cards("3")))
    public = {"type": "hand_dealt", "hand": 1, "ladder": [1, 0], "hand_sizes": [2, 1]}
    assert seen(deal, 1) == {**public, "cards": [None, ["3"]]}
    assert seen(deal, None) == seen(deal, -1) == {**public, "cards": [None, None]}


def test_a_bonus_event_shows_its_cards_only_to_those_concerned():
    chosen, passed = BonusChosen(0, cards("9 10")), BonusPassed(0, 3, cards("9 10"))
    assert GAME.view_event(chosen, 0) == chosen
    assert seen(chosen, 3) == {"type": "bonus_chosen", "seat": 0}
    assert GAME.view_event(passed, 0) == GAME.view_event(passed, 3) == passed
    assert seen(passed, 1) == {"type": "bonus_passed", "seat": 0, "to": 3, "count": 2}


def test_an_event_that_is_not_listed_is_never_shown():
    class Peeked(Record, frozen=True):
        cards: tuple[str, ...]

    class PassedWithCards(Passed, frozen=True):
        cards: tuple[str, ...]

    for event in (Peeked(("1",)), PassedWithCards(0, ("1",))):
        with pytest.raises(TypeError, match=type(event).__name__):
            GAME.view_event(event, 0)
