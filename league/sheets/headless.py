"""A roster's columns, pasted from a spreadsheet without their headings."""

import re
from collections.abc import Sequence

from league.sheets.cells import Row, says_nothing
from league.sheets.headings import Columns, Header, plain_heading
from league.sheets.titles import may_be_title
from league.typed.names import name_key

_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+")
_ZONE = re.compile(r"UTC|(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.+")


def infer_header(rows: Sequence[Row]) -> Header | None:
    """A header with blank headings, if the values show beyond doubt which column has the names."""
    titles = 0
    while titles < len(rows) and _is_title(rows[titles]):
        titles += 1
    rows = rows[titles:]
    width = max((len(row.cells) for row in rows), default=0)
    columns = [[row.cell(column) for row in rows] for column in range(width)]
    emails = [at for at, cells in enumerate(columns) if _mostly(_ADDRESS, cells)]
    zones = [at for at, cells in enumerate(columns) if _mostly(_ZONE, cells)]
    words = {
        at: cells
        for at, cells in enumerate(columns)
        if at not in emails + zones and any(re.search(r"[^\W\d]{2}", cell) for cell in cells)
    }
    if width < 2 or len(emails) > 1 or any("@" in "".join(cells) for cells in words.values()):
        return None
    found = _beside_addresses(words, columns[emails[0]]) if emails else _by_repeats(words)
    if not found:
        return None
    found |= {field: at[:1] for field, at in (("email", emails), ("timezone", zones)) if at}
    return Header(Row(0, [""] * width), found, first_row=rows[0].number)


def _is_title(row: Row) -> bool:
    first, *others = filter(None, row.cells)
    return not others and "@" not in first and may_be_title(first)


def _mostly(pattern: re.Pattern[str], cells: list[str]) -> bool:
    filled = [cell for cell in cells if not says_nothing(cell)]
    return sum(bool(pattern.fullmatch(cell)) for cell in filled) * 2 > len(filled)


def _beside_addresses(words: dict[int, list[str]], addresses: list[str]) -> Columns:
    """Finds the names by the e-mail addresses, which usually contain the first or last name."""
    mailboxes = [plain_heading(address.partition("@")[0]) for address in addresses if address]
    echoed = [
        at
        for at, cells in words.items()
        if _echoes([cell for cell, has in zip(cells, addresses, strict=True) if has], mailboxes)
    ]
    if len(echoed) == 2 and not any(" " in cell for cell in words[echoed[0]][:1]):
        return {"first": echoed[:1], "last": echoed[1:]}
    if len(echoed) == 1:
        return {"name": echoed}
    return {"name": list(words)} if len(words) == 1 else _by_repeats(words)


def _echoes(names: list[str], mailboxes: list[str]) -> bool:
    count = sum(
        any(len(word) > 1 and word in mailbox for word in map(plain_heading, name.split()))
        for name, mailbox in zip(names, mailboxes, strict=True)
    )
    return count * 2 > len(names)


def _by_repeats(words: dict[int, list[str]]) -> Columns:
    """Finds the one column of full names that all differ. Departments and sites would repeat."""
    distinct = [at for at, cells in words.items() if len({*map(name_key, cells)}) == len(cells)]
    full = [at for at in distinct if sum(" " in cell for cell in words[at]) * 2 > len(words[at])]
    return {"name": full} if len(full) == 1 else {}
