"""Takes in a file of results: all of it or none, and each match only once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from uuid import UUID

from msgspec.structs import replace

from league.errors import Refusal
from league.members.house import HOUSE_NAMES
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide import checks
from league.seasons.domain.decide.matching import Matcher
from league.seasons.domain.decide.repeats import Repeats
from league.seasons.domain.decide.seating import reseating
from league.seasons.domain.decision import Decision, Imported
from league.seasons.domain.evolve import fold
from league.seasons.domain.facts import Facts
from league.seasons.domain.lineups import Lineup, agrees, require_entrants, tidy
from league.seasons.domain.orders import contradiction
from league.seasons.domain.planning import plan
from league.seasons.domain.sides import checked_sides
from league.seasons.domain.state import Fixture, Result, SeasonState
from league.sheets import SheetMatch
from league.sheets.problems import Problems
from league.sheets.reading import in_rows
from league.sheets.results import key_of_label
from league.typed.moments import instant_of
from league.typed.names import hint, near_misses

_MOST_WARNINGS = 200
_ROW_WARNINGS = {
    "extra": "Matches that fit no open table count as extras",
    "typed": "Matches that the season has already are skipped",
    "again": "These players have a typed result of that day too. "
    "If both are the same match, void one of them",
    "overruled": "The file overrules a report that was disputed, or that had another order",
    "void": "Matches that are void here are skipped, and stay void",
    "scores": "Somebody is placed ahead of a better score. The places are used",
    "relabelled": "A label that was used on another day is taken for a new match. "
    "If both are the same match, void one of them",
    "bye": "Byes that the season's own rounds did not give are skipped",
    "early": "Matches are dated before the season began",
}


def import_results(
    state: SeasonState, command: c.ImportResults, facts: Facts, now: int
) -> Decision:
    checks.require_in_person(state)
    return _Import(state, command, facts.including(command.people), now).decide()


class _Import:
    def __init__(
        self, state: SeasonState, command: c.ImportResults, facts: Facts, now: int
    ) -> None:
        self.state, self.command, self.facts, self.now = state, command, facts, now
        self.before = state
        self.problems = Problems()
        self.events: list[e.SeasonEvent] = []
        self.notes: dict[str, str] = {}
        self.warnings = list(command.reading.warnings)
        self.rows: defaultdict[str, list[int]] = defaultdict(list)
        self.added: list[SheetMatch] = []
        self.new: list[tuple[int, Sequence[e.Placing], int | None]] = []
        self.entrants = set(state.entrants)
        self.erased = {who for who, person in facts.people.items() if person.erased}
        self.entered: Collection[str] = ()
        self.bonuses = [*state.adjustments, *state.taken_back]
        self.finals: dict[int, e.FinalsImported] = {}

    def decide(self) -> Decision:
        repeats = Repeats(self.state, self.facts, self._placings)
        matches, known = [repeats.identify(each) for each in self.command.matches], repeats.known
        if repeats.relabelled:
            self.rows["relabelled"] = repeats.relabelled
        newcomers = self._enter([match for match in matches if match.key not in known])
        matcher = Matcher(self.state, self.facts, (result.id for result in known.values()))
        for match in matches:
            try:
                self._take(match, known.get(match.key), matcher)
            except Refusal as refusal:
                self.problems.add(match.row, refusal)
        self.problems.refuse_if_any()
        for row, placings, dated in self.new:
            if any(each.status != "void" for each in matcher.typed_that_day(placings, dated)):
                self.rows["again"].append(row)
        finals = [
            each for n, each in self.finals.items() if each != self.state.imported_finals.get(n)
        ]
        events = [*self.events, *finals]
        if finals and any(self.state.round(n).stage == "final" for n in self.state.rounds_to_come):
            self.warnings.append("The file brings its own finals, so this season's are dropped.")
        if finals or any(isinstance(event, e.PlayerWithdrew) for event in events):
            events += plan(fold(self.before, events, self.now), self.facts)
        if (unsaid := len(self.warnings) - _MOST_WARNINGS) > 1:
            self.warnings[_MOST_WARNINGS:] = [f"There are {unsaid:,} more such warnings."]
        for kind, rows in self.rows.items():
            self.warnings.append(f"{_ROW_WARNINGS[kind]}: {in_rows(rows)}.")
        added = set(newcomers)
        imported = Imported(self.added, len(matches) - len(self.added), newcomers)
        return Decision(
            f"Added {imported}",
            events,
            self.warnings,
            notes=self.notes,
            people=[person for person in self.command.people if person.name in added],
            imported=imported,
        )

    def _enter(self, matches: Sequence[SheetMatch]) -> list[str]:
        """Enters the file's players who are not in the season.

        That needs `add_players`, except on a ladder for players whom the league already has.
        """
        state, facts, ids = self.state, self.facts, self.command.ids
        new = {person.id for person in self.command.people}
        known = tuple(facts.current_names())
        inside = {*state.entrants, *state.away.values(), *HOUSE_NAMES}
        rows: dict[str, int] = {}
        substitutes: dict[str, int] = {}
        played_in: defaultdict[str, set[int]] = defaultdict(set)
        for start, finish in ((each.row, finish) for each in matches for finish in each.finishes):
            played_in[facts.name(ids[finish.name])].add(start)
            if ids[finish.name] not in inside:
                rows.setdefault(ids[finish.name], finish.row)
            if finish.substitute and ids[finish.substitute] in new:
                substitutes.setdefault(ids[finish.substitute], finish.row)
        checks.require_room(state, len(substitutes | rows))
        for who, row in (substitutes | rows).items():
            name = facts.name(who)
            alike = near_misses(name, known) if who in new else []
            # Two names in the same match are two people, however alike, so give no hint.
            near = "" if all(played_in[name] & played_in[n] for n in alike) else hint(name, known)
            try:
                if not self.command.add_players and (who in new or state.settings.has_rounds):
                    message = f"{name} is not in the season.{near} To enter them, add players."
                    raise Refusal(message, "not-in-season", "add_players")
                checks.require_able(state.settings, [who], facts)
            except Refusal as refusal:
                self.problems.add(row, refusal)
            if near:
                self.warnings.append(f"Row {row}: {name} is added as a new player.{near}")
        self.entrants.update(rows)
        self.entered = rows
        if rows and not self.problems:
            entered = reseating("", state, [e.PlayersEntered(tuple(rows))], facts, self.now).events
            self.events, self.state = [*entered], fold(state, entered, self.now)
        return [facts.name(who) for who in substitutes | rows]

    def _take(self, match: SheetMatch, known: Result | None, matcher: Matcher) -> None:
        state, placings = self.state, self._placings(match)
        dated = instant_of(match.played, state.settings.zone) if match.played else None
        if known:
            self._note_final(match, known.id if known.round is None else None)
            # A match with no label is known by its contents, so the file cannot have changed it.
            # Compare it only if its order is now read differently from when it was imported.
            if match.label or not self._was_read_so(placings, known):
                self._compare(match, placings, dated, known)
            return None
        played_at = checks.require_past(
            state, self.now if dated is None else dated, self.facts, self.now
        )
        if match.kind in ("entered", "withdrew"):
            return self._entry(match, placings[0].player)
        if match.kind == "bonus":
            return self._bonus(match, placings[0], played_at)
        if match.kind == "bye":
            return self._byes(match, placings, played_at)
        found = matcher.take(match, placings, dated)
        if found and state.is_settled(found.id):
            self._note_final(match, found.id if found.round is None else None)
            if not self._compare(match, placings, None, state.result(found.id)):
                self.rows["typed"].append(match.row)
            return None
        if (waiting := state.results.get(found.id) if found else None) and (
            waiting.status == "disputed" or not agrees(state, placings, waiting)
        ):
            self.rows["overruled"].append(match.row)
        checks.require_able(state.settings, self.erased & {*state.people_in(placings)}, self.facts)
        if isinstance(found, Fixture):
            final = self._at_table(found, placings)
        else:
            require_entrants(self.entrants, placings, self.facts)
            final = checked_sides(state, tidy(placings, self.facts), self.facts)
        if found is None:
            self.new.append((match.row, placings, dated))
            if state.settings.has_rounds:
                self.rows["extra"].append(match.row)
        if contradiction(final, state.settings.lowest_wins):
            self.rows["scores"].append(match.row)
        if isinstance(found, Fixture) and checks.doubts_on_date(state, dated, self.facts):
            self.rows["early"].append(match.row)
        return self._record(match, found, played_at, final)

    def _was_read_so(self, placings: Sequence[e.Placing], result: Result) -> bool:
        order = [replace(each, score=None) for each in placings]
        return any(agrees(self.state, order, each) for each in (result, *result.corrected_from))

    def _placings(self, match: SheetMatch) -> list[e.Placing]:
        ids = self.command.ids
        return [
            e.Placing(
                ids[each.name],
                each.place or each.stand_in_place,
                each.status,
                None if each.score is None else str(each.score),
                ids[each.substitute] if each.substitute else None,
                each.side,
            )
            for each in match.finishes
        ]

    def _at_table(self, fixture: Fixture, placings: Sequence[e.Placing]) -> tuple[e.Placing, ...]:
        try:
            whole = Lineup.of(self.state, fixture).complete(placings, self.facts)
            return checked_sides(self.state, whole, self.facts, fixture)
        except Refusal as refusal:
            raise Refusal(f"{fixture}: {refusal}", refusal.code) from None

    def _record(
        self,
        match: SheetMatch,
        found: Fixture | Result | None,
        played_at: int,
        placings: tuple[e.Placing, ...],
    ) -> None:
        match_id = found.id if found else self.facts.new_id(f"match {match.key}")
        number, label = found.round if found else None, None
        if match.label:
            label = str(self.facts.new_id(f"label {match.key}"))
            self.notes[label] = match.label
        self.added.append(match)
        self.events.append(
            e.ResultRecorded(str(match_id), number, played_at, placings, None, match.key, label)
        )
        self._note_final(match, None if number else match_id)

    def _entry(self, match: SheetMatch, player: str) -> None:
        """Takes a row that says only that a player entered or withdrew.

        A withdrawal in this season's own export, whose label has the season's id, is ignored: the
        player may have come back since.
        """
        leaves = match.kind == "withdrew" and str(self.state.id) not in match.label
        if leaves := leaves and player not in self.state.withdrawn:
            self.events.append(e.PlayerWithdrew(player))
        if leaves or player in self.entered:
            self.added.append(match)

    def _byes(self, match: SheetMatch, placings: Sequence[e.Placing], played_at: int) -> None:
        """Records a bye for each partner, each under its own key, since a bye has one player."""
        for number, placing in enumerate(placings):
            key = key_of_label(f"{match.key} partner {number}") if number else match.key
            own = replace(match, key=key, finishes=match.finishes[number : number + 1])
            self._bye(own, replace(placing, side=None), played_at)

    def _bye(self, match: SheetMatch, placing: e.Placing, played_at: int) -> None:
        state, number = self.state, match.round or 0
        if state.is_open(number) and placing.player in state.round(number).byes:
            return
        if not match.counts_as and state.opened:
            opened = state.rounds[: len(state.opened)]
            if not any(placing.player in each.byes for each in opened):
                self.rows["bye"].append(match.row)
            return
        if match.counts_as in ("", "league"):
            self._record(match, None, played_at, (placing,))
            return
        before = state.imported_finals.get(number)
        if before is None or placing.player not in map(state.known_as, before.byes):
            self.added.append(match)
        final = self._final(match)
        self.finals[number] = replace(final, byes=_with(final.byes, placing.player))

    def _bonus(self, match: SheetMatch, placing: e.Placing, counts_from: int) -> None:
        """Adds a bonus, unless the season has it: same player, points and day, if dated."""
        state, points = self.state, placing.score or "0"
        for each in self.bonuses:
            days = {checks.day_of(state, at) for at in (each.counts_from, counts_from)}
            same = (state.known_as(each.player), each.points) == (placing.player, points)
            if same and (len(days) == 1 or not match.played):
                self.bonuses.remove(each)
                return
        reason = str(self.facts.new_id(f"reason {match.key}"))
        self.notes[reason] = "Imported from a file"
        self.added.append(match)
        self.events.append(e.PointsAdjusted(placing.player, points, counts_from, reason))

    def _note_final(self, match: SheetMatch, extra: UUID | None) -> None:
        """Marks an extra match as one from another season's finals, so that it earns no points."""
        if extra and match.counts_as not in ("", "league"):
            final = self._final(match)
            self.finals[final.round] = replace(final, matches=_with(final.matches, str(extra)))

    def _final(self, match: SheetMatch) -> e.FinalsImported:
        number, stage = match.round or 0, match.counts_as
        assert stage not in ("", "league")
        final = self.finals.get(number) or self.state.imported_finals.get(number)
        final = final or e.FinalsImported(number, "final", (), (), finished=False)
        return final if stage == "unfinished" else replace(final, stage=stage, finished=True)

    def _compare(
        self, match: SheetMatch, placings: Sequence[e.Placing], dated: int | None, result: Result
    ) -> bool:
        """Warns if a skipped match is void here or differs from its result.

        Returns whether it did.
        """
        state = self.state
        days = {checks.day_of(state, at) for at in (result.played_at, dated) if at is not None}
        if result.status == "void":
            self.rows["void"].append(match.row)
        elif len(days) > 1 or not agrees(state, placings, result):
            self.warnings.append(
                f"Row {match.row}: {match.label or 'the match'} differs from the recorded result, "
                f"which stays. Correct match {result.id} to change it."
            )
        else:
            return False
        return True


def _with(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    return items if item in items else (*items, item)
