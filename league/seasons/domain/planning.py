"""Seats the rounds that have not opened, and says what the plan is like."""

from collections.abc import Iterator

from msgspec.structs import replace

from league.pairing import Quality
from league.pairing.evenness import EXTRA_MEETINGS, EXTRA_ROUNDS
from league.seasons.domain.events import RoundsPlanned
from league.seasons.domain.facts import Facts
from league.seasons.domain.formats import format_of
from league.seasons.domain.formats.cups.cup import Cup
from league.seasons.domain.formats.field import Field
from league.seasons.domain.state import SeasonState
from league.words import counted

HOW_PLAYED = {
    "online": "It is played online only, so results cannot be typed in.",
    "in-person": "It is played in person, and its results are typed in.",
    "either": "Each table can be played online, or in person with its result typed in.",
}


def plan(
    state: SeasonState, facts: Facts, *, hurry: bool = False, strict: bool = False
) -> list[RoundsPlanned]:
    """The new plan, if it differs. `Field` explains the options."""
    if state.closed:
        return []
    field = Field(state, facts, hurry=hurry, strict=strict)
    rounds = () if state.signing_up else tuple(format_of(state.settings).seat(state, field))
    opened = len(state.opened)
    return [] if rounds == state.rounds[opened:] else [RoundsPlanned(opened + 1, rounds)]


def describe_plan(state: SeasonState, facts: Facts, now: int) -> str:
    size = counted(len(state.field), "player")
    if not state.settings.has_rounds:
        return f"An open ladder of {size}."
    if state.divisions:
        sizes = [str(len(each)) for each in state.by_division(state.field).values()]
        size += f" in {counted(len(sizes), 'division')} ({', '.join(sizes)})"
    if state.signing_up:
        closes = state.sign_up_closes
        until = facts.when(state, closes) if closes else "the season is started"
        return f"{size} so far. Sign-up is open until {until}, and the plan is made then."
    sentences = [f"{size}, {counted(len(state.rounds), 'round')}."]
    if state.settings.is_cup:
        sentences += [Cup().describe(state)] if state.rounds and not state.opened else []
    elif any(each.stage == "league" and not each.seated for each in state.rounds):
        sentences += _swiss_outlook(state, facts)
    elif mix := Field(state, facts).quality():
        sentences += [mix.summary, *_why_uneven(state, mix)]
    if state.status == "scheduled":
        starts = map(state.starts_at, state.rounds_to_come)
        if (due := sum(start is not None and start <= now for start in starts)) > 1:
            sentences.append(f"The start is in the past, so {due} rounds are due at once.")
    return " ".join(sentences)


def _swiss_outlook(state: SeasonState, facts: Facts) -> Iterator[str]:
    yield "Each round is seated by the standings, avoiding repeats."
    if state.opened or state.away:
        return
    # Forced repeats depend only on the tables' sizes, so copies of round 1 will show them.
    alike = tuple(state.rounds[0] for each in state.rounds if each.stage == "league")
    mix = Field(replace(state, rounds=alike), facts).quality()
    if mix and mix.forced_repeats:
        can_shrink = state.settings.table_size > state.settings.seats[0]
        yield (
            f"The numbers force at least {counted(mix.forced_repeats, 'repeat meeting')}: "
            f"try fewer rounds{' or smaller tables' if can_shrink else ''}."
        )


def _why_uneven(state: SeasonState, mix: Quality) -> Iterator[str]:
    """Sentences on why a round robin that should be even is not."""
    settings, aim = state.settings, state.settings.cycles + EXTRA_MEETINGS
    if settings.fewest_rounds or not format_of(settings).plays_cycles:
        return
    if mix.unmet_pairs and state.apart and not settings.rounds:
        yield "Keeping some players apart also stops some other pairs from meeting."
    if mix.forced_most_meetings > aim:
        who = "a site has" if settings.by_site else "there are"
        yield (
            f"Some pair has to meet at least {mix.forced_most_meetings} times, because {who} "
            f"few players for so many rounds."
        )
    elif mix.most_meetings > aim:
        length = f"with up to {EXTRA_ROUNDS} extra rounds"
        if settings.rounds:
            length = f"in the {settings.rounds} rounds asked for"
        yield f"No plan was found that keeps every pair to {aim} meetings {length}."
        if state.opened:
            yield "The rounds that have opened cannot change."
