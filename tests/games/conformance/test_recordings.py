import pytest

from tests.games.conformance import recordings
from tests.games.conformance.cases import GAMES, label


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_the_recorded_events_replay_to_the_recorded_end(game):
    recordings.check_replaying(game)


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_the_recorded_keys_and_moves_still_cause_the_recorded_events(game):
    recordings.check_deciding(game)


def test_no_recorded_rules_version_has_been_dropped():
    assert set(recordings.FOLDER.iterdir()) <= {recordings.path_of(game) for game in GAMES}
