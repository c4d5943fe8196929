import hashlib
from uuid import UUID

import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from games.records import Record
from league.log.envelope import Actor, NewEvent, canonical, seal

keys = st.text(st.characters(codec="ascii"), max_size=5)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=12,
)


class Knocked(Record, frozen=True):
    times: int
    door: str


class Knock(Record, frozen=True):
    pass


@given(values)
def test_canonical_json_is_that_of_rfc_8785(value):
    assert canonical(value).encode() == rfc8785.dumps(value)


@pytest.mark.parametrize("value", [{"a": [1.0]}, {"a": 2**53}, {"é": 1}, {1: 1}])
def test_values_on_which_encoders_may_differ_are_refused(value):
    with pytest.raises(ValueError, match="an event's"):
        canonical(value)


def test_the_hash_covers_the_whole_envelope_and_the_previous_hash():
    new = NewEvent(Knocked(2, "café"), Actor("bot", "b"), Knock())
    expected = {
        "stream": "00000000-0000-0000-0000-000000000007",
        "version": 3,
        "type": "knocked",
        "schema": 1,
        "time": 1000,
        "actor": "bot:b",
        "data": {"times": 2, "door": "café"},
        "move": {"type": "knock"},
        "previous": "ab",
    }
    digest = hashlib.sha256(rfc8785.dumps(expected)).hexdigest()
    assert seal(new, UUID(int=7), 3, 1000, "ab").hash == digest
