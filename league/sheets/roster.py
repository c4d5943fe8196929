"""Reading a roster."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from league.errors import Refusal
from league.sheets.cells import SPREADSHEET_ERROR, keyword, says_nothing
from league.sheets.headings import (
    NAME_PARTS,
    PERSON,
    Columns,
    find_header,
    match_columns,
    refuse_repeats,
    synonyms,
)
from league.sheets.headless import infer_header
from league.sheets.limits import MAX_PLAYERS
from league.sheets.lists import read_list, split_address
from league.sheets.problems import Problems
from league.sheets.reading import Reading
from league.sheets.skipped import roster_doubts
from league.sheets.source import open_source, table_in
from league.sheets.table import Table
from league.sheets.titles import may_be_title
from league.typed.names import clean_name, clean_text, name_key, tidy
from league.typed.zones import clean_zone
from league.words import quoted

_VOCABULARY = {
    "name": PERSON,
    **NAME_PARTS,
    "email": synonyms(
        "email, email address, emails, work email, player email, contact email, your email, "
        "mail, mail address, email adresse, courriel, correo"
    ),
    "timezone": synonyms("time zone, tz, time zone name, zeitzone"),
    "site": synonyms("site, office, location, office location, branch, city, standort"),
    "bot": synonyms("bot, bot name, bot type, is bot, robot, ai"),
}
# These are not used to find the row of headings, since a list of teams may start with "Team".
_GROUPS = {
    "team": synonyms(
        "team, team name, department, dept, department name, squad, business unit, abteilung, "
        "mannschaft, équipe, equipo, afdeling"
    ),
    "division": synonyms("division, div"),
}
_READ_AS = {"first": "first name", "last": "last name", "timezone": "time zone"}
_SHEET_TITLES = synonyms("roster, players, entrants")

_EMAIL = re.compile(r"[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@([\w-]+\.)+\w[\w-]+")
_LONGEST_EMAIL = 254
_NOT_A_BOT = frozenset({"no", "n", "false", "0", "na", "human", "person"})
_SOME_BOT = frozenset({"yes", "y", "true", "1", "x", "bot"})


class RosterRow(Struct, frozen=True):
    """One entrant. What the file leaves out is blank; `bot` is blank for a person."""

    name: str
    email: str
    timezone: str
    site: str
    bot: str
    row: int
    team: str = ""
    division: str = ""
    """The text as typed. Only a season that has divisions reads it as a number."""


class RosterFile(NamedTuple):
    rows: list[RosterRow]
    reading: Reading


def read_roster(
    content: bytes | str, *, sheet: str | None = None, encoding: str | None = None
) -> list[RosterRow]:
    """The entrants in a CSV file, a workbook or pasted text, in the order listed."""
    return open_roster(content, sheet=sheet, encoding=encoding).rows


def open_roster(
    content: bytes | str, *, sheet: str | None = None, encoding: str | None = None
) -> RosterFile:
    """The entrants, and what the file was taken to hold."""
    find = partial(find_header, recognise=_recognise)
    source = open_source(content, find, _SHEET_TITLES, sheet, encoding)
    with source.named_in_refusals():
        if source.table is None:
            problems = Problems()
            people = read_list(source.body, problems)
            listed = [RosterRow(name, email, "", "", "", row) for row, name, email in people]
            if not (problems and (table := table_in(source.body, infer_header))):
                rows = _checked(listed, problems)
                used = {each.row for each in rows}
                return RosterFile(rows, source.reading("a list of names", {}, used, []))
        else:
            _check_headings(source.table)
            table = source.table.including(_GROUPS)
        problems = Problems()
        rows = _checked(_in_table(table, problems), problems)
    read_as = {at: _READ_AS.get(field, field) for at, field in table.fields().items()}
    used, warnings = {each.row for each in rows}, list(roster_doubts(table))
    reading = source._replace(table=table).reading("a row for each player", read_as, used, warnings)
    return RosterFile(rows, reading)


def _checked(raw_rows: Iterable[RosterRow], problems: Problems) -> list[RosterRow]:
    roster: list[RosterRow] = []
    names: dict[str, int] = {}
    emails: dict[str, int] = {}
    sites: dict[str, str] = {}
    teams: dict[str, str] = {}
    for raw in raw_rows:
        if len(roster) == MAX_PLAYERS:
            raise Refusal(f"The roster lists more than {MAX_PLAYERS:,} players.")
        row = raw.row
        name = problems.attempt(row, clean_name, raw.name) or ""
        email = problems.attempt(row, _email, raw.email) or ""
        timezone = problems.attempt(row, _timezone, raw.timezone) or ""
        site = problems.attempt(row, _site, raw.site) or ""
        bot = problems.attempt(row, _bot, raw.bot) or ""
        team = problems.attempt(row, _team, raw.team) or ""
        for what, value, seen in (("name", name, names), ("e-mail address", email, emails)):
            if value and (key := name_key(value)) in seen:
                problems.add(row, f"The {what} {quoted(value)} is a duplicate of row {seen[key]}.")
            elif value:
                seen[key] = row
        # "london" and "London" are one site, spelt as it first was.
        site = sites.setdefault(keyword(site), site)
        team = teams.setdefault(name_key(team), team)
        division = "" if says_nothing(raw.division) else " ".join(raw.division.split())
        roster.append(RosterRow(name, email, timezone, site, bot, row, team, division))
    problems.refuse_if_any()
    if not roster:
        raise Refusal("The roster is empty: it has no names.")
    return roster


def _recognise(cells: list[str]) -> Columns:
    columns = match_columns(cells, _VOCABULARY)
    # "Name:" beside a value describes the file, and is not a heading.
    if len(columns) == 1 and cells[0].endswith(":") and any(cells[1:]):
        return {}
    return columns if "name" in columns or "first" in columns or len(columns) > 1 else {}


def _check_headings(table: Table) -> None:
    refuse_repeats(table.header, _VOCABULARY)
    if table.header.columns.keys().isdisjoint({"name", *NAME_PARTS}):
        raise Refusal(f"Row {table.header.row.number}: No column is headed 'name'.")
    _refuse_name_as_heading(table)


def _in_table(table: Table, problems: Problems) -> Iterator[RosterRow]:
    for row in table.records(problems):
        name, address = split_address(table.name(row))
        email, timezone, site, bot, *groups = (
            table.cell(row, field) for field in ("email", "timezone", "site", "bot", *_GROUPS)
        )
        yield RosterRow(name, email or address, timezone, site, bot, row.number, *groups)


def _refuse_name_as_heading(table: Table) -> None:
    """Refuse a lone heading that may be somebody's name, such as Driver or Nome.

    In a list with no headings, all the names above that one would be skipped as a title.
    """
    number, cells = table.header.row
    heading, *others = filter(None, cells)
    above = {row.number: " ".join(row.cells) for row in table.rows if row.number < number}
    plain = others or re.search("name|player|s$", heading, re.IGNORECASE)
    if not plain and number - 1 in above and not any(map(may_be_title, above.values())):
        raise Refusal(
            f"Row {number}: {quoted(heading)} could be a heading or a name. "
            "Put the heading 'name' above the first name."
        )


def _email(cell: str) -> str:
    if says_nothing(cell):
        return ""
    address = tidy(cell).rstrip(";,")
    if address.count("@") == 1 and address.endswith(">"):
        address = split_address(address)[1].strip()
    address = address.removeprefix("mailto:").replace("\u2019", "'")
    if len(address) > _LONGEST_EMAIL or not _EMAIL.fullmatch(address):
        raise Refusal(f"{quoted(cell)} is not an e-mail address.")
    mailbox, domain = address.split("@")
    return f"{mailbox}@{domain.lower()}"


def _timezone(cell: str) -> str:
    if says_nothing(cell):
        return ""
    try:
        return clean_zone(keyword(cell))
    except Refusal:
        message = f"{quoted(cell)} is not a known time zone. Use a name such as Europe/London."
        raise Refusal(message) from None


def _site(cell: str) -> str:
    return "" if says_nothing(cell) else clean_text(cell, "site")


def _team(cell: str) -> str:
    """A team is often looked up by a formula, which fails for somebody who has none."""
    if says_nothing(cell) or SPREADSHEET_ERROR.fullmatch(cell):
        return ""
    return clean_text(" ".join(cell.split()), "team")


def _bot(cell: str) -> str:
    word = keyword(cell)
    if says_nothing(cell) or word in _NOT_A_BOT:
        return ""
    if word in _SOME_BOT:
        raise Refusal(f"{quoted(cell)} does not say which bot. Name one, such as steady.")
    return clean_text(word, "bot")
