"""Reads rosters and results from people's own spreadsheets, CSV files and pasted text.

A file is read whole or refused, with every bad row named. See docs/organisers/files.md.
"""

from league.sheets.export import write_csv, write_xlsx
from league.sheets.limits import MAX_BYTES
from league.sheets.places import SheetFinish
from league.sheets.results import SheetMatch, read_results
from league.sheets.roster import RosterRow, read_roster
from league.typed.names import clean_name, name_key, near_misses

__all__ = [
    "MAX_BYTES",
    "RosterRow",
    "SheetFinish",
    "SheetMatch",
    "clean_name",
    "name_key",
    "near_misses",
    "read_results",
    "read_roster",
    "write_csv",
    "write_xlsx",
]
