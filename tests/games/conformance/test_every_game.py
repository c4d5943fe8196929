import pytest

from games.errors import GameError, MalformedMove
from games.records import Record
from tests.games.conformance import play_checks, secrecy_checks
from tests.games.conformance.cases import GAMES, label, matches
from tests.games.conformance.strays import malformed_moves

every_game = pytest.mark.parametrize("game", GAMES, ids=label)


@pytest.mark.parametrize("check", play_checks.CHECKS + secrecy_checks.CHECKS)
@pytest.mark.parametrize(
    "match", [match for game in GAMES for match in matches(game)], ids=lambda match: match.name
)
def test_in_every_match(match, check):
    check(match)


@every_game
def test_what_is_no_move_at_all_is_refused_as_malformed(game):
    for raw in malformed_moves(game):
        with pytest.raises(MalformedMove):
            game.parse_move(raw)


@every_game
def test_an_event_that_nobody_listed_is_shown_to_nobody(game):
    class SecretAdded(Record, frozen=True):
        seat: int

    for viewer in (0, None):
        with pytest.raises(TypeError):
            game.view_event(SecretAdded(0), viewer)


@every_game
def test_an_unknown_option_is_refused(game):
    with pytest.raises(GameError, match="surplus"):
        game.parse_options({"surplus": 1})


@every_game
def test_the_game_has_the_standard_bots_and_a_rulebook(game):
    assert {"random", "steady"} <= set(game.bots)
    assert game.rulebook.startswith(f"# {game.title}\n")


@every_game
def test_no_two_moves_or_events_share_a_stored_name(game):
    for kinds in (game.move_types, game.event_types):
        assert len({kind.type_name() for kind in kinds}) == len(kinds)
