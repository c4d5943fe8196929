"""What people call the columns, and finding the row that names them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from league.errors import Refusal
from league.sheets.cells import Row
from league.sheets.limits import MAX_COLUMNS
from league.words import quoted

SEARCHED_ROWS = 50
_LONGEST_HEADING = 60

# Each field's column numbers, counted from 0. Only a field that may repeat has several.
Columns = dict[str, list[int]]
Vocabulary = Mapping[str, Sequence[str]]


def synonyms(text: str) -> tuple[str, ...]:
    """Headings from a comma-separated list, in order of preference."""
    return tuple(plain_heading(heading) for heading in text.split(","))


@lru_cache(maxsize=1024)
def plain_heading(cell: str) -> str:
    """The heading without case, accents, spaces, punctuation or a remark in brackets."""
    text = unicodedata.normalize("NFKD", cell[:_LONGEST_HEADING].casefold())
    return re.sub(r"(?<=\w)\s*[(\[].*|[\W_]", "", re.sub(r"(?<=.)#", "no", text))


PERSON = synonyms(
    "player name, full name, name, names, player, players, player names, display name, your name, "
    "participant, participants, participant name, entrant, entrants, competitor, driver, "
    "employee name, member name, person, people, member, members, employee, employees, attendee, "
    "attendees, colleague, colleagues, who, nom, nombre, naam, nome, spieler, joueur, jugador"
)
NAME_PARTS: Vocabulary = {
    "first": synonyms("first name, given name, forename, first, vorname, prénom, voornaam"),
    "last": synonyms(
        "last name, surname, family name, last, nachname, nom de famille, apellido, achternaam"
    ),
}


class Header(NamedTuple):
    row: Row
    columns: Columns
    first_row: int = 0
    """Where the data starts, if the file has no row of headings."""


def match_columns(cells: Sequence[str], vocabulary: Vocabulary) -> Columns:
    """For each field, the columns with the first of its synonyms that the row has."""
    headings = [plain_heading(cell) for cell in cells]
    columns = {}
    for field, known in vocabulary.items():
        if best := next((heading for heading in known if heading in headings), None):
            columns[field] = [index for index, heading in enumerate(headings) if heading == best]
    return columns


def find_header(rows: Iterable[Row], recognise: Callable[[list[str]], Columns]) -> Header | None:
    """The first row that names the most fields. Whatever is above it is a title."""
    best: Header | None = None
    previous = None
    for row in islice(rows, SEARCHED_ROWS):
        if columns := recognise(row.cells[:MAX_COLUMNS]):
            # "Players" alone is a title if a heading such as "Name" comes next.
            under_title = best and best.row is previous and _may_be_title(best.row)
            if best is None or under_title or len(columns) > len(best.columns):
                best = Header(row, columns)
        previous = row
    return best


def _may_be_title(row: Row) -> bool:
    first, *others = filter(None, row.cells)
    return not others and plain_heading(first) != "name"


def refuse_repeats(header: Header, fields: Iterable[str]) -> None:
    for field in fields:
        if len(columns := header.columns.get(field, [])) > 1:
            raise Refusal(
                f"Row {header.row.number}: {len(columns)} columns are headed "
                f"{quoted(header.row.cells[columns[0]])}. Rename or delete all but one."
            )
