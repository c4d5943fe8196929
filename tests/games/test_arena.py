import multiprocessing
from random import Random

import pytest

from games.arena import MAX_MATCHES, run_arena, win_rate_interval
from games.corporate_shuffle import GAME
from games.errors import GameError

ONE_HAND = GAME.parse_options({"hands": 1})
BOTS = ("random", "steady", "random", "random")


def arena(matches, seed=1, bots=BOTS, **keywords):
    played = []
    report = run_arena(GAME, bots, matches, seed, ONE_HAND, on_match=played.append, **keywords)
    return report, played


@pytest.mark.parametrize("matches", [1, 4, 7])
def test_exactly_the_matches_asked_for_are_played_in_order(matches):
    report, played = arena(matches)
    assert [match.number for match in played] == list(range(1, matches + 1))
    assert sum(result.wins for result in report.bots) == matches


def test_the_report_adds_up_the_matches_for_each_bot_in_the_order_given():
    report, played = arena(10)
    places = [match.places[match.bots.index("steady")] for match in played]
    assert tuple(result.bot for result in report.bots) == BOTS
    assert (report.bots[1].wins, report.bots[1].mean_place) == (places.count(1), sum(places) / 10)
    assert sum(result.mean_place for result in report.bots) == pytest.approx(1 + 2 + 3 + 4)


def test_moves_are_counted_and_deals_are_not():
    report, played = arena(3, record=True)
    moves = ("seat_ready", "takeover_declared", "bonus_chosen", "cards_played", "passed")
    assert report.moves == sum(e.type_name() in moves for match in played for e in match.events)


def test_each_deal_is_played_once_from_every_seat():
    _, played = arena(12, record=True)
    rotations = [played[:4], played[4:8], played[8:]]
    for rotation in rotations:
        assert len({match.events[:2] for match in rotation}) == 1
        assert {match.bots.index("steady") for match in rotation} == {0, 1, 2, 3}
    assert len({rotation[0].events[:2] for rotation in rotations}) == 3
    assert played[0].bots == BOTS


def test_no_bot_keeps_the_same_neighbour():
    _, played = arena(24, bots=("steady", "steady", "random", "random"))
    assert {match.bots[0] == match.bots[2] for match in played} == {True, False}


def test_equal_bots_without_luck_of_their_own_share_the_wins_exactly():
    report, _ = arena(8, bots=["steady"] * 4)
    assert [result.wins for result in report.bots] == [2, 2, 2, 2]


def test_events_are_kept_only_when_asked_for():
    assert arena(1)[1][0].events == ()
    assert arena(1, record=True)[1][0].events[-1].type_name() == "match_ended"


def test_a_seed_repeats_the_results_and_another_seed_does_not():
    assert arena(4) == arena(4) != arena(4, seed=2)


def test_two_workers_give_the_same_results_as_one():
    assert GAME.codec.names  # Cached on the game, and impossible to pickle.
    assert arena(41, workers=2, record=True) == arena(41, record=True)


def test_a_failing_listener_stops_the_run_and_its_workers():
    def listener(match):
        raise OSError("disk full")

    before = multiprocessing.active_children()
    with pytest.raises(OSError, match="disk full"):
        run_arena(GAME, BOTS, MAX_MATCHES, 1, ONE_HAND, workers=2, on_match=listener)
    assert multiprocessing.active_children() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bots": BOTS[:3]}, "4 to 8 players, not 3"),
        ({"bots": ["random", "random", "random", "clever"]}, "no bot 'clever'"),
        ({"matches": 0}, "matches is a whole number from 1 to 1,000,000"),
        ({"matches": MAX_MATCHES + 1}, "matches"),
        ({"matches": True}, "matches"),
        ({"workers": 0}, "workers"),
        ({"options": {"hands": 1}}, "not options"),
    ],
)
def test_bad_input_is_refused_with_the_cause(change, cause):
    arguments = {"bots": BOTS, "matches": 1, "seed": 1, "options": ONE_HAND, **change}
    with pytest.raises(GameError, match=cause):
        run_arena(GAME, **arguments)


def test_with_one_match_on_each_deal_the_interval_is_wilsons():
    assert win_rate_interval([1, 0] * 50, 100, 1) == pytest.approx((0.404, 0.596), abs=0.001)


def test_a_clean_sweep_or_a_single_match_leaves_room_for_doubt():
    assert win_rate_interval([4] * 10, 40, 4) == pytest.approx((0.722, 1), abs=0.001)
    assert win_rate_interval([0] * 10, 40, 4) == pytest.approx((0, 0.278), abs=0.001)
    assert win_rate_interval([1], 1, 4) == pytest.approx((0.207, 1), abs=0.001)


def test_deals_that_decide_their_matches_widen_the_interval():
    (low, high), (even_low, even_high) = (
        win_rate_interval(wins, 80, 4) for wins in ([0, 4] * 10, [2] * 20)
    )
    assert low < even_low < 0.5 < even_high < high


DEALS = {
    "independent matches": (0.3, lambda rng: sum(rng.random() < 0.3 for _ in range(4))),
    "the deal decides all four": (0.5, lambda rng: 4 * (rng.random() < 0.5)),
    "nearly always one win in four": (0.275, lambda rng: 1 + (rng.random() < 0.1)),
    "nearly always a win": (0.97, lambda rng: sum(rng.random() < 0.97 for _ in range(4))),
}


@pytest.mark.parametrize("deals", [1, 3, 10, 100])
@pytest.mark.parametrize("kind", DEALS)
def test_the_interval_covers_the_true_rate_about_95_times_in_100(kind, deals):
    rate, wins_on_a_deal = DEALS[kind]
    rng, covered = Random(kind), 0
    for _ in range(1000):
        low, high = win_rate_interval([wins_on_a_deal(rng) for _ in range(deals)], 4 * deals, 4)
        covered += low <= rate <= high
    assert covered >= 930  # Three standard errors below 950.
