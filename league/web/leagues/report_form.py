"""The form on which a result is reported: one finishing order, or one for each hand."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple, cast
from zoneinfo import ZoneInfo

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import QueryDict

from league.errors import Refusal
from league.seasons.events import Placing, Status
from league.seasons.lineups import from_hands
from league.seasons.settings import parse_number
from league.seasons.times import parse_moment

MOST_HANDS = 20

_ENDINGS = {"DNF": "Did not finish", "forfeit": "Forfeit", "excused": "Excused"}
_SAT_OUT = "out"


class Seat(NamedTuple):
    name: str
    field: forms.BoundField


class ReportForm(forms.Form):
    """A forfeit, an excuse or a DNF in any hand holds for the whole match."""

    played_at = forms.CharField(
        label="When it was played",
        required=False,
        help_text="Leave it empty for just now.",
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )

    def __init__(
        self, data: QueryDict | None, names: Mapping[str, str], excused: Collection[str] = ()
    ) -> None:
        """With `add_hand` among the data, the form keeps what was typed and gains a hand."""
        sent = data or QueryDict()
        first = next(iter(names))
        self.hands = max(1, sum(f"{hand}-{first}" in sent for hand in range(1, MOST_HANDS + 1)))
        if "add_hand" in sent:
            self.hands, data = min(self.hands + 1, MOST_HANDS), None
        super().__init__(data, initial=sent.dict(), label_suffix="")
        self._names = names
        choices = {"": "–"} | {str(n): ordinal(n) for n in range(1, len(names) + 1)} | _ENDINGS
        if self.hands > 1:
            choices[_SAT_OUT] = "Sat out"
        for who, name in names.items():
            for hand in range(1, self.hands + 1):
                self.fields[f"{hand}-{who}"] = forms.ChoiceField(
                    choices=list(choices.items()),
                    required=False,
                    initial="excused" if who in excused else "",
                    widget=forms.Select({"aria-label": f"Place of {name}"}),
                )
            self.fields[f"score-{who}"] = forms.CharField(
                label=f"Score of {name}", required=False, max_length=20
            )

    def orders(self) -> Iterator[list[Seat]]:
        for hand in range(1, self.hands + 1):
            yield [Seat(name, self[f"{hand}-{who}"]) for who, name in self._names.items()]

    def scores(self) -> list[forms.BoundField]:
        """Hand by hand, the scores are worked out from the places."""
        return [self[f"score-{who}"] for who in self._names] if self.hands == 1 else []

    def when(self, zone: ZoneInfo) -> int | None:
        text = self.cleaned_data["played_at"]
        return parse_moment(text, zone) if text else None

    def placings(self) -> list[Placing]:
        if not self.is_valid():
            raise Refusal("Choose each place from its list, and keep each score to a number.")
        data: dict[str, Any] = self.cleaned_data
        hands = [
            {who: data[f"{hand}-{who}"] for who in self._names} for hand in range(1, self.hands + 1)
        ]
        endings = {who: mark for hand in hands for who, mark in hand.items() if mark in _ENDINGS}
        rest = [who for who in self._names if who not in endings]
        unplaced = [Placing(who, None, cast(Status, mark)) for who, mark in endings.items()]
        while len(hands) > 1 and not any(hands[-1][who] for who in rest):
            hands.pop()
        for number, hand in enumerate(hands, start=1):
            if missing := [self._names[who] for who in rest if not hand[who]]:
                where = f" in hand {number}" if self.hands > 1 else ""
                raise Refusal(f"Give a place{where} to {', '.join(missing)}.")
        if self.hands == 1:
            placed = [Placing(who, int(hands[0][who]), score=self._score(who)) for who in rest]
        else:
            placed = from_hands(
                [{who: int(hand[who]) for who in rest if hand[who] != _SAT_OUT} for hand in hands]
            )
        if len(placed) < len(rest):
            raise Refusal("Somebody sat out every hand. Mark them as a forfeit, or as excused.")
        return placed + unplaced

    def _score(self, who: str) -> str | None:
        text = self.cleaned_data[f"score-{who}"]
        return str(parse_number(text)) if text else None
