from tests.office import Office


def test_a_season_plays(db, time):
    assert sum(Office(4).play().points().values()) == 200
