"""Which column of a results table holds what, in each of its three layouts."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from league.sheets.cells import Row
from league.sheets.headings import (
    NAME_PARTS,
    PERSON,
    Columns,
    Header,
    Vocabulary,
    find_header,
    match_columns,
    plain_heading,
    synonyms,
)
from league.sheets.limits import MAX_COLUMNS
from league.sheets.opponents import opponent_columns
from league.sheets.places import PLACE_WORDS, read_status
from league.sheets.table import Table
from league.typed.names import name_key

Layout = Literal[
    "a row for each player",
    "a row for each match, in finishing order",
    "a row for each match, with its sides",
]

_LABEL = synonyms(
    "match, match id, match no, match number, match name, match label, game id, game no, "
    "game number, race id, race no"
)
_DATE = synonyms(
    "date, date played, played on, played at, match date, game date, race date, date time, "
    "played, when, timestamp, day, datum, fecha"
)
_ROUND = synonyms("round, round no, round number, week")
_MATCHDAY = _ROUND + synonyms("matchday, matchweek, spieltag")
_SCORE = synonyms("score, final score, total score, scores, points, pts, goals, punkte")
_ROW_PER_MATCH = {"match": _LABEL, "date": _DATE}
ROW_PER_PLAYER: Vocabulary = {
    "name": ("player", *PERSON),
    **NAME_PARTS,
    "match": _LABEL + synonyms("game, race, heat, fixture, event, spiel, partie"),
    "round": _ROUND,
    "table": synonyms("table, table no, table number, board"),
    "date": _DATE,
    "UTC offset": synonyms("utc offset"),
    "place": synonyms(
        "place, position, pos, finish, finishing position, finish position, final position, "
        "finishing place, placing, placement, rank, ranking, finishing order, platz"
    ),
    "score": _SCORE,
    "counts as": synonyms("counts as"),
    "played by": synonyms("played by"),
    "stand-in place": synonyms("stand-in place"),
}
_WINNER = synonyms(
    "winner, won, win, is winner, won by, winning team, winning side, winning player, victor, "
    "w/l, w/d/l, w/l/d, win/loss, won/lost, outcome, result, sieger"
)
# These headings often mean something else, so they count only if the usual ones are missing.
_RARER: Vocabulary = {
    "name": synonyms(
        "challenger, contestant, racer, runner, rider, golfer, bowler, pair, partnership, team, "
        "team name, side, player 1"
    ),
    "score": synonyms(
        "net, net winnings, net profit, profit, profit/loss, p/l, winnings, total, total points, "
        "victory points, vp, chips, balance, amount, strokes"
    ),
    "winner": _WINNER,
}
_REMARKS: Vocabulary = {
    "note": synonyms("note, notes, remark, remarks, comment, comments, status, outcome, result"),
    "walkover": synonyms("walkover, w/o, forfeit"),
}
_BESIDE_PLACES: Vocabulary = {
    "round": _MATCHDAY,
    "last place": synonyms("last, last place"),
    "score 1": synonyms("winner score, winner's score, winning score, winner points, winner goals"),
    "score 2": synonyms("loser score, loser's score, losing score, loser points, loser goals"),
    "scoreline": (*_SCORE[:2], "result", "ft"),
}
_SIDE = synonyms("side, pair, partnership, team, team no, team name")
_PARTNER = synonyms("partner, partner name, teammate, player 2, with")
_IN_WORDS = {
    "name": "player",
    "first": "first name",
    "last": "last name",
    "match": "match label",
    "winner": "who won",
    "scoreline": "both scores",
    "note": "notes on walkovers and byes",
    "counts as": "stage",
    "played by": "substitute",
}
_PLACE_HEADING = re.compile(r"(?:place|position|pos)?(\d\d?)(?:st|nd|rd|th)?")
_SHARED_PLACE = re.compile(r"(winner|loser|runnerup|\d+(?:st|nd|rd|th))(?:s|[\dab]|s?partner)")
_SIDE_HEADINGS = {
    f"{verb}{side}": place
    for verb, place in (("winning", "winner"), ("losing", "loser"))
    for side in ("team", "side", "pair", "player")
}


def find_results_header(rows: Sequence[Row]) -> Header | None:
    return find_header(rows, _usual) or find_header(rows, _rarer) or _with_unknown_name(rows)


def layout_of(table: Table) -> Layout:
    columns = table.header.columns
    if "1" in columns:
        return "a row for each match, in finishing order"
    if "side 1" in columns:
        return "a row for each match, with its sides"
    return "a row for each player"


def with_every_column(table: Table, *, doubles: bool) -> Table:
    """The table, with its optional columns added to those that identified its layout."""
    if layout_of(table) == "a row for each player" and (sides := _one_row_a_match(table)):
        table = table._replace(header=Header(table.header.row, sides))
    match layout_of(table):
        case "a row for each player":
            if doubles:
                table = table.including({"side": _SIDE, "partner": _PARTNER})
            elif table.has("counts as"):
                table = table.including({"side": _SIDE[:1]})
            table = table.including({"winner": _WINNER})
        case "a row for each match, in finishing order":
            if doubles:
                row = table.header.row
                table = table._replace(header=Header(row, _shared_places(row.cells[:MAX_COLUMNS])))
            table = table.including(_BESIDE_PLACES)
    return table.including(_REMARKS)


def read_as(table: Table) -> dict[int, str]:
    """What each column is taken for, in words."""
    words = {}
    for column, field in table.fields().items():
        if not field.isdigit():
            words[column] = _IN_WORDS.get(field, field).replace("score ", "score of side ")
        elif is_loser(table, column) and not all(
            is_loser(table, other) for other in table.header.columns[field]
        ):
            words[column] = "last place"
        else:
            words[column] = f"place {field}"
    return words


def is_loser(table: Table, column: int) -> bool:
    """Whether the column is headed "Loser".

    It is stored as place 2, but means last place if another column holds place 2.
    """
    return plain_heading(table.heading(column)).startswith("loser")


def _usual(cells: list[str]) -> Columns:
    """The columns of a row for each player, or else of a row for each match in finishing order.

    In the second layout, the fields are named "1", "2" and so on.
    """
    columns = _per_player(cells)
    if _is_complete(columns) and "name" in columns:
        return columns
    # "First" is a place if "Second" is there too, and otherwise half of a name.
    return _place_columns(cells) or (columns if _is_complete(columns) else {})


def _rarer(cells: list[str]) -> Columns:
    if sides := _sides(cells):
        return sides
    if _is_complete(columns := _per_player_loosely(cells)):
        return columns
    return _shared_places(cells)


def _shared_places(cells: list[str]) -> Columns:
    """Columns that share a place: "Winner 1" and "Winner 2", or "Winner" and then "Partner"."""
    headings: list[str] = []
    for heading in map(plain_heading, cells):
        if heading == "partner" and headings and _place_field(headings[-1], bare_numbers=True):
            heading = headings[-1]
        found = _SHARED_PLACE.fullmatch(heading)
        headings.append(found[1] if found else _SIDE_HEADINGS.get(heading, heading))
    return _place_columns(headings)


def _per_player(cells: list[str]) -> Columns:
    columns = match_columns(cells, ROW_PER_PLAYER)
    if columns.keys().isdisjoint({"place", "score"}):
        columns |= match_columns(cells, {"place": ("result",)})
    return columns


def _per_player_loosely(cells: list[str]) -> Columns:
    # A table of standings has these headings too, and there "Played" is a count, not a date.
    cells = ["" if plain_heading(cell) == "played" else cell for cell in cells]
    columns, rarer = _per_player(cells), match_columns(cells, _RARER)
    if "first" in columns:
        rarer.pop("name", None)
    if "place" in columns:
        rarer = {field: at for field, at in rarer.items() if field == "name"}
    return rarer | columns


def _is_complete(columns: Columns) -> bool:
    needs = (("name", "first"), ("place", "score", "winner"), ("match", "round", "table", "date"))
    return all(any(field in columns for field in fields) for fields in needs)


def _with_unknown_name(rows: Sequence[Row]) -> Header | None:
    """The header, if only the players' heading is unknown. Their column is found by its values."""

    def all_but_names(cells: list[str]) -> Columns:
        columns = _per_player_loosely(cells)
        return columns if _is_complete(columns | {"name": []}) else {}

    if not (header := find_header(rows, all_but_names)):
        return None
    taken = {column for columns in header.columns.values() for column in columns}
    below = [row for row in rows if row.number > header.row.number]
    names = [
        column
        for column, heading in enumerate(header.row.cells)
        if heading and column not in taken and _like_players([row.cell(column) for row in below])
    ]
    return Header(header.row, header.columns | {"name": names}) if names else None


