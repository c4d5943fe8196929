"""Sign-up and divisions."""

from collections.abc import Collection

from django import forms

from league.admin.actions.base import SeasonAction
from league.admin.actions.entries import PlayerAction
from league.admin.subjects import Desk
from league.seasons.domain import commands as c


class CloseSignUp(SeasonAction[Desk]):
    slug, title = "close-sign-up", "Close sign-up now"
    explanation = "The rounds are planned for those who have signed up. The start does not change."

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.state.signing_up and subject.state.paused_at is None

    def command(self) -> c.ChangeSettings:
        return c.ChangeSettings({"sign_up_until": "now"})


class SetDivision(PlayerAction):
    slug, title = "division", "Move to a division"
    explanation = "Nobody else moves to make room. The rounds that have not opened are re-seated."

    @classmethod
    def candidates(cls, desk: Desk) -> Collection[str]:
        state = desk.state
        if state.closed or not state.divisions:
            return ()
        return set(state.field) - (state.have_begun() if state.opened else set())

    def prepare(self) -> None:
        super().prepare()
        sizes = {
            n: len(who) for n, who in self.desk.state.by_division(self.desk.state.field).items()
        }
        numbers = range(1, self.desk.settings.divisions + 1)
        self.fields["division"] = forms.TypedChoiceField(
            choices=[(n, f"Division {n} (now {sizes.get(n, 0)})") for n in numbers], coerce=int
        )

    def command(self) -> c.SetDivision:
        player, division = self.values("player", "division")
        return c.SetDivision([player], division)
