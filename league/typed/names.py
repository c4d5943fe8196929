"""Names and other short text: tidying it, and telling when two are the same or nearly so."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from league.errors import Refusal
from league.words import quoted

MAX_NAME_LENGTH = 100
MAX_REASON = 500

# Soft hyphens, zero-width spaces and direction marks come along with copied text. The zero-width
# joiners stay, since Persian and emoji are spelt with them.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Letters and signs that are drawn as nothing: the Hangul fillers, a blank in Braille and in music,
# and the code points that Unicode keeps for more of the kind.
_BLANKS = re.compile(
    "[\u115f\u1160\u3164\uffa0\u2800\U0001d159\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
_SPACES = re.compile("[ \t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]+")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)

_CANDIDATES = 12
_SUGGESTIONS = 3
_CLOSE = 0.8


def tidy(text: str) -> str:
    """The text in Unicode form NFC, with single spaces and nothing invisible."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return _SPACES.sub(" ", text).strip()


def is_blank(text: str) -> bool:
    """Whether a reader would see nothing."""
    return all(unicodedata.category(c) in ("Cf", "Me", "Mn", "Zs") for c in _BLANKS.sub("", text))


def clean_name(text: str) -> str:
    """The name as it is stored and shown."""
    return clean_text(text, "name")


def clean_text(text: str, what: str) -> str:
    """A short line of somebody's text. `what` is its name in a refusal."""
    text = tidy(text)
    if _CONTROL.search(text):
        raise Refusal(f"The {what} {quoted(text)} has a line break or another control character.")
    if is_blank(text):
        raise Refusal(f"The {what} is empty.")
    if "\ufffd" in text:
        raise Refusal(f"The {what} {quoted(text)} has lost a letter to a wrong text encoding.")
    if len(text) > MAX_NAME_LENGTH:
        raise Refusal(f"The {what} {quoted(text)} is longer than {MAX_NAME_LENGTH} characters.")
    return text


def clean_reason(text: str) -> str:
    reason = " ".join(tidy(text).split())
    if is_blank(reason):
        problem = "Give a reason: it goes into the season's history."
    elif len(reason) > MAX_REASON:
        problem = f"A reason can have {MAX_REASON} characters; this one has {len(reason)}."
    elif any(unicodedata.category(letter) in ("Cc", "Cs") for letter in reason):
        problem = "A reason cannot hold control characters."
    else:
        return reason
    raise Refusal(problem, "bad-reason", "reason")


@lru_cache(maxsize=10_000)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, Unicode form or typography."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())
        name = name.translate(_PLAIN_PUNCTUATION)
    key = " ".join(name.lower().split())
    return key.rstrip(". ") or key


def near_misses(name: str, known: Iterable[str]) -> list[str]:
    """Up to three known names that `name` may be a slip for, likeliest first."""
    names = tuple(known)
    spellings, index = _index(names)
    spelling = _spelling(name)
    shared: Counter[int] = Counter()
    for trigram in _trigrams(spelling):
        shared.update(index.get(trigram, ()))
    likeness = {
        names[candidate]: _likeness(spelling, spellings[candidate])
        for candidate, _ in shared.most_common(_CANDIDATES)
        if name_key(names[candidate]) != name_key(name)
    }
    close = [other for other in likeness if likeness[other] >= _CLOSE]
    return sorted(close, key=lambda other: (-likeness[other], other))[:_SUGGESTIONS]


def hint(name: str, known: Iterable[str]) -> str:
    """` Did you mean …?`, to add to a message about an unknown name. Empty if none is close."""
    near = near_misses(name, known)
    return f" Did you mean {' or '.join(near)}?" if near else ""


def may_name(text: str, names: Iterable[str]) -> bool:
    """Whether the text has a word of one of the names, or a longer or shorter form of one."""
    parts = {part for name in names for part in _spelling(name).split()}
    plain = tidy(text).translate(_PLAIN_PUNCTUATION)
    # An apostrophe may be in a name, as in O'Neil, or after it, as in Mo's.
    for written in set(re.findall(r"[^\W_]+", plain + " " + plain.replace("'", ""))):
        word = _spelling(written)
        for part in parts:
            if word == part and (len(word) > 1 or not written.islower()):
                return True
            # Mo for Mohamed, or Annie for Ann.
            related = word.startswith(part) or part.startswith(word)
            if related and written[0].isupper() and min(len(word), len(part)) > 1:
                return True
            # Chinese and Japanese put no spaces between words, or between a name's parts.
            pairs = (part[i : i + 2] for i in range(max(1, len(part) - 1)))
            if unicodedata.east_asian_width(part[0]) == "W" and any(p in word for p in pairs):
                return True
    return False


# An import asks about every unknown name in turn, against the same known ones.
@lru_cache(maxsize=1)
def _index(names: tuple[str, ...]) -> tuple[list[str], dict[str, list[int]]]:
    spellings = [_spelling(name) for name in names]
    index = defaultdict(list)
    for position, spelling in enumerate(spellings):
        for trigram in _trigrams(spelling):
            index[trigram].append(position)
    return spellings, index


def _spelling(name: str) -> str:
    """The name's words without accents or punctuation."""
    letters = unicodedata.normalize("NFD", name_key(name).replace("'", ""))
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", bare))


def _trigrams(spelling: str) -> list[str]:
    words = [f"  {word} " for word in spelling.split()]
    return list(dict.fromkeys(word[i : i + 3] for word in words for i in range(len(word) - 2)))


def _likeness(one: str, other: str) -> float:
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return 0  # Guest 1 and Guest 2 are told apart on purpose.
    if sorted(one.split()) == sorted(other.split()):
        return 1
    ratio = SequenceMatcher(None, one, other).ratio()
    shorter, longer = sorted((one, other), key=len)
    cut_short = len(shorter.split()) <= len(longer.split()) and all(
        any(whole.startswith(word) for whole in longer.split()) for word in shorter.split()
    )
    return max(ratio, _CLOSE) if cut_short or sorted(one) == sorted(other) else ratio
