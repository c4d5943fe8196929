from collections import Counter
from fractions import Fraction
from hashlib import sha256
from random import Random

import pytest

from league.errors import Refusal
from league.seasons.domain import advice
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.bracket import bracket_of
from league.seasons.domain.facts import Caller, LiveTable, Person
from league.seasons.domain.formats.cups.draw import draw_of
from league.seasons.domain.standing import ranking, reached
from league.seasons.domain.titles import round_title, table_title
from tests.league.seasons.domain.story import OPEN, START, Story, at, file, kinds, order, report

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def cup(size, pairing="knockout", **chosen):
    names = NAMES[:size] if size <= len(NAMES) else [f"P{n:03}" for n in range(1, size + 1)]
    return Story(" ".join(names), pairing=pairing, **chosen)


def tables(season, number):
    return [" ".join(table) for table in season.state.round(number).tables]


def titles(season):
    return [round_title(season.state, n + 1) for n in range(len(season.state.rounds))]


def play_out(season, arrange=sorted):
    while waiting := season.state.unsettled():
        season.given(report(" ".join(arrange(waiting[0].players)), match=waiting[0].id))
    return season


def correct(season, number, table, text=""):
    return season.when(c.Correct(season.table(number, table).id, order(text), "A slip"))


def void(season, number, table=1):
    return season.when(c.Void(season.table(number, table).id, "A slip"))


def test_the_best_seeds_have_the_byes_and_cannot_meet_before_the_final():
    season = cup(6).given(START)
    assert (tables(season, 1), season.state.round(1).byes) == (["Di Ed", "Cy Flo"], ("Ann", "Bo"))
    assert titles(season) == ["Quarter-finals", "Semi-finals", "Final"]
    season.given(report("Ed Di"), report("Flo Cy"))
    assert tables(season, 2) == ["Ann Ed", "Bo Flo"]


def test_seeds_come_from_ratings_the_roster_or_a_draw():
    def first_round(**chosen):
        season = cup(4, **chosen)
        season.ratings = {"Di": 1700, "Ann": 1400}
        return tables(season.given(c.Reseat()), 1)

    assert first_round() == ["Di Ann", "Bo Cy"]
    assert first_round(seeding="roster") == ["Ann Di", "Bo Cy"]
    draws = [tuple(first_round(seeding="random", seed=seed)) for seed in (1, 1, 2, 3, 4)]
    assert draws[0] == draws[1]
    assert len(set(draws)) > 2


def test_a_swap_in_the_draft_swaps_two_seeds():
    season = play_out(cup(3).given(c.Swap(1, "Ann", "Cy"), START))
    assert (tables(season, 1), tables(season, 2)) == (["Bo Ann"], ["Cy Ann"])


def test_the_last_result_of_a_round_opens_the_next_for_a_full_length():
    season = cup(4, deadline="20m").given(START, report("Ann Di")).later(minutes=7)
    assert season.refuses(OPEN).code == "results-awaited"
    done = season.when(report("Cy Bo"))
    assert kinds(done) == ["ResultRecorded", "RoundsPlanned", "RoundOpened"]
    assert done.sequel == ["Round 2 (Final) is open until Mon 1 Mar 2027, 09:27 UTC."]


def test_a_players_report_moves_the_cup_on_only_once_it_is_confirmed():
    season = cup(3).given(START)
    match = season.when(report("Cy Bo"), Caller(False, "Cy")).match
    assert not season.state.is_open(2)
    season.when(c.Confirm(match), Caller(False, "Bo"))
    assert (season.state.is_open(2), tables(season, 2)) == (True, ["Ann Cy"])


def test_time_alone_opens_no_later_round():
    season = cup(4).given(START).later(days=30).given(c.SeatNextRound(True), c.OpenDueRound())
    assert (len(season.state.opened), season.state.round(2).seated) == (1, False)


def test_a_pause_holds_the_next_round_and_a_postponed_final_waits_for_its_time():
    season = cup(5).given(START, c.Postpone(3, at("2027-03-05T12:00")), c.Pause())
    assert not season.given(report("Di Ed")).state.is_open(2)
    assert not play_out(season.given(c.Resume())).state.is_open(3)
    assert (season.state.is_open(2), season.refuses(c.Swap(3, "Ann", "Bo")).code) == (
        True,
        "draw-made",
    )
    assert season.later(days=4, hours=3).given(c.OpenDueRound()).state.is_open(3)


def test_standings_go_by_how_far_each_got_and_a_bye_is_neither_played_nor_won():
    season = play_out(cup(6).given(START)).given(c.Close())
    rows = [(r.rank, r.player, r.played, r.wins) for r in ranking(season.state)]
    assert rows == [
        (1, "Ann", 2, 2),
        (2, "Bo", 2, 1),
        (3, "Cy", 2, 1),
        (3, "Di", 2, 1),
        (5, "Ed", 1, 0),
        (5, "Flo", 1, 0),
    ]
    assert season.state.champions == ("Ann",)


