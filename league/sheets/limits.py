"""How much a file may hold."""

from league.errors import Refusal

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_SHEETS = 100
MAX_ROWS = 100_000
MAX_COLUMNS = 256
MAX_CELLS = 2_000_000
MAX_OTHER_ELEMENTS = 600_000
"""XML elements other than a workbook's values: styles, merged ranges, shared texts and so on."""
MAX_CHARACTERS = 10_000_000
"""Characters in a workbook's values, counting a shared text once. A CSV can hold about as many."""
MAX_CELL_LENGTH = 1_000
MAX_PLAYERS = 10_000
MIN_FIELD, MAX_FIELD = 2, 30


def check_extent(rows: int, cells: int) -> None:
    """Refuse as soon as the part of a file read so far has too many rows or cells."""
    if rows > MAX_ROWS:
        raise Refusal(f"The file has more than {MAX_ROWS:,} rows. Split it into smaller files.")
    if cells > MAX_CELLS:
        raise Refusal(
            f"The file spans more than {MAX_CELLS:,} cells. Delete the unused rows and columns."
        )
