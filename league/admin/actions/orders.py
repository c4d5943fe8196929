"""A finishing order as form fields: a row for each player, with a place, a score or each hand."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from django import forms
from django.forms.boundfield import BoundField
from django.utils.safestring import SafeString

from league.admin.actions.fields import LongSelect, Parsed, datalist
from league.admin.subjects import Desk
from league.errors import Refusal
from league.members.players import Directory
from league.scoring import competition_places
from league.seasons import lineups
from league.seasons.events import Placing
from league.seasons.settings import parse_number, typed_number
from league.seasons.state import Slot

_UNPLACED = {
    "DNF": "Did not finish",
    "DSQ": "Disqualified",
    "NC": "Not classified",
    "forfeit": "Forfeit",
    "excused": "Excused",
}
_COLUMNS = ("player", "place", "score", "hands")


class Row(NamedTuple):
    number: int
    name: str
    """Empty where the player is typed in."""
    fields: Sequence[BoundField]


class _Line(NamedTuple):
    player: str
    place: str
    score: Fraction | None
    hands: list[int | None] | None


def _hands(text: str) -> list[int | None]:
    marks = text.replace(",", " ").split()
    if not all(mark == "-" or (mark.isdecimal() and len(mark) < 3 and int(mark)) for mark in marks):
        raise Refusal("Give a place for each hand, such as 1 3 2, with - for a hand missed.")
    return [None if mark == "-" else int(mark) for mark in marks]


class OrderFields:
    """Adds the rows to a form. A table's players are given; on a ladder they are typed."""

    def __init__(
        self, form: forms.Form, desk: Desk, slot: Slot | None, known: Sequence[Placing] = ()
    ) -> None:
        self._form, self._desk, self._slot = form, desk, slot
        state = desk.state
        before = {state.known_as(each.player): each for each in known}
        seats = list(slot.players if slot else before)
        self._size = len(seats) if slot else desk.settings.seats[-1]
        self._shown = len(seats) or desk.settings.table_size
        for index in range(self._size):
            who = seats[index] if index < len(seats) else ""
            excused = slot and not known and state.excused(slot.round, who)
            self._add_row(index, who, Placing(who, None, "excused") if excused else before.get(who))

    @property
    def rows(self) -> list[Row]:
        return [self._row(index) for index in range(self._shown)]

    @property
    def spare_rows(self) -> list[Row]:
        return [self._row(index) for index in range(self._shown, self._size)]

    @property
    def spare_rows_used(self) -> bool:
        return any(field.value() for row in self.spare_rows for field in row.fields)

    @property
    def suggestions(self) -> SafeString | str:
        if self._slot:
            return ""
        players = self._desk.season.league.players.filter(merged_into=None, erased=False)
        return datalist("players", players.values_list("name", flat=True))

    @property
    def changed(self) -> bool:
        return any(name.partition("-")[0] in _COLUMNS for name in self._form.changed_data)

    def placings(self) -> list[Placing]:
        """By each hand if any is given, else by place, else by score."""
        lines = list(self._lines())
        played = [line for line in lines if line.place not in _UNPLACED]
        unplaced = [
            Placing(line.player, None, line.place, lineups.score_text(line.score))  # type: ignore[arg-type]
            for line in lines
            if line.place in _UNPLACED
        ]
        if any(line.hands for line in played):
            return _by_hands(played) + unplaced
        places: Sequence[int | None] = [int(line.place) if line.place else None for line in played]
        if not any(places):
            places = competition_places([line.score and -line.score for line in played])
        return [
            Placing(line.player, place, score=lineups.score_text(line.score))
            for line, place in zip(played, places, strict=True)
        ] + unplaced

    def _lines(self) -> Iterator[_Line]:
        data: Any = self._form.cleaned_data
        directory = Directory(self._desk.season.league)
        for index in range(self._size):
            name, *entered = (data.get(f"{column}-{index}") for column in _COLUMNS)
            filled = any(value not in (None, "") for value in entered)
            if self._slot and filled:
                yield _Line(self._slot.players[index], *entered)
            elif name:
                yield _Line(directory.id_of(name), *entered)
            elif filled:
                raise Refusal(f"Row {index + 1} has no player.")

    def _add_row(self, index: int, who: str, known: Placing | None) -> None:
        places = [(str(place), str(place)) for place in range(1, self._size + 1)]
        row: dict[str, Any] = {
            "place": forms.ChoiceField(
                choices=[("", "–"), *places, *_UNPLACED.items()],
                widget=LongSelect,
                initial=known and (known.status or known.place),
            ),
            "score": Parsed(
                parse_number, initial=known and known.score and typed_number(known.score)
            ),
            "hands": Parsed(_hands, label="Each hand"),
        }
        if not self._slot:
            row["player"] = forms.CharField(
                initial=self._desk.names.get(who),
                widget=forms.TextInput({"list": "players", "autocomplete": "off"}),
            )
        for column, field in row.items():
            field.required, field.label = False, field.label or column.capitalize()
            self._form.fields[f"{column}-{index}"] = field

    def _row(self, index: int) -> Row:
        names = (f"{column}-{index}" for column in _COLUMNS)
        fields = [self._form[name] for name in names if name in self._form.fields]
        if not self._slot:
            return Row(index + 1, "", fields)
        who, known = self._slot.players[index], self._desk.names
        substitute = self._desk.state.substitute(self._slot.round, who)
        name = f"{known[substitute]}, for {known[who]}" if substitute else known[who]
        return Row(index + 1, name, fields)


def _by_hands(lines: Sequence[_Line]) -> list[Placing]:
    marks = {line.player: line.hands or [] for line in lines}
    if len(marks) < len(lines):
        raise Refusal("A player is in the result twice.")
    if len({len(places) for places in marks.values()}) > 1:
        raise Refusal("Give everybody the same number of hands, with - for a hand missed.")
    hands = zip(*marks.values(), strict=True)
    return lineups.from_hands(
        [{who: place for who, place in zip(marks, hand, strict=True) if place} for hand in hands]
    )