def test_each_is_told_how_far_they_got():
    season = cup(5, third_place=True).given(START, report("Di Ed"))
    assert Counter(reached(season.state).values()) == {"Still in": 4, "Quarter-finals": 1}
    assert reached(play_out(season).state) == {
        "Ann": "Winner",
        "Bo": "Runner-up",
        "Cy": "Third place",
        "Di": "Fourth place",
        "Ed": "Quarter-finals",
    }


def test_a_cup_has_no_points_to_adjust():
    with pytest.raises(Refusal, match="no bonuses or penalties"):
        cup(4).given(START).when(c.Adjust("Ann", Fraction(5), "Style"))


def test_the_beaten_semi_finalists_play_for_third_place_beside_the_final():
    season = cup(4, third_place=True).given(START, report("Ann Di"), report("Bo Cy"))
    named = [table_title(season.state, each) for each in season.state.fixtures(2)]
    assert (tables(season, 2), named) == (["Ann Bo", "Di Cy"], ["Final", "Third place"])
    assert season.given(report("Di Cy")).ranks == {"Ann": 1, "Bo": 1, "Di": 3, "Cy": 4}
    assert season.given(report("Bo Ann")).ranks == {"Bo": 1, "Ann": 2, "Di": 3, "Cy": 4}
    assert season.refuses(c.ChangeSettings({"third_place": False})).code == "fixed"


def to_the_double_final():
    season = cup(4, "double-knockout").given(START)
    return season.given(*map(report, ("Ann Di", "Bo Cy", "Ann Bo", "Cy Di", "Bo Cy")))


def test_a_double_knockout_ends_when_the_unbeaten_side_wins_the_final():
    season = to_the_double_final().given(report("Ann Bo"), c.Close())
    assert titles(season) == [
        "Winners’ semi-finals",
        "Winners’ final and losers’ round 1",
        "Losers’ final",
        "Final",
    ]
    assert season.ranks == {"Ann": 1, "Bo": 2, "Cy": 3, "Di": 4}


def test_the_final_is_replayed_if_the_unbeaten_side_loses_it():
    season = to_the_double_final().given(report("Bo Ann"))
    assert (titles(season)[-1], season.refuses(c.Close()).code) == ("Final replay", "unplayed")
    assert season.given(report("Bo Ann"), c.Close()).state.champions == ("Bo",)


def test_closing_does_not_skip_a_replay_that_a_waiting_report_calls_for():
    season = to_the_double_final()
    season.when(report("Bo Ann"), Caller(False, "Bo"))
    assert season.refuses(c.Close()).code == "unplayed"


def test_a_corrected_final_calls_its_replay_off():
    season = to_the_double_final().given(report("Bo Ann"))
    assert correct(season, 4, 1, "Ann Bo").sequel == ["The final needs no replay after all."]
    assert season.given(c.Close()).state.champions == ("Ann",)


def test_a_corrected_winner_is_carried_into_a_round_that_has_opened():
    season = cup(4, third_place=True).given(START, report("Ann Di"), report("Bo Cy"))
    done = correct(season, 1, 1, "Di Ann")
    assert (tables(season, 2), done.warnings) == (["Di Bo", "Ann Cy"], [])
    assert done.sequel[0].startswith("Final now has Di in place of Ann. Third place now has Ann")


def test_a_match_that_has_been_played_stands_until_it_is_voided():
    season = play_out(cup(4).given(START))
    (told,) = correct(season, 1, 1, "Di Ann").warnings
    assert told == (
        "Semi-finals, table 1 now sends Di on, but Ann has already gone on and played, so the "
        "bracket stays as it is. To change that, void what has been played since."
    )
    assert season.ranks == {"Ann": 1, "Bo": 2, "Cy": 3, "Di": 3}
    void(season, 2)
    assert tables(season, 2) == ["Di Bo"]
    assert season.refuses(c.Correct(season.table(2).id, [], "Undo")).code == "order-needed"
    correct(season, 2, 1, "Di Bo")
    assert season.given(c.Close()).state.champions == ("Di",)


def test_nobody_gets_two_seats_when_only_one_of_two_tables_could_change():
    season = cup(4, third_place=True).given(START, report("Ann Di"), report("Bo Cy"))
    season.given(report("Di Cy"))
    assert correct(season, 1, 1, "Di Ann").warnings
    assert tables(season, 2) == ["Ann Bo", "Di Cy"]


