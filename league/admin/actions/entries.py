"""Who plays a season, and with whom."""

from collections.abc import Collection, Iterable
from functools import partial

from django import forms

from league.admin.actions.base import Action, Group
from league.admin.actions.fields import LongSelect, Suggesting
from league.admin.actions.setup import RosterFields
from league.admin.subjects import Desk
from league.errors import Refusal
from league.members.models import Player
from league.members.players import Directory
from league.seasons import entries
from league.seasons.evolution import load
from league.seasons.planning import describe_plan


def player_field(desk: Desk, players: Iterable[str], label: str = "Player") -> forms.Field:
    choices = sorted(((who, desk.names[who]) for who in players), key=lambda c: c[1].casefold())
    return forms.TypedChoiceField(
        label=label,
        choices=[("", "Choose a player"), *choices],
        coerce=desk.player,
        widget=LongSelect,
    )


def round_field(numbers: Iterable[int]) -> forms.Field:
    choices = [(number, f"Round {number}") for number in numbers]
    return forms.TypedChoiceField(label="Round", choices=choices, coerce=int)


class PlayerAction(Action[Desk]):
    """Something done to one of a set of players, beside each of whom the desk offers it."""

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        return () if desk.state.closed else desk.state.field

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return bool(cls.candidates(subject))

    def prepare(self) -> None:
        self.fields["player"] = player_field(self.subject, self.candidates(self.subject))

    @property
    def player(self) -> Player:
        player: Player = self.cleaned_data["player"]
        return player


def _with_plan(desk: Desk, done: str) -> str:
    return f"{done} {describe_plan(load(desk.season.id))}"


class Enter(Action[Desk]):
    slug, title = "enter", "Enter players"
    explanation = "Names that the league does not know become new players."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return not subject.state.closed

    def prepare(self) -> None:
        settings = self.subject.settings
        bots = [] if settings.play == "in-person" else list(settings.rules.bots)
        self._roster = RosterFields(self, bots)

    def groups(self) -> list[Group]:
        return [Group(None, self._roster.fields)]

    def perform(self) -> str:
        desk = self.subject
        players = self._roster.players(desk.season.league, frozenset(desk.state.entrants))
        if not players:
            raise Refusal("Name the players to enter, or upload a roster.")
        doubts = entries.lookalikes(desk.season.league, players)
        entries.enter(desk.season, self.actor, players)
        self.warn(doubts)
        return _with_plan(desk, "Entered.")


class Withdraw(PlayerAction):
    slug, title, dangerous = "withdraw", "Withdraw", True
    explanation = "Their results stay. The rounds that have not opened are re-seated without them."

    def perform(self) -> str:
        entries.withdraw(self.subject.season, self.actor, self.player)
        return _with_plan(self.subject, f"{self.player} has withdrawn.")


class Rejoin(PlayerAction):
    slug, title = "rejoin", "Rejoin"
    explanation = "They get a seat in the rounds that have not opened."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        if desk.state.closed or not desk.state.withdrawn:
            return ()
        erased = desk.season.league.players.filter(erased=True).values_list("id", flat=True)
        return desk.state.withdrawn - set(map(str, erased))

    def perform(self) -> str:
        entries.enter(self.subject.season, self.actor, [self.player])
        return _with_plan(self.subject, f"{self.player} is back.")


class SitOut(PlayerAction):
    slug, title = "sit-out", "Sit out"
    explanation = "An absence that is noted here is no forfeit."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        return desk.state.field if desk.has_rounds and desk.unfinished_rounds else ()

    def prepare(self) -> None:
        super().prepare()
        self.fields["round"] = round_field(self.subject.unfinished_rounds)

    def perform(self) -> str:
        number = self.cleaned_data["round"]
        entries.sit_out(self.subject.season, self.actor, self.player, number)
        return f"{self.player} sits out round {number}."


class Substitute(SitOut):
    slug, title = "substitute", "Send a substitute"
    explanation = "The points go to the player, and the rating to the substitute."

    def prepare(self) -> None:
        super().prepare()
        players = self.subject.season.league.players.filter(merged_into=None, erased=False)
        outside = players.exclude(entries__season=self.subject.season)
        self.fields["substitute"] = forms.CharField(
            widget=Suggesting(partial(outside.values_list, "name", flat=True)),
            help_text="Somebody who is not playing. A new name becomes a new player.",
        )

    def perform(self) -> str:
        season, data = self.subject.season, self.cleaned_data
        directory = Directory(season.league)
        other = directory.get(data["substitute"]) or directory.add(data["substitute"])
        entries.send_substitute(season, self.actor, self.player, data["round"], other)
        return f"{other} plays round {data['round']} for {self.player}."


class CancelAbsence(PlayerAction):
    slug, title = "cancel-absence", "Cancel an absence"
    explanation = "They will play the round after all."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        away = {who for number, who in desk.state.away if number in desk.rounds_to_come}
        return away - desk.state.withdrawn

    def prepare(self) -> None:
        super().prepare()
        missed = {number for number, _ in self.subject.state.away}
        self.fields["round"] = round_field(n for n in self.subject.rounds_to_come if n in missed)

    def perform(self) -> str:
        number = self.cleaned_data["round"]
        entries.cancel_absence(self.subject.season, self.actor, self.player, number)
        return f"{self.player} plays round {number} after all."


class KeepApart(PlayerAction):
    slug, title = "keep-apart", "Keep two apart"
    explanation = "They will not share a table before the finals."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        return desk.state.field if desk.rounds_to_come else ()

    def prepare(self) -> None:
        super().prepare()
        self.fields["other"] = player_field(self.subject, self.candidates(self.subject), "And")

    def perform(self) -> str:
        other = self.cleaned_data["other"]
        entries.keep_apart(self.subject.season, self.actor, self.player, other)
        return _with_plan(self.subject, f"{self.player} and {other} are kept apart.")


class Reunite(KeepApart):
    slug, title = "reunite", "Let two meet again"
    explanation = "They may share a table in the rounds that have not opened."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        pairs = [pair for pair in desk.state.apart if pair.isdisjoint(desk.state.withdrawn)]
        return {who for pair in pairs for who in pair} if desk.rounds_to_come else ()

    def perform(self) -> str:
        other = self.cleaned_data["other"]
        entries.keep_apart(self.subject.season, self.actor, self.player, other, apart=False)
        return _with_plan(self.subject, f"{self.player} and {other} may meet again.")


class Swap(KeepApart):
    slug, title = "swap", "Swap two seats"
    explanation = "For one round that has not opened. Re-seating may undo it."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        return desk.state.field if cls._rounds(desk) else ()

    def prepare(self) -> None:
        super().prepare()
        self.fields["round"] = round_field(self._rounds(self.subject))

    def perform(self) -> str:
        other, number = self.cleaned_data["other"], self.cleaned_data["round"]
        entries.swap(self.subject.season, self.actor, number, self.player, other)
        return f"{self.player} and {other} have swapped seats in round {number}."

    @staticmethod
    def _rounds(desk: Desk) -> list[int]:
        return [number for number in desk.rounds_to_come if desk.state.round(number).seated]


class Reseat(Action[Desk]):
    slug, title = "reseat", "Re-seat"
    explanation = (
        "Plans the rounds that have not opened again, after a correction or a change of sites."
    )

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return bool(subject.rounds_to_come)

    def perform(self) -> str:
        entries.plan_again(self.subject.season, self.actor)
        return _with_plan(self.subject, "Re-seated.")
