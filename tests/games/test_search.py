from random import Random

from games.search import race


def deals(means, tried, luck=3.0, noise=0.3):
    rng = Random(1)
    while True:
        shared = rng.gauss(0, luck)

        def deal(move, shared=shared):
            tried.append(move)
            return means[move] + shared + rng.gauss(0, noise)

        yield deal


def test_the_best_move_is_found_through_luck_that_all_the_moves_share():
    means = {"a": 0.0, "b": 0.4, "c": 0.1}
    assert race(dict.fromkeys(means, 0.0), deals(means, []), 200) == "b"


def test_a_hopeless_move_is_dropped_and_the_budget_is_kept():
    tried = []
    means = {"a": 0.0, "b": 0.0, "hopeless": -5.0}
    race(dict.fromkeys(means, 0.0), deals(means, tried), 100)
    assert tried.count("hopeless") == 8
    assert len(tried) <= 108


def test_the_prior_decides_between_equal_results():
    assert race({"a": 0.0, "b": 0.01}, deals({"a": 1, "b": 1}, [], noise=0), 100) == "b"