def online_semi_finals():
    season = cup(8, game="corporate-shuffle", play="either", seeding="roster").given(START)
    return season.given(report("Ann Di Ed Hal"), report("Bo Cy Flo Gus"))


def test_an_online_table_at_which_somebody_has_moved_keeps_its_players():
    season = online_semi_finals()
    season.live = {season.table(2).id: LiveTable(True, frozenset({"Bo"}))}
    assert correct(season, 1, 1, "Ann Ed Di Hal").warnings
    assert "Di" in season.table(2).players


def test_nobody_returns_to_an_online_table_in_a_seat_other_than_the_one_they_saw():
    season = online_semi_finals()
    correct(season, 1, 1, "Ann Ed Di Hal")
    assert correct(season, 1, 1, "Di Ed Ann Hal").warnings
    assert tables(season, 2) == ["Ann Bo Cy Ed"]
    correct(season, 1, 1, "Ann Di Ed Hal")
    assert tables(season, 2) == ["Ann Bo Cy Di"]


def test_a_result_that_leaves_open_who_goes_on_is_refused():
    season = cup(8, table_size=4).given(START)
    refusal = season.refuses(report("Ann Di=Ed Hal"))
    assert str(refusal).startswith("Di and Ed are level, but this match needs a top 2.")
    assert season.given(report("Ann=Di Ed=Hal")).statuses == ["counted"]
    assert cup(2).given(START).refuses(report("Ann=Bo")).code == "needs-a-winner"


def test_a_void_table_waits_for_the_organiser_who_can_send_the_better_seed_on():
    season = cup(4).given(START, report("Di Ann"))
    void(season, 1)
    season.given(report("Bo Cy"))
    assert advice.on_cup(season.state, season.facts())[0].startswith("Semi-finals, table 1 is void")
    assert e.TieLeftToSeeding(2, ("Ann",), ("Di",), "seeding") in season.when(OPEN).events
    assert tables(season, 2) == ["Ann Bo"]


def test_whoever_faces_somebody_who_has_left_or_is_away_has_a_walkover():
    season = cup(4).given(START, c.SitOut("Bo", 2))
    assert season.when(c.Withdraw("Ann")).sequel == ["Walkover for Di."]
    assert season.when(report("Bo Cy")).sequel[-1] == "Walkover for Di."
    assert season.given(c.Close()).state.champions == ("Di",)


def test_merging_away_a_seed_who_had_a_bye_keeps_the_shape_of_the_draw():
    season = cup(3).given(START, c.Merge("Ann", "Bo"), report("Bo Cy"), c.Close())
    assert season.state.champions == ("Bo",)


def test_a_cup_that_has_begun_takes_no_newcomer_and_keeps_its_tables():
    season = cup(4).given(START)
    assert season.refuses(c.Enter([Person("Zed", "Zed")])).code == "draw-made"
    assert season.refuses(c.KeepApart("Ann", "Bo")).code == "draw-made"
    assert season.refuses(c.ChangeSettings({"table_size": 4})).code == "fixed"


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"pairing": "double-knockout", "table_size": 4}, "needs tables of 2, not 4"),
        ({"pairing": "double-knockout", "game": "corporate-shuffle"}, "seats 4 to"),
        ({"pairing": "double-knockout", "third_place": True}, "third place needs a knockout"),
        ({"third_place": True, "table_size": 4}, "at tables of 2"),
        ({"pairing": "round-robin", "third_place": True}, "needs a knockout"),
        ({"rounds": 3}, "no number of rounds"),
        ({"finals": 2}, "its own final"),
    ],
)
def test_impossible_choices_are_refused_with_the_cause(chosen, cause):
    with pytest.raises(Refusal, match=cause):
        cup(4, **chosen)


def test_at_larger_tables_the_top_half_go_on_and_are_parted():
    season = play_out(cup(16, table_size=4).given(START))
    assert titles(season) == ["Quarter-finals", "Semi-finals", "Final"]
    earlier = [set(table) for table in season.state.round(1).tables]
    assert all(len(old & set(new)) == 1 for old in earlier for new in season.state.round(2).tables)
    assert tables(season, 3) == ["P001 P002 P003 P004"]


@pytest.mark.parametrize(
    ("size", "least"), [(2, 2), (3, 2), (3, 3), (4, 2), (4, 4), (5, 3), (5, 5), (8, 4)]
)
def test_every_draw_has_tables_that_can_be_played_and_gives_its_byes_to_the_best(size, least):
    for sides in range(least, 140):
        draw = draw_of(sides, size, least, double=False, third_place=False)
        seats = [seat for match in draw.matches for seat in match.seats]
        assert len(set(seats)) == len(seats)
        assert sorted(s.place for s in seats if s.match is None) == list(range(sides))
        assert all(max(least, m.going_on + 1) <= len(m.seats) <= size for m in draw.matches)
        first = {s.place for n in draw.rounds[0] for s in draw.matches[n].seats}
        assert first == set(range(sides - len(first), sides))
        assert len(draw.rounds[-1]) == 1
        if least < size or size % 2 == 0:
            # Only round 1 has byes.
            came_from = [(m.round, s.match) for m in draw.matches for s in m.seats if m.round > 2]
            assert all(draw.matches[source].round == n - 1 for n, source in came_from)


