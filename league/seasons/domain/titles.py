"""What rounds and tables are called."""

from uuid import UUID

from league.seasons.domain.formats import format_of
from league.seasons.domain.state import Fixture, Result, SeasonState


def round_title(state: SeasonState, number: int, table: int | None = None) -> str:
    """Such as `Round 3` or `Semi-finals`. One of its tables may be for `Third place`."""
    return format_of(state.settings).round_name(state, number, table)


def stage_title(state: SeasonState, match: UUID | str) -> str:
    """The round's title as it applies to one of its tables: `Third place`, and not `Final`."""
    fixture = state.find_fixture(UUID(str(match)))
    return round_title(state, fixture.round, fixture.number)


def match_title(state: SeasonState, result: Result) -> str:
    """Such as `Round 2` or `Final`. A match that is in no round, nor in any finals, has none."""
    if result.round is not None:
        # A bye has no table.
        return round_title(state, result.round) if result.is_bye else stage_title(state, result.id)
    finals = (each for each in state.imported_finals.values() if str(result.id) in each.matches)
    if (imported := next(finals, None)) is None:
        return ""
    if imported.stage != "final":
        return imported.stage.capitalize()
    last_table = len(imported.matches) == 1 and not imported.byes and imported.finished
    return "Final" if last_table else "Finals"


def round_in_words(state: SeasonState, number: int) -> str:
    """The round's name for a sentence. It always has the number, since commands need that."""
    name = round_title(state, number)
    return f"round {number}" if name == f"Round {number}" else f"round {number} ({name})"


def table_title(state: SeasonState, fixture: Fixture) -> str:
    """A match that is the only one of its name, such as a final, needs no table number."""
    number, table = fixture.round, fixture.number
    name = round_title(state, number, table)
    beside = (n for n in (table - 1, table + 1) if 1 <= n <= len(state.round(number).tables))
    alone = all(round_title(state, number, other) != name for other in beside)
    return name if alone and name != f"Round {number}" else f"{name}, table {table}"
