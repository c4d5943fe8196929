"""Reading the results of matches played in person."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct

from league.errors import Refusal
from league.sheets.columns import (
    find_results_header,
    layout_of,
    lists_both_sides,
    read_as,
    with_every_column,
)
from league.sheets.dates import DateOrder
from league.sheets.grouping import CountsAs, Entry, Kind, label_key, rows_of_each_match
from league.sheets.headings import plain_heading, synonyms
from league.sheets.layouts import reader_for
from league.sheets.partners import partners_in
from league.sheets.places import SheetFinish, settle_places
from league.sheets.problems import Problems
from league.sheets.reading import Reading
from league.sheets.settling import Referee, Rules
from league.sheets.skipped import result_doubts, sheet_doubts
from league.sheets.source import open_source
from league.sheets.table import Table
from league.typed.names import name_key
from league.words import quoted

_SHEET_TITLES = synonyms("results")
_PLAIN_RULES = Rules()


class Labels(NamedTuple):
    """A match's label as written (`short`), and with its round, table and date added (`long`).

    The long form tells matches apart when a file uses the same label again.
    """

    short: str
    long: str
    may_recur: bool
    """Whether the heading, such as "Game", suggests labels that repeat. "Match" and ids do not."""


class SheetMatch(Struct, frozen=True):
    """One match, starting at `row`. Its `key` is the same however the file was saved."""

    key: str
    label: str
    played: datetime | date | None
    finishes: tuple[SheetFinish, ...]
    row: int
    round: int | None = None
    table: int | None = None
    kind: Kind = "match"
    """Any kind but "match" has one player or one side. A bonus has its points as the score."""
    counts_as: CountsAs = ""
    likely_round: int | None = None
    """The round, in a file with a row for each match. It may not be one of the season's rounds."""
    labels: Labels | None = None
    """The two forms that `label` can take, if they differ."""


class ResultsFile(NamedTuple):
    matches: list[SheetMatch]
    reading: Reading


