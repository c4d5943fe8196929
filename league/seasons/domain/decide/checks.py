"""The checks that several decisions share."""

from collections.abc import Iterable, Sequence
from datetime import date

from games.errors import GameError
from league.errors import Question, Refusal, Stale
from league.instants import MINUTE, to_datetime
from league.pairing.request import MAX_PLAYERS
from league.seasons.domain.events import Placing
from league.seasons.domain.facts import Facts, Person
from league.seasons.domain.orders import contradiction
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import Result, SeasonState
from league.seasons.domain.wording import order_in_words
from league.typed.names import clean_reason, near_misses
from league.typed.numbers import typed_number


def require_unclosed(state: SeasonState) -> None:
    if state.closed:
        raise Refusal("The season is closed. Its results can still be corrected.", "closed")


def require_rounds(state: SeasonState) -> None:
    require_unclosed(state)
    if not state.settings.has_rounds:
        message = "An open ladder has no rounds: results can be reported at any time."
        raise Refusal(message, "no-rounds")


def require_open(state: SeasonState, number: int) -> None:
    if not state.is_open(number):
        raise Refusal(f"Round {number} has not opened.", "round-not-open", round=number)


def require_in_person(state: SeasonState) -> None:
    require_unclosed(state)
    if state.settings.play == "online":
        raise Refusal(
            "This season is played online, so its results come from its tables. To type them in "
            "too, the organiser can change how it is played to 'either'.",
            "played-online",
        )


def require_playing(state: SeasonState, player: str, facts: Facts) -> None:
    require_unclosed(state)
    if player not in state.field:
        being = "has withdrawn from" if player in state.withdrawn else "is not in"
        raise Refusal(f"{facts.name(player)} {being} the season.", "not-in-season")


def require_able(settings: Settings, players: Iterable[str], facts: Facts) -> None:
    """Refuse whoever cannot take a seat in a season of these settings."""
    for player in players:
        person = facts.people.get(player)
        if person is None:
            raise Refusal(f"Only players of {facts.league} can play in it.", "not-in-league")
        if not person.is_current:
            fate = "erased" if person.erased else "merged into another player"
            raise Refusal(f"{person.name} has been {fate}, and cannot play.", "player-gone")
        if person.bot and settings.play == "in-person":
            raise Refusal(
                f"{person.name} is a bot, and bots cannot play in person.", "bot-cannot-play"
            )
        if person.bot:
            try:
                settings.rules.bot(person.bot)
            except GameError as error:
                raise Refusal(f"{person.name}: {error}", "bot-cannot-play") from None


def require_whole_sides(before: SeasonState, after: SeasonState, facts: Facts) -> None:
    """In doubles with fixtures, refuse an incomplete side, or splitting one that has begun."""
    if not after.settings.has_fixed_sides:
        return
    size = after.settings.side_size
    if alone := [who for who in after.field if who not in after.teams]:
        raise Refusal(
            f"A team is a side of {size} in {facts.season}, so everybody needs one. "
            f"Without a team: {facts.names(alone)}.",
            "no-team",
            "team",
        )
    if after.teams != before.teams and after.aliases == before.aliases:
        begun = before.have_begun()
        for who in (each for each in after.teams if each in begun):
            if begun.intersection(before.side(who)) != begun.intersection(after.side(who)):
                raise Refusal(
                    f"{facts.names(before.playing_side(who))} have begun the season as a side, so "
                    "they stay one. A partner can withdraw, and be replaced by a newcomer.",
                    "side-has-begun",
                    "team",
                )
    for lead in after.leads(after.field):
        playing = [who for who in after.side(lead) if who not in after.withdrawn]
        if len(playing) != size:
            raise Refusal(
                f"A team is a side of {size} in {facts.season}, but "
                f"{facts.teams[after.teams[lead]]} has {len(playing)}: {facts.names(playing)}.",
                "side-size",
                "team",
            )
    for pair in after.apart:
        if pair <= set(after.playing_side(min(pair))):
            message = f"{facts.names(sorted(pair))} cannot be both partners and kept apart."
            raise Refusal(message, "partners")


def require_past(state: SeasonState, moment: int, facts: Facts, now: int) -> int:
    if moment > now + 5 * MINUTE:
        raise Refusal(f"{facts.when(state, moment)} is in the future.", "future")
    return moment


def require_seen(state: SeasonState, result: Result | None, seen: int | None, facts: Facts) -> None:
    """Refuse if the result has changed since revision `seen`, which is 0 if there was no result."""
    if result and seen is not None and seen != result.revision:
        raise Stale(
            "The result has changed since you saw it, so nothing was done. "
            f"It is now {result.status}: {describe(state, result, facts)}.",
            "result-changed",
            "seen",
            revision=result.revision,
        )


def describe(state: SeasonState, result: Result, facts: Facts) -> str:
    if not result.placings:
        return "the table is cancelled"
    when = facts.when(state, result.played_at)
    return f"{order_in_words(result.placings, facts.name)}, played on {when}"


def new_reason(text: str, facts: Facts) -> tuple[str, dict[str, str]]:
    """The id by which an event names a reason, and the note that holds its words."""
    note = str(facts.new_id("reason"))
    return note, {note: clean_reason(text)}


def day_of(state: SeasonState, moment: int) -> date:
    return to_datetime(moment, state.settings.zone).date()


def doubts_on_date(state: SeasonState, played_at: int | None, facts: Facts) -> list[Question]:
    """Asks about a date before the season began, which is most often a mistyped year or month."""
    began = state.opened[0].starts_at if state.opened else state.created_at
    if played_at is None or day_of(state, played_at) >= day_of(state, began):
        return []
    # Imported results may be older than the season itself.
    began = min([began, *(each.played_at for each in state.counted()[:1])])
    if day_of(state, played_at) >= day_of(state, began):
        return []
    played, first = facts.when(state, played_at), facts.when(state, began)
    text = f"{played} is before the season began, on {first}."
    return [Question(text, "before-season", "played_at")]


def warnings_on_scores(
    state: SeasonState, placings: Sequence[Placing], replaced: Result | None, facts: Facts
) -> list[str]:
    if pair := contradiction(placings, state.settings.lowest_wins):
        ahead, behind = (f"{facts.name(p.player)} ({typed_number(p.score or '0')})" for p in pair)
        return [f"{ahead} is placed ahead of {behind} despite the scores. The places count."]
    if replaced and any(p.score for p in replaced.placings) and not any(p.score for p in placings):
        return ["The old scores were removed, since the order changed. You can give new ones."]
    return []


def lookalikes(people: Sequence[Person], facts: Facts) -> list[str]:
    """A warning for each new name that looks like a league player who is not among `people`."""
    listed = {person.id for person in people}
    others = [p.name for p in facts.people.values() if p.is_current and p.id not in listed]
    return [
        f"{person.name} is a new player. If that is {' or '.join(near)}, merge the two."
        for person in people
        if others and person.id not in facts.people and (near := near_misses(person.name, others))
    ]


def require_room(state: SeasonState, newcomers: int) -> None:
    """Refuse newcomers beyond the limit.

    A larger ladder from an older release keeps its players.
    """
    if newcomers > 0 and (count := len(state.field) + newcomers) > MAX_PLAYERS:
        message = f"A season can have {MAX_PLAYERS:,} players, and that would make {count:,}."
        raise Refusal(message, "too-many-players")
