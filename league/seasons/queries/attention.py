"""What a season needs from its organiser."""

from collections.abc import Iterator
from uuid import UUID

import msgspec

from league import clock
from league.seasons.domain import advice
from league.seasons.domain.facts import Facts
from league.seasons.domain.formats import format_of
from league.seasons.domain.state import SeasonState
from league.seasons.domain.wording import table_in_words
from league.seasons.facts import facts_of
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.online import finishing_by_itself, live_fixtures
from league.seasons.queries import standings
from league.seasons.queries.timing import on_timing
from league.seasons.queries.timing.cautions import Caution
from league.tables.models import Table
from league.tables.queries import loading


class Concern(msgspec.Struct, frozen=True):
    text: str
    match: UUID | None = None

    def __str__(self) -> str:
        return f"{self.text} Match: {self.match}" if self.match else self.text


def needs_attention(season: Season) -> list[Concern]:
    return [*concerns_of(season), *(Concern(str(each)) for each in cautions_of(season))]


def cautions_of(season: Season) -> list[Caution]:
    """What will not work in the next round, with the settings that would put it right."""
    if (state := load(season.id)).playing_out:
        return []
    return on_timing(season.league, state, facts_of(season), rounds_ahead=1)


def concerns_of(season: Season) -> list[Concern]:
    """Everything that needs the organiser's attention, except what `cautions_of` gives."""
    state, facts = load(season.id), facts_of(season)
    texts = [*advice.on_finals(state, facts), *advice.on_cup(state, facts)]
    if state.closed:
        return [Concern(text) for text in texts]
    if why := state.settings.missing_game:
        texts.append(f"{why} The season's settings and online tables wait until it is back.")
    texts += [*advice.on_sign_up(state), *advice.on_divisions(state, facts)]
    texts += [*advice.on_seating(state, facts), *advice.on_ties(state, facts)]
    texts += _called_off(state, facts)
    texts += advice.on_outage(state, facts.reader_zone or state.settings.zone, clock.now())
    if format_of(state.settings).is_over(state) and not state.runs_itself:
        texts.append("Every table has a result. Close the season to name its champion.")
    texts.append(standings.advice(season))
    return [*_stuck_matches(state, facts), *map(Concern, filter(None, texts))]


def _stuck_matches(state: SeasonState, facts: Facts) -> Iterator[Concern]:
    now, live = clock.now(), set(live_fixtures(state))
    for result in state.pending():
        if result.status == "disputed":
            who = ", ".join(facts.name(each.player) for each in result.placings)
            yield Concern(f"A result is disputed: {who}.", result.id)
    for fixture in state.unsettled():
        late = state.overdue(fixture, now) and fixture.id not in state.results
        if late and not (fixture in live and finishing_by_itself(fixture)):
            who = table_in_words(state.sides_at([*map(facts.name, fixture.players)]))
            yield Concern(f"{fixture} is overdue: {who}.", fixture.id)


def _called_off(state: SeasonState, facts: Facts) -> Iterator[str]:
    if state.settings.pace != "live" or state.settings.play == "in-person":
        return
    unbooked = Table.objects.filter(season=state.id, status="playing", timed=True, sitting_at=None)
    tables = map(loading.load, unbooked.values_list("id", flat=True))
    waiting = (each.id for each in tables if each.called_off and each.awaits_sitting)
    for fixture in sorted(map(state.find_fixture, waiting), key=lambda f: (f.round, f.number)):
        if fixture.id not in state.results:
            yield (
                f"{fixture} has no sitting: it was called off as outside somebody's hours. "
                f"Ask {facts.names(state.expected_at(fixture))} to book another."
            )