def read_results(
    content: bytes | str,
    *,
    date_order: DateOrder | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> list[SheetMatch]:
    """The matches in a CSV file, a workbook or pasted text, in the order that they first appear."""
    return open_results(content, date_order=date_order, sheet=sheet, encoding=encoding).matches


def open_results(
    content: bytes | str,
    rules: Rules = _PLAIN_RULES,
    known: Iterable[str] = (),
    *,
    date_order: DateOrder | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    most_names: int | None = None,
) -> ResultsFile:
    """The matches, and what the file was taken to hold. `known` names help to spot players."""
    source = open_source(content, find_results_header, _SHEET_TITLES, sheet, encoding)
    with source.named_in_refusals():
        if source.table is None:
            raise Refusal(
                "No row has the headings of a results table. Use match, date, player and place "
                "(or score) for a row per player. For a row per match, use date, 1st, 2nd and so "
                "on; or date, player 1, player 2, score 1 and score 2."
            )
        problems, table = Problems(), with_every_column(source.table, doubles=rules.side_size > 1)
        reader = reader_for(table, date_order, problems)
        table, entries = reader.table, reader.entries()
        named = (seat.finish.name for entry in entries for seat in entry.seats)
        if most_names and len(set(named)) > most_names:
            message = f"The file names more than {most_names:,} players, which no season can have."
            raise Refusal(message, "too-many-players")
        if layout_of(table) == "a row for each player":
            groups = rows_of_each_match(entries, rules.side_size, problems)
        else:
            groups = [[entry] for entry in entries]
        lowest_wins = rules.lowest_wins or _counts_strokes(table)
        referee = Referee(groups, rules._replace(lowest_wins=lowest_wins), problems)
        matches, used = _matches(groups, table, referee, problems)
        problems.refuse_if_any()
        if not matches:
            raise Refusal("The file has headings but no results.")
    names = {finish.name for match in matches for finish in match.finishes}
    players = set(map(name_key, names))
    rows = [row for row in table.rows if row.number in used]
    warnings = [
        *(() if sheet else sheet_doubts(source.other_sheets, players)),
        *result_doubts(table, rows, players | set(map(name_key, known))),
        *_layout_doubts(table, names, rules),
        *referee.notes(),
    ]
    reading = source._replace(table=table).reading(layout_of(table), read_as(table), used, warnings)
    return ResultsFile(matches, reading)


def key_of_label(label: str) -> str:
    return _key("label", label_key(label))


def _key(*identity: str | int) -> str:
    """Never change how a key is made. Results store it, so every match would be imported again."""
    return sha256(json.dumps(identity).encode()).hexdigest()


def _matches(
    groups: list[list[Entry]], table: Table, referee: Referee, problems: Problems
) -> tuple[list[SheetMatch], set[int]]:
    """The matches, and the numbers of the rows that they come from."""
    layout = layout_of(table)
    dated = any(entry.played for entries in groups for entry in entries)
    written = [label_key(entries[0].label) for entries in groups if entries[0].label]
    labels_recur = len(set(written)) < len(written)
    heading = plain_heading(table.cell(table.header.row, "match"))
    may_recur = not re.search("^match|id$", heading)
    matches, used = [], set[int]()
    occurrences: Counter[str] = Counter()
    first_rows: dict[str, int] = {}
    for entries in groups:
        first, settled = entries[0], referee.settle(entries)
        required = dated and settled is not None and settled.kind == "match"
        played = _played(entries, problems, required=required)
        label, labels = first.label, _labels(first, played, table, may_recur)
        if label:
            label = labels.long if labels and labels_recur else label
            key = key_of_label(label)
        else:
            content = _content(played, [each for entry in entries for each in entry.keyed])
            if layout == "a row for each match, with its sides" and not played:
                content += first.round_and_table
            occurrences[content] += 1
            key = _key("content", content, occurrences[content])
        if settled is None:
            continue
        if (row := first_rows.setdefault(key, first.row)) != first.row and not first.unread_date:
            cause = f"The match label {quoted(first.label)} is a duplicate of row {row}."
            problems.add(first.row, cause)
        number, table_number = map(_number, first.setting)
        per_player = layout == "a row for each player"
        matches.append(
            SheetMatch(
                key,
                label,
                played,
                settled.finishes,
                first.row,
                round=number if per_player else None,
                table=table_number,
                kind=settled.kind,
                counts_as=first.counts_as,
                likely_round=None if per_player else number,
                labels=labels,
            )
        )
        used.update(entry.row for entry in entries)
    return matches, used


def _labels(
    entry: Entry, played: datetime | date | None, table: Table, may_recur: bool
) -> Labels | None:
    occasion = [entry.round_and_table if table.has("match") else "", str(played or "")]
    if not entry.label or entry.counts_as or not any(occasion):
        return None
    return Labels(entry.label, ", ".join(filter(None, [entry.label, *occasion])), may_recur)


def _counts_strokes(table: Table) -> bool:
    return plain_heading(table.cell(table.header.row, "score")) == "strokes"


def _layout_doubts(table: Table, names: set[str], rules: Rules) -> Iterator[str]:
    if _counts_strokes(table) and not rules.lowest_wins:
        yield "Fewer strokes place higher, though in this season the higher score wins."
    if table.has("side 1") and lists_both_sides(table):
        yield "Most matches seem to be listed twice, once from each side. Both rows count."
    pairs = [name for name in sorted(names) if len(partners_in(name)) > 1]
    if rules.side_size == 1 and len(pairs) * 2 > len(names):
        yield f"The season is not doubles, so a name such as {quoted(pairs[0])} is one player."


def _number(cell: str) -> int | None:
    """The number of a round or a table, written as `2`, `R2` or `Table 2`."""
    found = (
        re.fullmatch(r"(?:[a-z]+\.? ?#?|#)?0*([1-9][0-9]{0,5})", label_key(cell)) if cell else None
    )
    return int(found[1]) if found else None


def _played(entries: list[Entry], problems: Problems, *, required: bool) -> datetime | date | None:
    first = entries[0]
    dated = next((entry for entry in entries if entry.played), first)
    if required and not dated.played and all(entry.sound for entry in entries):
        problems.add(first.row, "The match has no date, though others in the file do.")
    for entry in entries[1:]:
        if entry.played and entry.played != dated.played:
            clash = f"is dated {entry.played} here but {dated.played} in row {dated.row}"
        elif entry.setting != first.setting and _settings_differ(entry, first):
            clash = f"is in another round or at another table in row {first.row}"
        else:
            continue
        problems.add(
            entry.row,
            f"The match {quoted(first.label)} {clash}. Each match needs a label of its own.",
        )
    return dated.played


def _settings_differ(entry: Entry, first: Entry) -> bool:
    pairs = zip(entry.setting, first.setting, strict=True)
    return any(own and label_key(own) != label_key(other) for own, other in pairs)


def _content(played: datetime | date | None, keyed: list[SheetFinish]) -> str:
    if isinstance(played, datetime) and played.tzinfo:
        played = played.astimezone(UTC)
    finishes = settle_places(keyed, Problems())
    order = sorted((name_key(f.name), f.place or 0, f.status, str(f.score)) for f in finishes)
    return json.dumps([played and played.isoformat(), order])
