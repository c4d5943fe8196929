import runpy
from pathlib import Path

import pytest

from games.conformance import recordings
from games.conformance.cases import label
from games.conformance.suite import check_game
from games.registry import every_version
from tests.third_game.high_card import GAME as HIGH_CARD

RECORDED = Path(__file__).with_name("recorded")
GAMES = list({label(game): game for game in (*every_version(), HIGH_CARD)}.values())


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_the_game_passes_every_check(game):
    passed = list(check_game(game, RECORDED))
    assert passed[-1] == "the recorded keys and moves cause the recorded events"


def test_no_recorded_rules_version_has_been_dropped():
    assert set(RECORDED.iterdir()) <= {recordings.path_of(game, RECORDED) for game in GAMES}


def test_the_first_guides_command_records_the_game_that_it_names_once(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.games.conformance.test_every_game.RECORDED", tmp_path)
    monkeypatch.setattr("sys.argv", ["recordings", "high-card"])
    for _ in range(2):
        runpy.run_module("tests.games.conformance.recordings", run_name="__main__")
    assert [path.name for path in tmp_path.iterdir()] == ["high-card-v1.jsonl"]