def test_draws_never_change_since_stored_cups_are_read_through_them():
    draws = [
        [
            (m.round, m.going_on, [tuple(seat) for seat in m.seats])
            for m in draw_of(sides, size, least, double=double, third_place=third).matches
        ]
        for sides in range(2, 70)
        for size, least, double, third in [
            (2, 2, False, True),
            (2, 2, True, False),
            *((size, least, False, False) for size in range(3, 9) for least in (2, 3, size)),
        ]
    ]
    assert sha256(repr(draws).encode()).hexdigest()[:16] == "0e018096683c32e6"


@pytest.mark.parametrize("seed", range(40))
def test_whatever_is_corrected_nobody_sits_twice_and_losses_decide_who_is_out(seed):
    dice = Random(seed)
    lives, chosen = dice.choice(
        [(1, {"third_place": True}), (2, {"pairing": "double-knockout"}), (1, {"table_size": 4})]
    )
    season, mended = cup(dice.randrange(2, 20), **chosen).given(START), seed % 2
    while waiting := season.state.unsettled():
        table = dice.choice(waiting)
        season.given(
            report(" ".join(dice.sample(table.players, len(table.players))), match=table.id)
        )
        if mended and dice.random() < 0.4:
            old = dice.choice([each for each in season.state.counted() if len(each.placings) > 1])
            backwards = order(" ".join(each.player for each in old.placings[::-1]))
            season.when(c.Correct(old.id, backwards, "A slip"))
        for seating in season.state.rounds:
            seated = [*seating.byes, *(who for each in seating.tables for who in each)]
            assert len(set(seated)) == len(seated)
        assert bracket_of(season.state)
    (champion,) = season.given(c.Close()).state.champions
    if not mended and season.state.settings.table_size == 2:
        losses = Counter(each.placings[-1].player for each in season.state.counted())
        assert losses.pop(champion, 0) < lives
        assert len(losses) == len(season.state.entrants) - 1
        assert Counter(losses.values())[lives] >= len(losses) - (lives == 1)


def test_a_bracket_shows_a_winner_in_the_next_match_before_the_round_is_over():
    season = cup(6).given(START, report("Ed Di"))
    first, semis, final = bracket_of(season.state)
    assert [(box.row, [s.through for s in box.seats]) for box in first.boxes] == [
        (1, [False, True]),
        (3, [None, None]),
    ]
    seats = [[seat.lead or seat.origin for seat in box.seats] for box in semis.boxes]
    assert (seats, final.rows) == ([["Ann", "Ed"], ["Bo", "Winner of table 2"]], 1)


def test_finals_have_a_bracket_that_puts_each_match_beside_its_winners_next():
    season = Story(" ".join(NAMES), table_size=2, rounds=1, finals=8)
    first, *_ = columns = bracket_of(season.state)
    assert [each.name for each in columns] == ["Quarter-finals", "Semi-finals", "Final"]
    assert [seat.origin for seat in first.boxes[0].seats] == [
        "1st in the league",
        "8th in the league",
    ]
    for _ in range(2):
        play_out(season.given(OPEN), lambda players: sorted(players, reverse=True))
    quarters, semis, _ = bracket_of(season.given(OPEN).state)
    winners = [seat.lead for box in quarters.boxes for seat in box.seats if seat.through]
    assert winners == [seat.lead for box in semis.boxes for seat in box.seats]
    assert titles(season.given(c.Close(early=True)))[-1] == "Semi-finals"


@pytest.mark.parametrize(
    ("last", "announced"),
    [("", ["Round 2 (Final)"]), ("Cy,Di", ["Round 2 (Final)"]), ("Cy,Di\nAnn,Bo", [])],
)
def test_a_file_announces_only_a_round_that_it_leaves_open(last, announced):
    season = cup(4, third_place=True).given(START)
    done = season.when(file(f"Winner,Loser\nAnn,Di\nBo,Cy\n{last}"))
    assert [text.partition(" is open")[0] for text in done.sequel] == announced


def test_a_report_for_a_void_table_is_told_how_to_give_it_a_result():
    season = cup(4).given(START, report("Ann Di"))
    void(season, 1)
    assert f"match {season.table(1).id} is void" in str(season.refuses(report("Di Ann")))
    assert "void" not in str(season.refuses(report("Di Bo")))
