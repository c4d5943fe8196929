"""A file of results for a cup. It may hold several rounds, each of which opens the next."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from league.errors import Refusal
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide import cups
from league.seasons.domain.decide.importing import import_results
from league.seasons.domain.decision import Decision
from league.seasons.domain.evolve import fold
from league.seasons.domain.facts import Facts
from league.seasons.domain.state import SeasonState
from league.sheets import SheetMatch
from league.sheets.problems import Problems


def import_rounds(state: SeasonState, command: c.ImportResults, facts: Facts, now: int) -> Decision:
    """Imports the file round by round.

    Each step takes the matches that have an open table, which may open the next round. Once no new
    round opens, a last step takes the whole file.
    """
    if not state.opened:
        message = "The cup has not started, so no table can have a result. Start it first."
        raise Refusal(message, "round-not-open")
    steps: list[Decision] = []
    opened, is_last = 0, False
    while not is_last:
        is_last, opened = len(state.opened) == opened, len(state.opened)
        matches = command.matches if is_last else _with_a_table(state, command)
        step = import_results(state, replace(command, matches=matches), facts, now)
        facts, after = facts.including(step.people), fold(state, step.events, now)
        _require_winners(after, step, matches, facts)
        steps.append(cups.followed(step, after, facts, now))
        state = fold(state, steps[-1].events, now)
    return replace(_joined(steps, len(command.matches)), sequel=_sequel(steps, state))


def _with_a_table(state: SeasonState, command: c.ImportResults) -> list[SheetMatch]:
    """The matches of the file that have an open table.

    If two sides meet twice, the file's first match between them is for their first table.
    """
    tables: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    for table in state.open_fixtures():
        for who in (*table.players, *state.expected_at(table)):
            tables[who].add((table.round, table.number))
    taken, found = Counter[frozenset[tuple[int, int]]](), []
    for match in command.matches:
        shared = set.intersection(*(tables[command.ids[each.name]] for each in match.finishes))
        fitting = frozenset(table for table in shared if match.round in (None, table[0]))
        if match.kind == "match" and taken[fitting] < len(fitting):
            taken[fitting] += 1
            found.append(match)
    return found


def _require_winners(
    state: SeasonState, step: Decision, matches: Sequence[SheetMatch], facts: Facts
) -> None:
    rows, problems = {match.key: match.row for match in matches}, Problems()
    for event in step.events:
        if isinstance(event, e.ResultRecorded) and event.import_key:
            try:
                cups.require_a_winner(state, event, facts)
            except Refusal as refusal:
                problems.add(rows[event.import_key], refusal)
    problems.refuse_if_any()


def _joined(steps: Sequence[Decision], count: int) -> Decision:
    """The steps as one decision. Only the last step read the whole file, so it is the basis."""
    imports = [step.imported for step in steps if step.imported]
    added = [match for each in imports for match in each.added]
    imported = imports[-1]._replace(
        added=added,
        already_there=count - len(added),
        new_players=[name for each in imports for name in each.new_players],
    )
    return replace(
        steps[-1],
        text=f"Added {imported}",
        events=[event for step in steps for event in step.events],
        warnings=list(dict.fromkeys(text for step in steps for text in step.warnings)),
        notes={note: text for step in steps for note, text in step.notes.items()},
        people=[person for step in steps for person in step.people],
        imported=imported,
    )


def _sequel(steps: Sequence[Decision], state: SeasonState) -> Sequence[str]:
    """What to announce after the import. Rounds that the file opened and finished are left out."""
    telling = [step for step in steps if (step.events if state.all_settled else step.sequel)]
    return telling[-1].sequel if telling else ()
