"""What now? The one thing that a season most needs from its organiser.

Each rule knows one state of a season. The first in `_RULES` that gives a step wins.
"""

from collections.abc import Callable
from typing import NamedTuple

from django.urls import reverse

from league import reader
from league.admin.actions import creating, entries, reporting, results, running
from league.admin.actions.base import Action, Link
from league.admin.subjects import Desk, Match
from league.seasons.domain.formats import format_of
from league.seasons.domain.standing import title_of
from league.seasons.domain.titles import round_title, table_title
from league.typed.moments import readable
from league.words import counted, listed


class Step(NamedTuple):
    headline: str
    detail: str
    action: Link
    urgent: bool = False
    """Whether the season is held up until the organiser acts."""
    passing: bool = False
    """Whether the step will soon end by itself, so that the page should keep refreshing."""


def what_now(desk: Desk) -> Step:
    return next(step for rule in _RULES if (step := rule(desk)))


def notes_beside(step: Step, desk: Desk) -> list[str]:
    """Advice about the whole season, leaving out whatever the step already says."""
    told = f"{step.headline}. {step.detail}"
    return [each.text for each in desk.concerns if not each.match and each.text not in told]


def _closed(desk: Desk) -> Step | None:
    if (champions := desk.state.champions) is None:
        return None
    names = listed([desk.names[who] for who in champions]) or "nobody"
    after = desk.state.next_season
    following = desk.season.league.seasons.filter(id=after).first() if after else None
    return Step(
        f"{title_of(desk.state, champions)}: {names}",
        "The season is closed. Its results can still be corrected.",
        Link(f"Go to {following}", Desk(following).url)
        if following
        else _do(desk, creating.NextSeason),
    )


def _paused(desk: Desk) -> Step | None:
    if not running.Resume.applies(desk):
        return None
    detail = "No round opens and no deadline passes."
    return Step("The season is paused", detail, _do(desk, running.Resume), urgent=True)


def _playing_out(desk: Desk) -> Step | None:
    state = desk.state
    if not state.playing_out:
        return None
    played = sum(state.is_settled(each.id) for each in state.open_fixtures())
    return Step(
        "Bots are playing the season out",
        f"Round {len(state.opened) or 1} of {len(state.rounds)}, with {counted(played, 'table')} "
        "played. They carry on if you leave this page.",
        _do(desk, running.EndPlayOut),
        passing=True,
    )


def _disputed(desk: Desk) -> Step | None:
    disputed = [each for each in desk.state.pending() if each.status == "disputed"]
    if not disputed:
        return None
    return Step(
        counted(len(disputed), "result is disputed", "results are disputed"),
        "A disputed result does not count until you confirm it, correct it or void it.",
        _on(desk.match(disputed[0].id), results.Confirm, "Settle the dispute"),
        urgent=True,
    )


def _overdue(desk: Desk) -> Step | None:
    late = [desk.match(each.match) for each in desk.concerns if each.match]
    if not late or not desk.takes_reports:
        return None
    return Step(
        counted(len(late), "table is overdue", "tables are overdue"),
        "Enter what happened, give the players more time, or void the table.",
        _to_enter(late[0]),
        urgent=True,
    )


def _ladder(desk: Desk) -> Step | None:
    if not desk.ladder:
        return None
    if not desk.season.league.players.exists():
        detail = "Once they are in, anybody may play anybody, at any time."
        return Step("The ladder has no players yet", detail, _do(desk, entries.Enter), urgent=True)
    return _unconfirmed(desk) or Step(
        "The ladder is open",
        "Anybody may play anybody. Players report their own results, or you can.",
        _do(desk, reporting.ReportLadderMatch),
    )


def _signing_up(desk: Desk) -> Step | None:
    state = desk.state
    if not state.signing_up:
        return None
    waiting = f", and {len(state.waiting)} waiting" if state.waiting else ""
    headline = f"Sign-up is open: {counted(len(state.field), 'player')} in{waiting}"
    invite = Link("Invite people", reverse("people", args=[desk.season.league.slug]))
    how = "Members join from their home page."
    if closes := state.sign_up_closes:
        return Step(
            headline,
            f"{how} It closes on {_at(desk, closes)}, and the rounds are planned then.",
            invite,
        )
    action = invite if state.has_too_few else _do(desk, running.Start)
    return Step(headline, f"{how} It stays open until you start the season.", action)


def _too_few(desk: Desk) -> Step | None:
    if desk.state.rounds:
        return None
    detail = "The rounds are planned as soon as there are enough players for a table."
    return Step("The season needs players", detail, _do(desk, entries.Enter), urgent=True)


