"""Who plays a season, and with whom."""

from collections.abc import Collection, Iterable
from functools import partial

from django import forms

from league.admin.actions.base import Group, SeasonAction
from league.admin.actions.fields import LongSelect, Suggesting, Ticks
from league.admin.actions.roster import RosterFields
from league.admin.dates import round_with_dates
from league.admin.subjects import Desk
from league.seasons.domain import commands as c
from league.seasons.facts import facts_of
from league.seasons.queries.team_names import team_names, teams_by_player


def player_field(desk: Desk, players: Iterable[str], label: str = "Player") -> forms.Field:
    names = sorted(((who, desk.names[who]) for who in players), key=lambda n: n[1].casefold())
    return forms.ChoiceField(
        label=label, choices=[("", "Choose a player"), *names], widget=LongSelect
    )


def round_field(desk: Desk, numbers: Iterable[int]) -> forms.Field:
    choices = [(number, round_with_dates(desk.state, number)) for number in numbers]
    return forms.TypedChoiceField(label="Round", choices=choices, coerce=int)


def team_field(desk: Desk, help_text: str) -> forms.Field:
    known = Suggesting(lambda: sorted(team_names(desk.state).values()))
    return forms.CharField(required=False, widget=known, help_text=help_text)


def outsider_field(desk: Desk) -> forms.Field:
    players = desk.season.league.players.filter(merged_into=None, erased=False)
    outside = players.exclude(entries__season=desk.season)
    return forms.CharField(
        widget=Suggesting(partial(outside.values_list, "name", flat=True)),
        help_text="Somebody who is not playing. A new name becomes a new player.",
    )


class PlayerAction(SeasonAction[Desk]):
    """An action on one player. The desk offers it beside each of its `candidates`."""

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        return () if desk.state.closed else desk.state.field

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return bool(cls.candidates(subject))

    def prepare(self) -> None:
        self.fields["player"] = player_field(self.subject, self.candidates(self.subject))


class Enter(SeasonAction[Desk]):
    slug, title = "enter", "Enter players"
    explanation = "Names that the league does not know become new players."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        state = subject.state
        return not (state.closed or state.is_drawn)

    def prepare(self) -> None:
        settings = self.subject.settings
        bots = [] if settings.play == "in-person" else list(settings.rules.bots)
        self._roster = RosterFields(self, self.desk.season.league, bots, self.desk.state.entrants)
        self.fields["team"] = team_field(self.desk, "For players who have no team on the roster.")

    def groups(self) -> list[Group]:
        return [self._roster.group(None, "team")]

    def command(self) -> c.Enter:
        rows = self._roster.rows()
        return self.desk.resolve.entries(rows, self.cleaned_data["team"])

    def perform(self) -> str:
        done = super().perform()
        self._roster.tell()
        return done


class SetTeam(PlayerAction):
    slug, title = "team", "Set team"
    explanation = "For this season only. A player’s points so far go with them."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        return desk.state.entrants

    def prepare(self) -> None:
        desk = self.subject
        teams = teams_by_player(desk.state)
        names = sorted(desk.state.entrants, key=lambda who: desk.names[who].casefold())
        self.fields["team"] = team_field(desk, "A new name makes a team. Leave empty for none.")
        self.fields["players"] = forms.MultipleChoiceField(
            choices=[
                (who, f"{desk.names[who]} ({teams[who]})" if who in teams else desk.names[who])
                for who in names
            ],
            widget=Ticks,
        )
        if who := self.initial.get("player"):
            self.initial.update(players=desk.state.playing_side(who), team=teams.get(who))

    def cautions(self) -> list[str]:
        sides = (
            "Here a team is a side. To rename a side, tick all of its players. To change a side "
            "that has not begun, tick its new partners. They swap places with those they replace."
        )
        return [sides] if self.desk.settings.has_fixed_sides else []

    def command(self) -> c.SetTeam:
        return c.SetTeam(*self.values("players", "team"))


class Replace(PlayerAction):
    slug, title = "replace", "Replace a partner"
    explanation = "The player withdraws, and a newcomer joins their side, which keeps its results."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        return super().candidates(desk) if desk.settings.has_fixed_sides else ()

    def prepare(self) -> None:
        super().prepare()
        self.fields["replacement"] = outsider_field(self.subject)

    def command(self) -> c.Withdraw:
        player, name = self.values("player", "replacement")
        return c.Withdraw(player, self.desk.resolve.person(name, add=True))


