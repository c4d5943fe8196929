"""What a plan leaves undone, and how much of that no plan could avoid."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from league.pairing.bounds import most_progress
from league.pairing.field import Field
from league.pairing.hindsight import Hindsight
from league.pairing.request import Request, Round


@dataclass(frozen=True)
class Quality:
    repeats: int
    """Meetings minus distinct pairs."""
    unmet_pairs: int
    """Pairs in the field who could share a table and never do."""
    most_meetings: int
    forced_repeats: int
    """A lower bound on the repeats of any seating of the further rounds at these table sizes."""
    forced_unmet: int
    summary: str
    """The quality in a sentence or two.

    It says "the numbers force that" only if no seating of any round, even an opened one, does
    better. That bound comes from counting, so the true minimum may be higher.
    """
    forced_most_meetings: int = 0
    """However each round had been seated, some pair would meet this often."""


def assess(request: Request, rounds: Sequence[Round]) -> Quality:
    """Judge the request's history and the further `rounds` together."""
    met = Counter(pair for each in (*request.history, *rounds) for pair in each.meetings())
    repeats, most = met.total() - len(met), max(met.values(), default=0)

    field = Field(request)
    new_pairs = [
        (a, b)
        for a, b in (pair for pair in map(field.numbered, met) if len(pair) == 2)
        if not field.met[a][b]
    ]
    owed = field.owed(1)
    unmet = sum(owed) // 2 - sum(b not in field.barred[a] for a, b in new_pairs)
    shapes = [
        ([len(table) for table in field.tables(each)], field.present(index))
        for index, each in enumerate(rounds)
    ]
    avoidable = max(0, most_progress(field, owed, 1, shapes) - len(new_pairs))
    forced_repeats, forced_unmet = max(0, repeats - avoidable), max(0, unmet - avoidable)
    season = Hindsight(request, rounds)
    # A repeat in the history can no longer be helped, but the numbers may not have forced it.
    of_repeats = season.forced_repeats() if request.history else forced_repeats
    of_unmet = season.forced_unmet() if request.history else forced_unmet
    meeting = _tell_unmet(unmet, of_unmet, " they may sit with." if any(field.barred) else ".")
    summary = f"{_tell_repeats(repeats, of_repeats, most)} {meeting}"
    return Quality(
        repeats, unmet, most, forced_repeats, forced_unmet, summary, season.forced_most_meetings()
    )


def combined(divisions: Sequence[Quality]) -> Quality:
    """The quality of several divisions together, whose players are not meant to meet."""
    repeats, unmet, forced_repeats, forced_unmet = (
        sum(getattr(each, name) for each in divisions)
        for name in ("repeats", "unmet_pairs", "forced_repeats", "forced_unmet")
    )
    most = max(each.most_meetings for each in divisions)
    meeting = _tell_unmet(unmet, 0, " in their division.")
    summary = f"{_tell_repeats(repeats, 0, most)} {meeting}"
    forced_most = max(each.forced_most_meetings for each in divisions)
    return Quality(repeats, unmet, most, forced_repeats, forced_unmet, summary, forced_most)


def _tell_repeats(repeats: int, forced: int, most: int) -> str:
    if not repeats:
        return "No pair meets twice."
    count = "is 1 repeat meeting" if repeats == 1 else f"are {repeats:,} repeat meetings"
    times = "twice" if most == 2 else f"{most} times"
    return f"There {count}{_tell_forced(repeats, forced)}, and no pair meets more than {times}."


def _tell_unmet(unmet: int, forced: int, ending: str) -> str:
    if not unmet:
        return f"Everybody meets everybody{ending}"
    count = "1 pair never meets" if unmet == 1 else f"{unmet:,} pairs never meet"
    return f"{count}{_tell_forced(unmet, forced)}."


def _tell_forced(count: int, forced: int) -> str:
    if not forced:
        return ""
    return " (the numbers force " + ("that)" if forced == count else f"at least {forced:,})")
