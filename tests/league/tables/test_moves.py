import pytest
from django.db import connection, transaction

from benchmarks.stage import turns
from games.errors import IllegalMove, MalformedMove
from league.archive.verify import verify_database
from league.errors import NotFound
from league.log.envelope import OPERATOR
from league.seasons import loading as seasons
from league.seasons import online
from league.seasons.domain import commands as c
from league.seasons.service import preview
from league.tables.moves import NotSeated, ReusedCommand, StaleMove, make_move
from league.tables.queries import loading, visibility
from league.tables.queries.loading import load
from league.tables.queries.replay import replay
from tests.league.tables.playing import Playing
from tests.office import Office

READY = {"type": "ready"}


@pytest.fixture
def game(time):
    return Playing.in_season(time, people=4, options={"hands": 2})


def test_seats_that_may_act_at_once_all_succeed_from_one_version(game):
    seen = game.table.version
    for name in ("Ann", "Bo", "Cy", "Di"):
        make_move(game.id, game.ids(name), seen, READY)
    assert len(game.events("seat_ready")) == 4


def test_a_move_is_stale_once_the_seat_has_made_another(game):
    seen = game.table.version
    game.move("Ann", READY)
    with pytest.raises(StaleMove):
        make_move(game.id, game.ids("Ann"), seen, READY)


def test_a_move_takes_five_statements_at_most(game, django_assert_max_num_queries):
    for name in ("Bo", "Cy", "Di"):
        game.move(name, READY)
    seen, players = game.table.version, game.ids("Ann")
    with django_assert_max_num_queries(5 + 2):  # The transaction is a savepoint here.
        make_move(game.id, players, seen, READY, "key")


def test_a_move_that_was_rolled_back_cannot_be_built_on(game):
    with transaction.atomic():
        lost = make_move(game.id, game.ids("Ann"), game.table.version, READY)
        transaction.set_rollback(True)
    with pytest.raises(StaleMove):
        make_move(game.id, game.ids("Bo"), lost.version, READY)
    assert game.events("seat_ready") == []


def test_the_move_that_ends_a_match_finds_its_season_folded(time, monkeypatch):
    game = Playing.in_season(time, people=4, options={"hands": 1})
    depth, folded_at, evolve = len(connection.atomic_blocks), [], seasons.evolve

    def watched(state, event, at):
        if state.version == 0:
            folded_at.append(len(connection.atomic_blocks))
        return evolve(state, event, at)

    monkeypatch.setattr(seasons, "evolve", watched)
    seasons._seasons.forget()
    for turn in turns(game.id, 1000):
        make_move(game.id, [turn.player], turn.version, turn.move)
    assert (game.table.status, folded_at) == ("finished", [depth])


def test_a_repeated_command_plays_once_and_gets_the_first_answer(game):
    seen = game.table.version
    first = make_move(game.id, game.ids("Ann"), seen, READY, "key")
    game.move("Bo", READY)
    assert make_move(game.id, game.ids("Ann"), seen, READY, "key") == first
    assert len(game.events("seat_ready")) == 2
    with pytest.raises(ReusedCommand):
        make_move(game.id, game.ids("Ann"), seen, {"type": "pass"}, "key")


@pytest.mark.parametrize(
    ("move", "error"), [({"type": "pass"}, IllegalMove), ([], MalformedMove), ({}, MalformedMove)]
)
def test_a_refused_move_writes_nothing_not_even_a_check_in(game, move, error):
    before = game.table.version
    with pytest.raises(error):
        game.move("Ann", move)
    assert game.table.version == before


def test_nobody_moves_out_of_turn_or_without_a_seat(game):
    game.move("Ann", READY)
    with pytest.raises(IllegalMove, match="out-of-turn"):
        game.move("Ann", READY)
    with pytest.raises(NotSeated):
        make_move(game.id, set(), game.table.version, READY)


def test_a_seat_that_the_season_gave_to_a_stand_in_cannot_be_taken_back(game):
    game.office.do(c.CallStandIns())
    assert game.legal("Ann") == []
    with pytest.raises(IllegalMove, match="stand-in-seated"):
        game.move("Ann", READY)


def test_a_move_that_was_rolled_back_is_forgotten(game):
    with transaction.atomic():
        game.move("Ann", READY)
        assert game.seat("Ann") not in game.table.to_act
        transaction.set_rollback(True)
    game.move("Bo", READY)
    assert game.seat("Ann") in game.table.to_act


def test_a_live_hand_shows_a_seat_its_own_cards_and_no_hash_or_move(game):
    game.move("Bo", READY)
    seat = game.seat("Ann")
    for viewer in (seat, None):
        events = visibility.see_events(game.table, viewer, after=1)
        (deal,) = (event for event in events if event.type == "hand_dealt")
        shown = [number for number, cards in enumerate(deal.data["cards"]) if cards]
        assert shown == ([] if viewer is None else [seat])
        assert {(event.hash, event.move) for event in events} == {(None, None)}


def test_only_finished_hands_are_replayed(game):
    with pytest.raises(NotFound, match="hidden"):
        replay(game.table, 1)
    game.skip_hands(1)
    dealt = game.events("hand_dealt")[0].version
    assert sum(map(len, replay(game.table, 1, dealt).state.face_up)) == 60
    assert replay(game.table, 1, dealt, seat=0).state.face_up is None
    with pytest.raises(NotFound, match="outside"):
        replay(game.table, None, game.table.version)


def once_opened(office):
    return preview(office.season, OPERATOR, c.OpenRound(1)).state


def test_a_move_is_played_at_the_deal_that_was_stored_and_not_at_its_rival(time):
    office = Office(4)
    opened = once_opened(office)
    office.start()
    [rival] = online.new_tables(opened, 1)
    table = load(rival.draft.tail.stream)
    assert loading.remembered(table.id, table.version).state.commitments != table.commitments
    moved = make_move(table.id, [office.id("Ann")], table.version, READY)
    assert moved == load(table.id)
    assert verify_database().agreed().moves == 1


def test_a_move_that_comes_before_its_table_is_stored_spoils_no_later_one(time):
    office = Office(4)
    [dealt] = online.new_tables(once_opened(office), 1)
    last = dealt.draft.events[-1]
    move = last.stream, [office.id("Ann")], last.version, READY
    with pytest.raises(NotFound):
        make_move(*move)
    with transaction.atomic():
        dealt.save()
    assert make_move(*move) == load(last.stream)


def test_a_remembered_table_whose_players_are_gone_is_not_found(time):
    with transaction.atomic():
        game = Playing.in_season(time, people=4, pace="correspondence")
        game.move("Bo", READY)
        ann, seen = game.ids("Ann"), game.table.version
        transaction.set_rollback(True)
    with pytest.raises(NotFound):
        make_move(game.id, ann, seen, READY)
