"""Starting, pausing and closing a season, and moving its rounds."""

from django import forms

from league.admin.actions.base import Action, SeasonAction
from league.admin.actions.entries import round_field
from league.admin.actions.fields import moment_field
from league.admin.subjects import Desk, Match
from league.archive.seasons import verify_season
from league.seasons import autoplay
from league.seasons.domain import commands as c
from league.seasons.domain.advice import on_ties
from league.seasons.domain.decide.rounds import times_of
from league.seasons.domain.formats import format_of
from league.seasons.domain.standing import level_at_the_top, ties_for_the_finals
from league.seasons.facts import facts_of
from league.seasons.online import live_fixtures
from league.words import listed


class _MindingTies(SeasonAction[Desk]):
    def cautions(self) -> list[str]:
        return on_ties(self.desk.state, facts_of(self.desk.season))


class OpenRound(_MindingTies):
    slug, title = "open", "Open the next round"
    explanation = "If you open it now, its tables can no longer be re-seated."

    number = forms.IntegerField(widget=forms.HiddenInput)
    """The round to open. Without it, a form that is sent twice would open two rounds."""

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        state = subject.state
        # A cup moves on by itself, unless a table is void.
        waits = state.settings.is_cup and not state.all_settled
        return state.status == "running" and bool(state.rounds_to_come) and not waits

    def prepare(self) -> None:
        state = self.subject.state
        self.initial["number"] = number = state.rounds_to_come[0]
        self.explanation = (
            f"{times_of(state, facts_of(self.desk.season), number)} {self.explanation}".lstrip()
        )

    def command(self) -> c.OpenRound:
        return c.OpenRound(*self.values("number"))


class Start(SeasonAction[Desk]):
    slug, title = "start", "Start the season"
    explanation = (
        "Round 1 opens now. After that the format, the time between rounds and the game’s "
        "options cannot change."
    )

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        state = subject.state
        return state.status in ("draft", "scheduled") and bool(state.rounds or state.signing_up)

    def command(self) -> c.OpenRound:
        return c.OpenRound(1)


class PostponeRound(SeasonAction[Desk]):
    slug, title = "postpone", "Postpone a round"
    explanation = "This moves the start of a round to come, or the deadline of an open one."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.has_rounds and bool(subject.state.calendar and subject.unfinished_rounds)

    def prepare(self) -> None:
        self.fields["round"] = round_field(self.desk, self.subject.unfinished_rounds)
        self.fields["until"] = moment_field(self.desk, "Until")

    def command(self) -> c.Postpone:
        return c.Postpone(*self.values("round", "until"))


class PostponeTable(SeasonAction[Match]):
    slug, title = "postpone", "Postpone"
    explanation = "This table gets a later deadline than the rest of its round."

    @classmethod
    def applies(cls, subject: Match) -> bool:
        return subject.desk.has_rounds and bool(subject.desk.state.calendar) and not subject.result

    def prepare(self) -> None:
        self.fields["until"] = moment_field(self.desk, "Until")

    def command(self) -> c.Postpone:
        fixture = self.subject.fixture
        assert fixture
        return c.Postpone(fixture.round, self.cleaned_data["until"], fixture.number)


class Pause(SeasonAction[Desk]):
    slug, title = "pause", "Pause"
    explanation = "No round opens and no deadline passes until you resume."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.has_rounds and subject.state.status in ("scheduled", "running")

    def command(self) -> c.Pause:
        return c.Pause()


class Resume(SeasonAction[Desk]):
    slug, title = "resume", "Resume"
    explanation = "Open rounds get back the time that the pause took."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.state.status == "paused"

    def command(self) -> c.Resume:
        return c.Resume()


class FinishTables(SeasonAction[Desk]):
    slug, title, dangerous = "stand-ins", "Have stand-ins finish the open tables", True
    explanation = (
        "A stand-in plays the rest of the match for each person at an open online table. "
        "The results count as the players’ own."
    )

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return bool(live_fixtures(subject.state))

    def command(self) -> c.CallStandIns:
        return c.CallStandIns()


class PlayOut(SeasonAction[Desk]):
    slug, title, dangerous = "play-out", "Have bots play the season out", True
    explanation = (
        "Bots take every seat and play all the rounds that are left, one after another, now. "
        "The results count as the players’ own, in the standings and the ratings."
    )

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        state = subject.state
        free = not state.playing_out and state.paused_at is None
        return (
            free
            and state.settings.play != "in-person"
            and bool(subject.has_rounds and subject.unfinished_rounds)
        )

    def prepare(self) -> None:
        if names := autoplay.have_accounts(self.desk.season):
            self.fields["stand_in"] = forms.BooleanField(
                label=f"Play for those who have accounts too: {listed(names)}"
            )

    def command(self) -> c.PlayOut:
        return c.PlayOut()


class EndPlayOut(SeasonAction[Desk]):
    slug, title = "end-play-out", "Stop the bots"
    explanation = "The bots finish the tables that they have begun. Later rounds open as planned."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.state.playing_out

    def command(self) -> c.EndPlayOut:
        return c.EndPlayOut()


class PlayOff(_MindingTies):
    slug, title = "play-off", "Call a play-off"
    explanation = "A table opens now for the players who are level. It adds no points."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        state = subject.state
        level = format_of(state.settings).is_over(state) and bool(level_at_the_top(state))
        return subject.has_rounds and (level or bool(ties_for_the_finals(state)))

    def command(self) -> c.CallPlayOff:
        return c.CallPlayOff()


class Close(SeasonAction[Desk]):
    slug, title, dangerous = "close", "Close the season", True
    explanation = (
        "This names the champion, and the season cannot be reopened. "
        "You can still correct a result afterwards, and that may move the title."
    )

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return not subject.state.closed

    def cautions(self) -> list[str]:
        level = [self.desk.names[who] for who in level_at_the_top(self.desk.state)]
        shared = self.desk.ladder and level
        return (
            [f"{listed(level)} are level at the top, and will share the title."] if shared else []
        )

    def prepare(self) -> None:
        desk = self.subject
        if desk.unfinished_rounds:
            self.fields["early"] = forms.BooleanField(
                label="Close early, dropping whatever has not been played", required=False
            )
        level = [desk.names[who] for who in level_at_the_top(desk.state)]
        if level and not desk.ladder:
            self.fields["tie"] = forms.ChoiceField(
                label=f"Level at the top: {listed(level)}",
                choices=[("share", "They share the title"), ("play-off", "They play it off")],
                required=False,
            )

    def command(self) -> c.Command:
        if self.data.get("tie") == "play-off":
            return c.CallPlayOff()
        return c.Close(self.cleaned_data.get("early", False))


class Verify(Action[Desk]):
    slug, title = "verify", "Verify the log"
    explanation = (
        "Checks the season’s hash chains, every deal and move of its finished hands, and that its "
        "lists and its champion agree with them."
    )

    def perform(self) -> str:
        audit = verify_season(self.subject.season)
        sound = f"The log is sound. Events checked: {audit.events:,}. Moves: {audit.moves:,}."
        return " ".join([sound, *audit.unchecked])
