"""A roster in a JSON body: a list of entrants, or the text of a roster file."""

from typing import Annotated

from msgspec import Meta

from api.problems import Rejected
from api.reading import Input, Name, Text
from league.errors import Refusal
from league.members.profiles import clean_email
from league.sheets import RosterRow, clean_name, name_key
from league.sheets.limits import MAX_PLAYERS
from league.sheets.reading import Reading
from league.sheets.roster import open_roster
from league.typed.names import clean_text
from league.typed.zones import clean_zone

Email = Annotated[str, Meta(max_length=254)]


class Entrant(Input, frozen=True):
    """A name that the league knows is that player; any other makes a new one."""

    name: Name
    email: Email = ""
    timezone: Text = ""
    site: Text = ""
    bot: Annotated[str, Meta(max_length=40, description="A server bot, such as `steady`.")] = ""
    team: Annotated[Text, Meta(description="In a season. In doubles, the side.")] = ""
    division: Annotated[int, Meta(ge=1, le=999, description="1 is the highest.")] | None = None


Roster = (
    Annotated[list[Entrant | Name], Meta(max_length=MAX_PLAYERS)]
    | Annotated[str, Meta(description="CSV, or a name on each line.")]
)


class RosterBody(Input, frozen=True):
    roster: Roster


def read_rows(roster: Roster) -> tuple[list[RosterRow], Reading | None]:
    """The roster's rows and, if it came as text, how the text was read."""
    if isinstance(roster, str):
        return open_roster(roster)
    rows: dict[str, RosterRow] = {}
    for index, each in enumerate(roster):
        try:
            row = _row(Entrant(each) if isinstance(each, str) else each, index + 1)
            if rows.setdefault(name_key(row.name), row) is not row:
                raise Refusal(f"{row.name} is on the roster twice.")
        except Refusal as refusal:
            raise Rejected(422, "refused", str(refusal), f"roster[{index}]") from None
    return list(rows.values()), None


def _row(entrant: Entrant, number: int) -> RosterRow:
    return RosterRow(
        name=clean_name(entrant.name),
        email=clean_email(entrant.email),
        timezone=entrant.timezone and clean_zone(entrant.timezone),
        site=entrant.site and clean_text(entrant.site, "site"),
        bot=entrant.bot and clean_text(entrant.bot, "bot"),
        row=number,
        team=entrant.team,
        division=str(entrant.division or ""),
    )
