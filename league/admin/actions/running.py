"""Starting, pausing and closing a season, and moving its rounds."""

from tempfile import TemporaryFile

from django import forms

from league.admin.actions.base import Action
from league.admin.actions.entries import round_field
from league.admin.actions.fields import moment_field
from league.admin.subjects import Desk, Match
from league.archive.export import export_season
from league.archive.reading import verify_export
from league.errors import Refusal
from league.seasons import autoplay, closing, online, rounds
from league.seasons.evolution import load
from league.seasons.standings import standings
from league.seasons.times import readable


class OpenRound(Action[Desk]):
    slug, title = "open", "Open the next round"
    explanation = "It opens now, ahead of its time, and its tables can no longer be re-seated."

    number = forms.IntegerField(widget=forms.HiddenInput)
    """Names the round, so that a form sent twice does not open two."""

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.state.status == "running" and bool(subject.rounds_to_come)

    def prepare(self) -> None:
        self.initial["number"] = self.subject.state.next_round

    def perform(self) -> str:
        desk, number = self.subject, self.cleaned_data["number"]
        if number != desk.state.next_round:
            raise Refusal(f"Round {number} is no longer the next: it has been opened meanwhile.")
        rounds.open_round(desk.season, self.actor, number)
        deadline = load(desk.season.id).deadline(number)
        assert deadline is not None
        return f"Round {number} is open until {readable(deadline, desk.settings.zone)}."


class Start(Action[Desk]):
    slug, title = "start", "Start the season"
    explanation = (
        "Round 1 opens now. The pairing, the calendar and the game’s options are then set."
    )

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.state.status in ("draft", "scheduled") and bool(subject.rounds_to_come)

    def perform(self) -> str:
        rounds.start(self.subject.season, self.actor)
        return "Round 1 is open."


class PostponeRound(Action[Desk]):
    slug, title = "postpone", "Postpone a round"
    explanation = "This moves the start of a round to come, or the deadline of an open one."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.has_rounds and bool(subject.state.calendar and subject.unfinished_rounds)

    def prepare(self) -> None:
        self.fields["round"] = round_field(self.subject.unfinished_rounds)
        self.fields["until"] = moment_field(self.subject.settings.zone, "Until")

    def perform(self) -> str:
        number, until = self.cleaned_data["round"], self.cleaned_data["until"]
        rounds.postpone(self.subject.season, self.actor, number, until)
        return f"Round {number} is postponed until {readable(until, self.subject.settings.zone)}."


class PostponeTable(Action[Match]):
    slug, title = "postpone", "Postpone"
    explanation = "This table gets a later deadline than the rest of its round."

    @classmethod
    def applies(cls, subject: Match) -> bool:
        return subject.desk.has_rounds and bool(subject.desk.state.calendar) and not subject.result

    def prepare(self) -> None:
        self.fields["until"] = moment_field(self.subject.desk.settings.zone, "Until")

    def perform(self) -> str:
        desk, slot, until = self.subject.desk, self.subject.slot, self.cleaned_data["until"]
        assert slot
        rounds.postpone(desk.season, self.actor, slot.round, until, slot.number)
        return f"The table has until {readable(until, desk.settings.zone)}."


class Pause(Action[Desk]):
    slug, title = "pause", "Pause"
    explanation = "No round opens and no deadline passes until you resume."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.has_rounds and subject.state.status in ("scheduled", "running")

    def perform(self) -> str:
        rounds.pause(self.subject.season, self.actor)
        return "The season is paused."


class Resume(Action[Desk]):
    slug, title = "resume", "Resume"
    explanation = "Open rounds get back the time that the pause took."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.state.status == "paused"

    def perform(self) -> str:
        rounds.resume(self.subject.season, self.actor)
        return "The season has resumed."


class FinishTables(Action[Desk]):
    slug, title, dangerous = "stand-ins", "Have stand-ins finish the open tables", True
    explanation = "Bots take every seat, and the results count as the players’ own."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return bool(online.live_slots(subject.state))

    def perform(self) -> str:
        autoplay.hand_to_stand_ins(self.subject.season, self.actor)
        return "Stand-ins are finishing the open tables. Their results will be in shortly."


class Close(Action[Desk]):
    slug, title, dangerous = "close", "Close the season", True
    explanation = "This names the champion, for good. Results can still be corrected afterwards."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return not subject.state.closed

    def prepare(self) -> None:
        desk = self.subject
        if desk.unfinished_rounds:
            self.fields["early"] = forms.BooleanField(
                label="Close early, dropping whatever has not been played", required=False
            )
        level = [row.player for row in standings(desk.season) if row.rank == 1 and row.played]
        if len(level) > 1 and not desk.ladder:
            self.fields["tie"] = forms.ChoiceField(
                label=f"Level at the top: {', '.join(level[:8])}{' and more' * (len(level) > 8)}",
                choices=[("share", "They share the title"), ("play-off", "They play it off")],
                required=False,
            )

    def perform(self) -> str:
        desk = self.subject
        if self.data.get("tie") == "play-off":
            closing.call_play_off(desk.season, self.actor)
            return "The play-off is open. Close the season again once it has a result."
        closing.close(desk.season, self.actor, early=self.cleaned_data.get("early", False))
        champions = [desk.names[who] for who in load(desk.season.id).champions or ()]
        title = "Joint champions" if len(champions) > 1 else "Champion"
        return f"The season is closed. {title}: {', '.join(champions) or 'nobody'}."


class Verify(Action[Desk]):
    slug, title = "verify", "Verify the log"
    explanation = "Checks the season’s hash chains, and every deal and move of its finished hands."

    def perform(self) -> str:
        with TemporaryFile() as file:
            file.writelines(export_season(self.subject.season))
            file.seek(0)
            audit = verify_export(file)
        return f"The log is sound. Events checked: {audit.events:,}. Moves: {audit.moves:,}."
