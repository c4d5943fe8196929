"""How far each side of a cup got, which is all that ranks it."""

from typing import NamedTuple

from league.scoring.matches import FORFEITED
from league.seasons.domain.formats.cups.progress import Progress

STILL_IN = "Still in"


class Exit(NamedTuple):
    merit: tuple[int, ...]
    """Lower is better: those who are still in, and then the last to go out."""
    reached: str


def exits(progress: Progress) -> dict[str, Exit]:
    matches = progress.draw.matches
    found = dict.fromkeys(progress.seeds, Exit((-len(matches) - 1,), STILL_IN))
    for number, outcome in progress.outcomes.items():
        for place, who in enumerate(outcome):
            following = progress.leads_to(number, place)
            if following is None:
                found[who] = _exit(progress, number, place)
            elif matches[following].section == "third-place":
                found[who] = Exit((-matches[following].round, True, 0), matches[number].name)
    return found


def _exit(progress: Progress, number: int, place: int) -> Exit:
    match, positions = progress.draw.matches[number], list(progress.positions[number].values())
    is_last, for_third = progress.leads_to(number, 0) is None, match.section == "third-place"
    # Those who are level at a table share a rank, unless one of them went on.
    shared = max(positions.index(positions[place]), 0 if is_last else match.going_on)
    titles = ("Third place", "Fourth place") if for_third else ("Winner", "Runner-up")
    has_title = is_last and shared < len(titles) and positions[0] != FORFEITED
    return Exit((-match.round, for_third, shared), titles[shared] if has_title else match.name)
