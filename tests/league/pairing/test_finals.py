from dataclasses import replace

import pytest

from league.errors import Refusal
from league.pairing import Round, knockout, knockout_rounds, survivors
from tests.league.pairing.plans import assert_valid, field_of


def test_seeds_are_dealt_like_a_snake():
    assert knockout(field_of(8, 4)) == (Round(((1, 4, 5, 8), (2, 3, 6, 7))),)


def test_a_field_that_fits_one_table_plays_the_final():
    assert knockout(field_of(4, 4)) == (Round(((1, 2, 3, 4),)),)
    assert knockout_rounds(4, 4) == 1


def test_at_tables_of_two_the_best_seeds_have_the_byes():
    assert knockout(field_of(6, 2)) == (Round(((3, 6), (4, 5)), (1, 2)),)


def test_winners_go_on_ahead_of_runners_up():
    assert survivors([(5, 1, 4, 8), (2, 7, 3, 6)], (), 4) == (5, 2, 1, 7)


@pytest.mark.parametrize("size", range(2, 9))
def test_every_knockout_reaches_one_final_table_when_it_said_it_would(size):
    for least, most in ((1, None), (size, size), (size, size + 1), (max(2, size - 1), 8)):
        for players in range(2, 50):
            request = field_of(players, size, min_table=least, max_table=most)
            for _ in range(knockout_rounds(players, size, least, most) - 1):
                (played,) = knockout(request)
                assert_valid(request, [played])
                left = survivors(played.tables, played.byes, size, least, most)
                assert {*played.byes, *(table[0] for table in played.tables)} <= set(left)
                assert least <= len(left) < len(request.players)
                request = replace(request, players=left)
            (final,) = knockout(request)
            assert (len(final.tables), final.byes) == (1, ())
            assert survivors(final.tables, (), size, least, most) == (1,)


def test_a_pair_kept_apart_is_parted_by_moving_the_nearest_seed():
    request = field_of(8, 4, apart=frozenset({frozenset((1, 8))}))
    assert knockout(request)[0].tables == ((1, 4, 5, 7), (2, 3, 6, 8))


def test_tables_stay_within_sites_or_the_round_is_refused():
    request = field_of(8, 4, sites=dict(enumerate("AAAABBBB", start=1)))
    assert_valid(request, knockout(request))
    with pytest.raises(Refusal, match="one site"):
        knockout(field_of(8, 4, sites=dict(enumerate("AAAAABBB", start=1))))