def _like_players(cells: list[str]) -> bool:
    """Whether the cells look like names: words that mostly differ from the row above, and recur."""
    changes = sum(above != cell for above, cell in pairwise(cells))
    words = all(re.search(r"[^\W\d]", cell) for cell in cells)
    return words and len(set(cells)) < len(cells) < changes * 1.5


def _sides(cells: list[str]) -> Columns:
    if not (sides := opponent_columns(cells)):
        return {}
    taken = {column for columns in sides.values() for column in columns}
    rest = ["" if column in taken else cell for column, cell in enumerate(cells)]
    columns = sides | match_columns(rest, {**_ROW_PER_MATCH, "round": _MATCHDAY, "winner": _WINNER})
    return {} if columns.keys().isdisjoint({"score 1", "scoreline", "winner"}) else columns


def _one_row_a_match(table: Table) -> Columns:
    """The sides' columns, if "Opponent" stands beside "Player" and each row is a whole match.

    Empty if each opponent has a row too, since the table then has a row for each player.
    """
    sides = _sides(table.header.row.cells)
    if not sides or plain_heading(table.cell(table.header.row, "place")) not in ("", "result"):
        return {}
    by_sides = table._replace(header=Header(table.header.row, sides))
    lines = (by_sides.cell(row, "scoreline") for row in table.below())
    if any(re.fullmatch(r"-?[\d.,]+", line) for line in lines) or lists_both_sides(by_sides):
        return {}
    return sides


def lists_both_sides(table: Table) -> bool:
    """Whether most matches are listed twice, with the two sides swapped."""
    fields = ("match", "date", "round", "side 1", "side 2")
    rows = Counter(tuple(name_key(table.cell(row, f)) for f in fields) for row in table.below())
    mirrored = sum(
        count for row, count in rows.items() if rows[*row[:-2], row[-1], row[-2]] == count
    )
    return mirrored * 2 > rows.total()


def _place_columns(cells: list[str]) -> Columns:
    columns = match_columns(cells, _ROW_PER_MATCH)
    for index, cell in enumerate(cells):
        if field := _place_field(plain_heading(cell), bare_numbers=bool(columns)):
            columns.setdefault(field, []).append(index)
    return columns if "1" in columns and "2" in columns else {}


def _place_field(heading: str, *, bare_numbers: bool) -> str:
    if heading.isdigit() and not bare_numbers:
        return ""
    heading = heading.removesuffix("place")
    if found := _PLACE_HEADING.fullmatch(heading):
        return str(int(found[1])) if int(found[1]) else ""
    return str(PLACE_WORDS.get(heading, "")) or read_status(heading)
