import pytest

from games.pass_the_buck import GAME, moves
from games.playout import play_out
from games.protocol import Outcome, TimeLimit
from tests.games.pass_the_buck.position import position

VICE_PRESIDENT = "it sales legal marketing: it/1"


def test_the_first_to_become_ceo_wins_at_once():
    table = position(VICE_PRESIDENT, "it: sales/1", "it sales: legal/1").complete("it/1")
    assert GAME.outcome(table.state) == Outcome(places=(1, 3, 2), scores=(5, 1, 2))
    assert [event.type_name() for event in table.log[1:]] == ["promoted", "match_ended"]
    assert table.events("match_ended")[0]["places"] == (1, 3, 2)


@pytest.mark.parametrize(("top_level", "held"), [(3, "it it"), (4, "it it it")])
def test_a_shorter_game_is_played_to_a_lower_level(top_level, held):
    seats = (f"{held}: it/1", "sales: sales/1", "legal: legal/1")
    assert GAME.outcome(position(*seats, top_level=top_level).complete("it/1").state)
    assert GAME.outcome(position(*seats).complete("it/1").state) is None


def test_the_rest_rank_by_level_then_fewest_tasks_and_may_tie():
    table = position(
        VICE_PRESIDENT,
        "it: sales/1",
        "sales legal: meeting nepotism",
        "sales legal: legal/1 marketing/1",
        "sales legal: communications/1",
    )
    assert GAME.outcome(table.complete("it/1").state).places == (1, 5, 3, 3, 2)


def test_a_match_ends_when_every_seat_has_had_its_fortieth_turn():
    table = position("it: it/1", "it: sales/1", "it: legal/1 meeting", turn=39 * 3 + 1)
    assert GAME.outcome(table.end_turn().end_turn().state) is None
    assert GAME.outcome(table.end_turn().state).places == (1, 1, 3)
    assert table.told_to(None)[-1] == "Time is up after 40 rounds. Ann and Bob share first place."


def test_nobody_moves_after_the_end():
    table = position(VICE_PRESIDENT, "it: sales/1", "it: legal/1").complete("it/1")
    with table.breaks("match-over"):
        table.play(moves.EndTurn(), seat=0)


@pytest.mark.parametrize("seats", [3, 5])
def test_players_who_drag_out_every_turn_cannot_stop_the_match_from_ending(seats):
    def dawdle(view, legal, rng):
        if view.offer:
            return moves.Refuse() if view.phase == "asked" else moves.LetItGo()
        near_promotion = view.players[view.seat].task_count <= 2
        slow = [
            m for m in legal[:-1] if not near_promotion or type(m) in (moves.Ask, moves.Discard)
        ]
        return slow[-1] if slow else moves.EndTurn()

    *_, last = play_out(GAME, seats, GAME.parse_options({}), [dawdle] * seats, seed=1)
    assert (last.state.round, last.events[-1].out_of_rounds) == (40, True)


def test_the_time_limit_covers_a_delegators_whole_turn():
    table = position("it: it/1 sales/1", "it: legal/1", "it: marketing/1", turn_seconds=45)
    assert GAME.time_limit(table.state) == TimeLimit(stretch=1, seconds=45)
    assert GAME.time_limit(table.ask(1, "it/1", "it").state).stretch == 1
    assert GAME.time_limit(table.accept().state).stretch == 1
    assert GAME.time_limit(table.end_turn().state).stretch == 2


def test_there_is_no_time_limit_by_default_or_after_the_end():
    seats = (VICE_PRESIDENT, "it: sales/1", "it: legal/1")
    assert GAME.time_limit(position(*seats).state) is None
    assert GAME.time_limit(position(*seats, turn_seconds=45).complete("it/1").state) is None
