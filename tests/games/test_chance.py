from collections import Counter
from itertools import permutations

from games.chance import KeyedChance, commitment

KEY = bytes(range(32))


def test_a_shuffle_follows_the_documented_recipe():
    """Worked out separately, with `openssl dgst -sha256 -mac HMAC` and shell arithmetic."""
    assert KeyedChance(KEY).shuffled("deal", range(12)) == [0, 8, 9, 6, 3, 4, 11, 5, 1, 10, 2, 7]


def test_a_word_that_would_favour_some_orders_is_skipped(monkeypatch):
    # 2**32 % 3 is 1, so of all words only the last is too large to choose among three.
    words = [2**32 - 1, 2**32 - 3, 2**32 - 1]
    monkeypatch.setattr(KeyedChance, "_words", lambda self, label: iter(words))
    assert KeyedChance(KEY).shuffled("deal", "abc") == ["a", "c", "b"]


def test_the_same_key_and_label_repeat_and_any_other_differs():
    def order(key, label):
        return KeyedChance(key).shuffled(label, range(60))

    assert order(KEY, "deal") == order(KEY, "deal")
    assert order(KEY, "deal") != order(KEY, "draw")
    assert order(KEY, "deal") != order(KEY[::-1], "deal")


def test_a_shuffle_keeps_every_item_and_leaves_its_input_alone():
    items = [1, 1, 2, 3, 5, 8]
    assert sorted(KeyedChance(KEY).shuffled("deal", items)) == items == [1, 1, 2, 3, 5, 8]
    assert KeyedChance(KEY).shuffled("deal", []) == []


def test_every_order_is_as_likely_as_the_next():
    chance, expected = KeyedChance(KEY), 500
    counts = Counter(tuple(chance.shuffled(str(n), "abcd")) for n in range(24 * expected))
    chi_squared = sum((counts[order] - expected) ** 2 / expected for order in permutations("abcd"))
    assert chi_squared < 49.7  # The 99.9th percentile with 23 degrees of freedom.


def test_a_commitment_is_the_sha_256_of_the_key():
    assert commitment(b"abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
