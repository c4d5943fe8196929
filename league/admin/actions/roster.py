"""Fields that say who plays: the league's players to tick, a roster, and bots to add."""

from collections.abc import Collection
from typing import Any

from django import forms

from league.admin.actions.base import Action, Group
from league.admin.actions.fields import Sheet, Ticks
from league.members.access import barred_players
from league.members.models import League
from league.sheets import RosterRow, name_key
from league.sheets.reading import Reading
from league.sheets.roster import open_roster

MOST_BOTS = 100
MOST_TICKS = 500
"""A larger league must paste its roster, since Django accepts only 1,000 values from a form."""


class RosterFields:
    def __init__(
        self, form: Action[Any], league: League, bots: list[str], entered: Collection[str] = ()
    ) -> None:
        self._form, self._league, self._entered = form, league, entered
        self.reading: Reading | None = None
        """How the roster was read. It is None until `rows` has read one."""
        current = league.players.filter(merged_into=None, erased=False, bot="")
        current = current.exclude(id__in=barred_players().values("id"))
        known = {str(who): name for who, name in current.values_list("id", "name")}
        self._known = {who: name for who, name in known.items() if who not in entered}
        ticks = 0 < len(self._known) <= MOST_TICKS
        if ticks:
            form.fields["ticked"] = forms.MultipleChoiceField(
                label="Tick those who play",
                choices=list(self._known.items()),
                required=False,
                widget=Ticks,
            )
        self._sheet = Sheet(
            form,
            "Anybody else" if ticks else "Names",
            "One name to a line. Or paste columns from a spreadsheet: name, and if you like "
            "team, email, timezone and site.",
        )
        if bots:
            form.fields["bots"] = forms.IntegerField(
                label="Bots to add", min_value=0, max_value=MOST_BOTS, required=False
            )
            form.fields["bot"] = forms.ChoiceField(
                label="Kind of bot",
                choices=[(bot, bot) for bot in bots],
                initial="steady",
                required=False,
            )

    def group(self, title: str | None, *further: str) -> Group:
        fields, sheet = self._form.fields, self._sheet
        bots = ("bots", "bot") if "bots" in fields else ()
        rare = Group(
            "Upload a file, or add bots" if bots else "Upload a file",
            [*sheet.upload, tuple(sheet.hints), bots],
            folded=True,
        )
        names = [name for name in ("ticked", "pasted", *further) if name in fields]
        return Group(title, names, inner=[rare])

    def rows(self) -> list[RosterRow]:
        """Somebody who is both ticked and on the roster is entered once."""
        content, data = self._sheet.content(), self._form.cleaned_data
        rows: list[RosterRow] = []
        if content is not None:
            rows, self.reading = open_roster(content, **self._sheet.choices())
        named = {name_key(row.name) for row in rows}
        ticked = (self._known[who] for who in dict.fromkeys(data.get("ticked", ())))
        rows += [RosterRow(n, "", "", "", "", 0) for n in ticked if name_key(n) not in named]
        return rows + self._bots(data.get("bots") or 0, data.get("bot") or "steady", named)

    def _bots(self, count: int, kind: str, named: set[str]) -> list[RosterRow]:
        """Reuses the league's existing bots, except those that are already in the season."""
        if not count:
            return []
        taken = named | {
            player.key
            for player in self._league.players.all()
            if player.bot != kind or str(player.id) in self._entered
        }
        names = (f"{kind.capitalize()} bot {n}" for n in range(1, count + len(taken) + 1))
        free = [name for name in names if name_key(name) not in taken]
        return [RosterRow(name, "", "", "", kind, 0) for name in free[:count]]

    def tell(self) -> None:
        if self.reading:
            self._form.tell_reading(self.reading)
            self._form.warn(self.reading.warnings)
