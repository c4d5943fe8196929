import pytest

from games.records import Codec, Record, UnreadableRecord


class CoffeeMade(Record, frozen=True):
    cups: int


class Renamed(Record, frozen=True, tag="old_name"):
    pass


class DeskMoved(Record, frozen=True):
    """Schema 1 had `who`, schema 2 called it `seat`, and schema 3 added `floor`."""

    schema = 3
    seat: int
    floor: int

    @classmethod
    def upcast(cls, data, schema):
        if schema == 1:
            return {"seat": data["who"]}
        if schema == 2:
            return {**data, "floor": 0}
        return super().upcast(data, schema)


CODEC = Codec([CoffeeMade, Renamed, DeskMoved])


def test_a_record_is_named_after_its_class_unless_it_keeps_an_older_name():
    assert CODEC.names == ["coffee_made", "old_name", "desk_moved"]


def test_a_records_data_is_its_fields_without_its_name():
    assert CoffeeMade(2).data() == {"cups": 2}


def test_a_record_cannot_be_changed():
    with pytest.raises(AttributeError):
        CoffeeMade(2).cups = 3


@pytest.mark.parametrize("data", ['{"cups": 2}', b'{"cups": 2}'])
def test_stored_data_is_read_as_its_type(data):
    assert CODEC.decode("coffee_made", 1, data) == CoffeeMade(2)


@pytest.mark.parametrize(
    ("schema", "data"), [(1, '{"who": 4}'), (2, '{"seat": 4}'), (3, '{"seat": 4, "floor": 0}')]
)
def test_an_old_schema_is_upcast_step_by_step(schema, data):
    assert CODEC.decode("desk_moved", schema, data) == DeskMoved(4, 0)


@pytest.mark.parametrize(
    ("name", "schema", "data", "cause"),
    [
        ("tea_made", 1, "{}", "not a known type"),
        ("coffee_made", 2, '{"cups": 2}', "needs a newer"),
        ("coffee_made", 0, '{"cups": 2}', "has no schema 0"),
        ("coffee_made", 1, "{", "malformed"),
        ("coffee_made", 1, "{}", "missing required field `cups`"),
        ("coffee_made", 1, '{"cups": "2"}', "Expected `int`"),
        ("coffee_made", 1, '{"cups": 2, "sugar": 1}', "unknown field `sugar`"),
        ("desk_moved", 2, '{"seat": "4"}', "Expected `int`"),
    ],
)
def test_data_that_cannot_be_read_is_refused_with_the_cause(name, schema, data, cause):
    with pytest.raises(UnreadableRecord, match=cause):
        CODEC.decode(name, schema, data)
