"""The form on which a result is reported: one finishing order, or one for each hand."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from league import clock, reader
from league.errors import Refusal, Stale
from league.instants import to_datetime
from league.seasons.domain.events import Placing
from league.seasons.domain.orders import UNPLACED, Line, read_mended, read_order
from league.typed.moments import parse_moment
from league.web.zones import MomentInput, in_your_zone
from league.words import listed, ordinal

MOST_HANDS = 20

_SAT_OUT = "out"


class Seat(NamedTuple):
    name: str
    field: forms.BoundField


class ReportForm(forms.Form):
    """A forfeit, an excuse or a DNF in any hand holds for the whole match.

    In doubles, each of `names` is a side.
    """

    played_at = forms.CharField(
        label="When it was played",
        required=False,
        widget=MomentInput,
    )

    def __init__(
        self,
        data: QueryDict | None,
        names: Mapping[str, str],
        lowest_wins: bool,
        known: Sequence[Line] = (),
        played_at: int | None = None,
    ) -> None:
        """If the data has `add_hand`, the form keeps what was typed and adds one more hand."""
        sent = data or QueryDict()
        self._was_for_others = any(key[2:] not in names for key in sent if key.startswith("1-"))
        if self._was_for_others:
            # A place that was given against other opponents must not be offered again.
            data = sent = QueryDict()
        first = next(iter(names))
        self.hands = max(1, sum(f"{hand}-{first}" in sent for hand in range(1, MOST_HANDS + 1)))
        if "add_hand" in sent:
            self.hands, data = min(self.hands + 1, MOST_HANDS), None
        self._names, self._known = names, known
        self.lowest_wins = lowest_wins
        self._played = (
            f"{to_datetime(played_at, reader.zone()):%Y-%m-%dT%H:%M}" if played_at else ""
        )
        super().__init__(data, initial={"played_at": self._played, **sent.dict()}, label_suffix="")
        if_empty = "" if played_at else "Leave it empty for just now."
        self.fields["played_at"].help_text = in_your_zone(if_empty)
        choices = [("", "–"), *((str(n), ordinal(n)) for n in range(1, len(names) + 1))]
        choices += [*UNPLACED.items(), *([(_SAT_OUT, "Sat out")] if self.hands > 1 else [])]
        lines = {line.player: line for line in known}
        for who, name in names.items():
            line = lines.get(who, Line(who))
            for hand in range(1, self.hands + 1):
                self.fields[f"{hand}-{who}"] = forms.ChoiceField(
                    choices=choices,
                    required=False,
                    initial=line.mark if hand == 1 else line.status,
                    widget=forms.Select({"aria-label": f"Place of {name}"}),
                )
            self.fields[f"score-{who}"] = forms.CharField(
                label=f"Score of {name}", required=False, max_length=20, initial=line.score
            )

    def orders(self) -> Iterator[list[Seat]]:
        for hand in range(1, self.hands + 1):
            yield [Seat(name, self[f"{hand}-{who}"]) for who, name in self._names.items()]

    def scores(self) -> list[forms.BoundField]:
        """Hand by hand, the scores are worked out from the places."""
        return [self[f"score-{who}"] for who in self._names] if self.hands == 1 else []

    def has_room_for_a_hand(self) -> bool:
        return self.hands < MOST_HANDS

    def order_is_untouched(self) -> bool:
        """Whether the players, places and scores that were sent are those that were `known`."""
        fields = (field for field in self if field.name != "played_at")
        same = all((each.data or "") == each.field.initial for each in fields)
        placed = {line.player for line in self._known if line.place}
        same = same and not self._was_for_others
        return same and placed <= set(self._names) <= {line.player for line in self._known}

    def has_details(self) -> bool:
        retimed = self["played_at"].value() not in (None, "", self._played)
        return retimed or any(field.value() for field in self.scores())

    def when(self) -> int | None:
        text = self.cleaned_data["played_at"]
        return (
            None if text in ("", self._played) else parse_moment(text, reader.zone(), clock.now())
        )

    def placings(self) -> list[Placing]:
        if self._was_for_others:
            raise Stale(
                "The players of this match have changed since you opened the form, so nothing "
                f"was recorded. They are now {listed(list(self._names.values()), most=30)}."
            )
        if not self.is_valid():
            raise Refusal("Choose each place from its list, and keep each score to a number.")
        data = self.cleaned_data
        hands = [{w: data[f"{n}-{w}"] for w in self._names} for n in range(1, self.hands + 1)]
        if self.hands == 1:
            lines = [Line.marked(who, mark, data[f"score-{who}"]) for who, mark in hands[0].items()]
            shown = [each for each in self._known if each.player in self._names]
            return read_mended(lines, shown, lowest_wins=self.lowest_wins)
        endings = {who: mark for hand in hands for who, mark in hand.items() if mark in UNPLACED}
        rest = [who for who in self._names if who not in endings]
        while len(hands) > 1 and not any(hands[-1][who] for who in rest):
            hands.pop()
        for number, hand in enumerate(hands, start=1):
            if missing := [self._names[who] for who in rest if not hand[who]]:
                raise Refusal(f"Give a place in hand {number} to {', '.join(missing)}.")
        return read_order(
            [Line.marked(who, endings.get(who, "")) for who in self._names],
            [[(who, int(hand[who])) for who in rest if hand[who] != _SAT_OUT] for hand in hands],
            lowest_wins=self.lowest_wins,
        )