def _draft(desk: Desk) -> Step | None:
    state = desk.state
    if state.status != "draft":
        return None
    return Step(
        "Ready when you are",
        f"{counted(len(state.field), 'player')}, {counted(len(state.rounds), 'round')}. "
        "Nothing opens until you start the season, or give it a start in its settings.",
        _do(desk, running.Start),
        urgent=True,
    )


def _closing_itself(desk: Desk) -> Step | None:
    if not (desk.state.runs_itself and format_of(desk.settings).is_over(desk.state)):
        return None
    detail = "The season is closing by itself, and the next will open for sign-up."
    action = Link("See the standings", f"{desk.root}desk/standings/")
    return Step("Every table has a result", detail, action, passing=True)


def _level(desk: Desk) -> Step | None:
    if not running.PlayOff.applies(desk):
        return None
    detail = " ".join(each.text for each in desk.concerns if "play-off" in each.text)
    return Step("There is a tie to settle", detail, _do(desk, running.PlayOff), urgent=True)


def _all_played(desk: Desk) -> Step | None:
    if not format_of(desk.settings).is_over(desk.state):
        return None
    detail = "Close the season to name its champion."
    return Step("Every table has a result", detail, _do(desk, running.Close), urgent=True)


def _in_play(desk: Desk) -> Step | None:
    state = desk.state
    waiting = [each for each in state.unsettled() if each.id not in state.results]
    if not waiting:
        return None
    first = waiting[0]
    due = min(state.deadline(each.round, each.number) or 0 for each in waiting)
    by = f"{'It is' if len(waiting) == 1 else 'The first is'} due by {_at(desk, due)}."
    if desk.takes_reports:
        return Step(
            counted(len(waiting), "table waits for its result", "tables wait for their results"),
            f"{by} Players report their own, or you can choose any table below.",
            _to_enter(desk.match(first.id)),
        )
    return Step(
        counted(len(waiting), "table is being played online", "tables are being played online"),
        f"{by} Results come in by themselves, and stand-ins finish whatever is late.",
        _invite(desk) or Link("Watch a table", reverse("table", args=[first.id])),
    )


def _unconfirmed(desk: Desk) -> Step | None:
    if not (reported := desk.state.pending()):
        return None
    first = min(reported, key=lambda each: each.confirms_at or 0)
    return Step(
        counted(len(reported), "result waits to be confirmed", "results wait to be confirmed"),
        f"Unless somebody objects, {'it' if len(reported) == 1 else 'the first'} counts by itself "
        f"on {_at(desk, first.confirms_at or 0)}.",
        _on(desk.match(first.id), results.Confirm, "Confirm it now"),
    )


def _between_rounds(desk: Desk) -> Step | None:
    state = desk.state
    if state.next_round is None:
        return None
    name, start = round_title(state, state.next_round), state.next_start
    action = _do(desk, running.OpenRound if state.opened else running.Start, "Open it now")
    if start is None:
        return Step(f"Next: {name}", "It waits for you to open it.", action, urgent=True)
    headline = f"Next: {name}, on {_at(desk, start)}"
    return Step(headline, "It opens by itself.", _invite(desk) or action)


def _otherwise(desk: Desk) -> Step:
    return Step("No round is left to play", "", _do(desk, running.Close), urgent=True)


_RULES: list[Callable[[Desk], Step | None]] = [
    _closed,
    _paused,
    _playing_out,
    _disputed,
    _overdue,
    _ladder,
    _signing_up,
    _too_few,
    _draft,
    _closing_itself,
    _level,
    _all_played,
    _in_play,
    _unconfirmed,
    _between_rounds,
    _otherwise,
]


def _do(desk: Desk, action: type[Action[Desk]], text: str = "") -> Link:
    return Link(text or action.title, action.link(desk.actions_url).url)


def _on(match: Match, action: type[Action[Match]], text: str) -> Link:
    return Link(text, action.link(match.url).url)


def _to_enter(match: Match) -> Link:
    assert match.fixture
    title = table_title(match.desk.state, match.fixture)
    return _on(match, reporting.ReportTable, f"Enter the result: {title}")


def _invite(desk: Desk) -> Link | None:
    """Offers an invitation as long as somebody in the season has no way to sign in."""
    league = desk.season.league
    outside = league.players.filter(entries__season=desk.season, account=None, bot="", erased=False)
    return (
        Link("Invite the players", reverse("people", args=[league.slug]))
        if outside.exists()
        else None
    )


def _at(desk: Desk, instant: int) -> str:
    return readable(instant, reader.zone())
