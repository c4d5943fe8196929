"""Telling a title from a name at the top of a list that has no headings.

The first line is a title if it has a year or a word such as "league", or ends in a colon or a
question mark. It is also a title if it stands alone above a blank row, and has a digit or reads as
a phrase. A word such as "club" makes a title only above a blank row. Anywhere else the line is
refused, since it could be a name.
"""

import re

from league.sheets.problems import Problems
from league.words import quoted

Line = tuple[int, str]

BULLET = re.compile(r"^([-*•] |•|\d{1,4}[.)] |\d{1,4}(\t|[,;](?= ?\D))|(to|cc):)\s*", re.IGNORECASE)
_NEVER_A_NAME = re.compile(
    r"\b(league|roster|season|players|entrants|names|tournament|championship|sign[- ]?ups?|"
    r"exported|corporate shuffle|pass the buck|20\d\d)\b|[:?]$",
    re.IGNORECASE,
)
_SELDOM_A_NAME = re.compile(
    r"\b(list|report|export|club|team|staff|cup|cards|ladder|office|lunch(time)?)\b", re.IGNORECASE
)
# A digit, a colon, or a long word in lower case after a capital: "van" and "della" are shorter.
_PROSE = re.compile(r"[\d:!]|^[A-Z].* [a-z]{6}|^(As of|Updated|Last updated)\b")
_LONGEST = 6


def may_be_title(line: str) -> bool:
    return bool(_NEVER_A_NAME.search(line) or _SELDOM_A_NAME.search(line) or _PROSE.search(line))


def without_title(lines: list[Line], problems: Problems) -> list[Line]:
    """The lines below the title, if there is one. A doubtful first line is a problem."""
    if len(lines) < 2 or "@" in lines[0][1] or BULLET.match(lines[0][1]):
        return lines
    (row, first), block = lines[0], _first_block(lines)
    if len(lines) > 2 and all(BULLET.match(line) for _, line in lines[1:]):
        return lines[1:]
    # A sign of a title does not count if the last line has it too, as with Team A and Team B.
    last = BULLET.sub("", lines[-1][1].partition("@")[0])
    certain, likely, prose = (
        bool(sign.search(first) and not sign.search(last))
        for sign in (_NEVER_A_NAME, _SELDOM_A_NAME, _PROSE)
    )
    if certain or (block and likely) or (block == 1 and prose):
        count = 1
        while count < len(lines) - 1 and "@" not in lines[count][1]:
            line = lines[count][1]
            if BULLET.match(line) or not may_be_title(line) or may_be_title(last):
                break
            count += 1
        # Two lines above a blank row are more often a title than a title and one name.
        if count < block <= 3 and not first.endswith(":"):
            _doubt(lines[count], problems)
        return lines[count:]
    if likely:
        _doubt((row, first), problems)
    return lines


def _first_block(lines: list[Line]) -> int:
    """How many lines come before a blank row near the top.

    Returns 0 if there is no such row, or if a line above it has a bullet or an e-mail address.
    """
    for count, (row, line) in enumerate(lines[:-1][:_LONGEST], 1):
        if "@" in line or BULLET.match(line):
            break
        if lines[count][0] > row + 1:
            return count
    return 0


def _doubt(line: Line, problems: Problems) -> None:
    problems.add(
        line[0],
        f"{quoted(line[1])} could be a title or a name. "
        "Put the heading 'name' above the first name.",
    )
