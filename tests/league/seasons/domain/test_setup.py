import pytest
from msgspec.structs import replace

from league.errors import NotFound
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide import decide
from tests.league.seasons.domain.story import OPEN, START, Story, kinds, ladder, report


def online(**chosen):
    return Story(game="corporate-shuffle", **chosen)


@pytest.mark.parametrize("typed", ["10 8 6", "10,8,6", "10, 8, 6", ["10 8 6"], ["10", "8", "6"]])
def test_points_are_read_however_they_are_listed(typed):
    assert Story(points=typed).state.settings.points == ("10", "8", "6")


def test_a_season_that_is_played_online_can_be_widened_but_not_narrowed_again():
    season = online(rounds=2).given(START)
    assert season.refuses(report("Ann Bo Cy Di")).code == "played-online"
    assert season.refuses(c.ChangeSettings({"play": "in-person"})).field == "play"
    assert kinds(season.when(c.ChangeSettings({"play": "either"}))) == ["SettingsChanged"]
    assert season.given(report("Ann Bo Cy Di")).statuses == ["counted"]
    assert season.refuses(c.ChangeSettings({"play": "online"})).code == "fixed"


def test_a_season_from_the_first_release_takes_the_rules_of_its_first_table():
    season = online(rounds=2).given(START)
    season.after(e.SettingsChanged(replace(season.state.settings, rules_version=None)))
    facts = replace(season.facts(), rules_played=7)
    assert decide(season.state, OPEN, facts, season.now).events[0].settings.rules_version == 7


def test_a_season_is_deleted_only_if_it_has_no_result_and_then_takes_no_command():
    season = ladder()
    match = season.when(report("Ann Bo", by="Ann")).match
    assert season.refuses(c.DeleteSeason()).code == "season-has-results"
    season.given(c.Void(match, "A trial"), c.DeleteSeason())
    assert type(season.refuses(report("Ann Bo"))) is NotFound


def test_the_first_releases_events_are_read_with_their_old_meaning():
    closed = e.CODEC.decode("season_closed", 1, '{"champions":["Ann"]}')
    changed = e.CODEC.decode("settings_changed", 1, '{"settings":{"game":"results-only"}}')
    assert (closed.title_rules, changed.settings.rules_version) == (1, None)
