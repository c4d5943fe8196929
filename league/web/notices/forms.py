from django import forms

from league.members.models import Player
from league.notices import preferences
from league.notices.models import EMAIL_KINDS


class PreferencesForm(forms.Form):
    kinds = forms.MultipleChoiceField(
        label="Send me an e-mail when",
        choices=[(kind.value, kind.label) for kind in EMAIL_KINDS],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    @classmethod
    def of(cls, player: Player) -> "PreferencesForm":
        return cls(initial={"kinds": preferences.wanted_by(player)}, auto_id=f"%s-{player.id}")