class Withdraw(PlayerAction):
    slug, title, dangerous = "withdraw", "Withdraw", True
    explanation = "Their results stay. The rounds that have not opened are re-seated without them."

    def cautions(self) -> list[str]:
        together = "Their partner withdraws with them. To keep the side, replace a partner instead."
        return [together] if self.desk.settings.has_fixed_sides else []

    def command(self) -> c.Withdraw:
        return c.Withdraw(*self.values("player"))


class Rejoin(PlayerAction):
    slug, title = "rejoin", "Rejoin"
    explanation = "They get a seat in the rounds that have not opened."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        if desk.state.closed or not desk.state.withdrawn:
            return ()
        erased = desk.season.league.players.filter(erased=True).values_list("id", flat=True)
        gone = desk.state.withdrawn - set(map(str, erased))
        return {who for who in gone if gone.issuperset(desk.state.playing_side(who))}

    def command(self) -> c.Enter:
        people = facts_of(self.desk.season).people
        side = self.desk.state.playing_side(self.cleaned_data["player"])
        return c.Enter([people[who] for who in side])


class SitOut(PlayerAction):
    slug, title = "sit-out", "Sit out"
    explanation = "The player misses a round, and it does not count as a forfeit."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        return desk.state.field if desk.has_rounds and desk.unfinished_rounds else ()

    def prepare(self) -> None:
        super().prepare()
        self.fields["round"] = round_field(self.desk, self.subject.unfinished_rounds)

    def command(self) -> c.Command:
        return c.SitOut(*self.values("player", "round"))


class Substitute(SitOut):
    slug, title = "substitute", "Send a substitute"
    explanation = "The points go to the player, and the rating to the substitute."

    def prepare(self) -> None:
        super().prepare()
        self.fields["substitute"] = outsider_field(self.subject)

    def command(self) -> c.SendSubstitute:
        player, number, name = self.values("player", "round", "substitute")
        return c.SendSubstitute(player, number, self.desk.resolve.person(name, add=True))


class CancelAbsence(PlayerAction):
    slug, title = "cancel-absence", "Cancel an absence"
    explanation = "They will play the round after all."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        away = {who for number, who in desk.state.away if number in desk.state.rounds_to_come}
        return away - desk.state.withdrawn

    def prepare(self) -> None:
        super().prepare()
        missed = {number for number, _ in self.subject.state.away}
        self.fields["round"] = round_field(
            self.desk, (n for n in self.subject.state.rounds_to_come if n in missed)
        )

    def command(self) -> c.CancelAbsence:
        return c.CancelAbsence(*self.values("player", "round"))


class KeepApart(PlayerAction):
    slug, title = "keep-apart", "Keep two apart"
    explanation = "They will not share a table before the finals."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        return desk.state.field if desk.state.rounds_to_come and not desk.settings.is_cup else ()

    def prepare(self) -> None:
        super().prepare()
        self.fields["other"] = player_field(self.subject, self.candidates(self.subject), "And")

    def command(self) -> c.Command:
        return c.KeepApart(*self.values("player", "other"))


class Reunite(KeepApart):
    slug, title = "reunite", "Let two meet again"
    explanation = "They may share a table in the rounds that have not opened."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        pairs = [pair for pair in desk.state.apart if pair.isdisjoint(desk.state.withdrawn)]
        return {who for pair in pairs for who in pair} if desk.state.rounds_to_come else ()

    def command(self) -> c.Command:
        one, other = self.values("player", "other")
        return c.KeepApart(one, other, apart=False)


class Swap(KeepApart):
    slug, title = "swap", "Swap two seats"
    explanation = "For one round that has not opened. Re-seating may undo it."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        return desk.state.field if cls._rounds(desk) else ()

    def prepare(self) -> None:
        super().prepare()
        self.fields["round"] = round_field(self.desk, self._rounds(self.subject))

    def command(self) -> c.Swap:
        return c.Swap(*self.values("round", "player", "other"))

    @staticmethod
    def _rounds(desk: Desk) -> list[int]:
        if desk.state.is_drawn:
            return []
        return [number for number in desk.state.rounds_to_come if desk.state.round(number).seated]


class Reseat(SeasonAction[Desk]):
    slug, title = "reseat", "Re-seat"
    explanation = (
        "Makes new tables for the rounds that have not opened. "
        "Use it after a correction or a change of sites."
    )

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        state = subject.state
        return bool(state.rounds_to_come) and not state.is_drawn

    def command(self) -> c.Reseat:
        return c.Reseat()
