"""Working out each match's finishing order from all that its rows say."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from league.scoring import competition_places
from league.sheets.grouping import Entry, Kind, Seat
from league.sheets.limits import MAX_FIELD, MIN_FIELD
from league.sheets.outcomes import Remark, is_bye, without_walkover
from league.sheets.partners import partners_in
from league.sheets.places import SheetFinish, settle_places
from league.sheets.problems import Problems
from league.sheets.reading import in_rows
from league.sheets.winners import DREW, LOST, WON
from league.typed.names import name_key
from league.words import quoted

_NOTES = {
    "unplayed": "Matches that have no result, or were not played, are skipped",
    "bye": "A bye is not counted as a player, and is not rated",
    "walkover": "The loser of a walkover forfeits, and the match is not rated",
    "doubtful": "A note that may change the result was ignored, so the match counts as written",
    "lowest": "The winner that the file names has the lowest score, so lower scores place higher",
    "highest": "The winner that the file names has the highest score, so higher ones place higher",
    "neither": "The winner that the file names has neither the highest score nor the lowest",
    "overruled": "The file names a winner who is not placed first. The places are used",
}


class Rules(NamedTuple):
    """The season's settings that are needed to read a file."""

    lowest_wins: bool = False
    side_size: int = 1


class Settled(NamedTuple):
    kind: Kind
    finishes: tuple[SheetFinish, ...] = ()


class Referee:
    """Settles the matches of one file, and keeps notes of what it assumed."""

    def __init__(self, matches: Sequence[list[Entry]], rules: Rules, problems: Problems) -> None:
        self._rules, self._problems = rules, problems
        self._noted: defaultdict[str, list[int]] = defaultdict(list)
        for entries in matches:
            _seat_partners(entries)
            self._name_winners(entries)
        # Whether the lowest score wins, for a match with no winner marked. If the marked winners
        # all agree on that, follow them. Otherwise follow the season.
        shown = {_lowest_won(_seats(entries)) for entries in matches} - {None}
        self._lowest_wins = bool(shown.pop()) if len(shown) == 1 else rules.lowest_wins

    def notes(self) -> Iterator[str]:
        for kind, rows in self._noted.items():
            yield f"{_NOTES[kind]}: {in_rows(rows)}."

    def settle(self, entries: list[Entry]) -> Settled | None:
        """The match's kind and finishes. None if it was not played, or has no players."""
        first, seats = entries[0], _seats(entries)
        remarks = {entry.remark for entry in entries}
        has_result = any(s.rank or s.finish.place or s.finish.score is not None for s in seats)
        if remarks == {"unplayed"} or (remarks == {"postponed"} and not has_result):
            self._noted["unplayed"].append(first.row)
            return None
        if any(entry.kind != "match" for entry in entries):
            if len(entries) > 1:
                self._problems.add(
                    first.row, "A bye, bonus, entry or withdrawal needs a label of its own."
                )
            return Settled(first.kind, tuple(seat.finish for seat in self._with_partners(seats)))
        for seat in seats:
            if (name := without_walkover(seat.finish.name)) != seat.finish.name:
                seat.finish, remarks = replace(seat.finish, name=name), remarks | {"walkover"}
        present = [seat for seat in seats if not is_bye(seat.finish.name)]
        had_bye, seats = len(present) < len(seats), self._with_partners(present)
        if had_bye or ("bye" in remarks and len(seats) <= self._rules.side_size):
            self._noted["bye"].append(first.row)
            if len(seats) <= self._rules.side_size:
                byes = (replace(seat.finish, place=1, status="", score=None) for seat in seats)
                return Settled("bye", tuple(byes)) if seats else None
            remarks.discard("bye")
            places = competition_places([seat.finish.place for seat in seats])
            for seat, place in zip(seats, places, strict=True):
                seat.finish = replace(seat.finish, place=place)
        # A row that could not be read would make the places round it look wrong too.
        if not self._is_a_match(entries, seats) or not all(entry.sound for entry in entries):
            return Settled("match")
        return Settled("match", self._finishes(entries, seats, remarks - {""}))

    def _finishes(
        self, entries: list[Entry], seats: list[Seat], remarks: set[Remark]
    ) -> tuple[SheetFinish, ...]:
        row, two_sides = entries[0].row, len(seats) == MIN_FIELD * self._rules.side_size
        places = self._places(seats, row)
        if two_sides and all(entry.remark == "draw" for entry in entries):
            places, remarks = [None if seat.finish.status else 1 for seat in seats], set()
        if remarks == {"walkover"} and not any(places) and not any(s.finish.status for s in seats):
            self._problems.add(row, "The walkover does not say who won. Name the winner.")
            return ()
        placed = [replace(s.finish, place=place) for s, place in zip(seats, places, strict=True)]
        finishes = settle_places(placed, self._problems)
        decided = any(each.place != 1 for each in finishes)
        if remarks == {"walkover"} and two_sides and decided:
            self._noted["walkover"].append(row)
            return tuple(
                each if each.status or each.place == 1 else _forfeited(each) for each in finishes
            )
        if remarks - {"draw"} and not any(each.status for each in finishes):
            self._noted["doubtful"].append(row)
        return finishes

    def _name_winners(self, entries: list[Entry]) -> None:
        """Gives every seat a rank, if anything is said of who won."""
        seats = _seats(entries)
        if named := {name_key(entry.winner) for entry in entries if entry.winner}:
            for seat in seats:
                won = named & {name_key(seat.finish.name), name_key(seat.side)}
                seat.rank = WON if won else LOST
            if all(seat.rank == LOST and not seat.finish.place for seat in seats):
                entry = next(entry for entry in entries if entry.winner)
                cause = f"The winner {quoted(entry.winner)} is not in the match."
                self._problems.add(entry.row, cause)
        elif ranks := {seat.rank for seat in seats} - {0}:
            for seat in seats:
                seat.rank = seat.rank or (DREW if ranks == {LOST} else LOST)

    def _with_partners(self, seats: list[Seat]) -> list[Seat]:
        """A seat for each player, with a number for each side that the file shows."""
        numbers: dict[str | int, int] = {}
        spread = []
        for index, seat in enumerate(seats):
            finish = seat.finish
            names = partners_in(finish.name) if self._rules.side_size > 1 else (finish.name,)
            if len(names) == 1 and not seat.side:
                spread.append(seat)
                continue
            side = index if len(names) > 1 else name_key(seat.side)
            finish = replace(finish, side=numbers.setdefault(side, len(numbers) + 1))
            if not (finish.place or finish.status or finish.score is not None):
                # With merged cells, a side's result stands in its first row only.
                partner = next((s.finish for s in spread if s.finish.side == finish.side), finish)
                finish = replace(partner, name=finish.name, row=finish.row, substitute="")
            spread += (replace(seat, finish=replace(finish, name=name)) for name in names)
        return spread

    def _is_a_match(self, entries: list[Entry], seats: list[Seat]) -> bool:
        first = entries[0]
        match = f"match {quoted(first.label)}" if first.label else "match"
        if not MIN_FIELD <= len(seats) <= MAX_FIELD:
            count = "1 player" if len(seats) == 1 else f"{len(seats)} players"
            if len(seats) > MAX_FIELD or all(entry.sound for entry in entries):
                cause = f"The {match} has {count}; it needs {MIN_FIELD} to {MAX_FIELD}."
                self._problems.add(first.row, cause)
            return False
        seen: dict[str, SheetFinish] = {}
        for each in (seat.finish for seat in seats if seat.finish.name):
            if (other := seen.setdefault(name_key(each.name), each)) is not each:
                also = f" (also row {other.row})" if other.row != each.row else ""
                self._problems.add(each.row, f"{quoted(each.name)} is in the {match} twice{also}.")
        return True

    def _places(self, seats: list[Seat], row: int) -> Sequence[int | None]:
        """Each seat's place: as written, or else by the named winner and then by the scores."""
        if any(seat.finish.place for seat in seats):
            if any(seat.rank == WON and seat.finish.place != 1 for seat in seats):
                self._noted["overruled"].append(row)
            return _with_losers_last(seats)
        playing = [seat for seat in seats if not seat.finish.status]
        if len(playing) == self._rules.side_size < len(seats):
            return [None if seat.finish.status else 1 for seat in seats]
        ranks = {seat.rank for seat in playing}
        lowest = _lowest_won(seats)
        if lowest is None:
            lowest = self._lowest_wins
            if len(ranks) > 1 and len({seat.finish.score for seat in playing} - {None}) > 1:
                self._noted["neither"].append(row)
        if lowest != self._rules.lowest_wins:
            self._noted["lowest" if lowest else "highest"].append(row)
        # Those who are said to have won, or drawn, are level whatever they scored.
        level = min(ranks - {0, LOST}, default=None)
        unscored = all(seat.finish.score is None for seat in playing if seat.rank != level)
        merits: list[tuple[int, Fraction] | None] = []
        for seat in seats:
            score = seat.finish.score
            if seat.finish.status:
                merits.append(None)
            elif level and (seat.rank == level or unscored):
                merits.append((seat.rank, Fraction()))
            else:
                merits.append(None if score is None else (seat.rank, score if lowest else -score))
        order = sorted(merit for merit in merits if merit)
        return competition_places([order.index(merit) if merit else None for merit in merits])


def _seats(entries: list[Entry]) -> list[Seat]:
    return [seat for entry in entries for seat in entry.seats]


def _seat_partners(entries: list[Entry]) -> None:
    """Adds a seat for each partner named beside a player, unless the partner has a row too."""
    for entry in (each for each in entries if each.partner):
        seat, partner = entry.seats[0], name_key(entry.partner)
        seat.side = " + ".join(sorted([name_key(seat.finish.name), partner]))
        if all(name_key(other.seats[0].finish.name) != partner for other in entries):
            finish = replace(seat.finish, name=entry.partner, substitute="")
            entry.seats.append(replace(seat, finish=finish))


def _forfeited(finish: SheetFinish) -> SheetFinish:
    return replace(finish, place=None, status="forfeit")


def _lowest_won(seats: list[Seat]) -> bool | None:
    """True if the named winner has the lowest score, False if the highest, and otherwise None."""
    scored = [(s.rank, s.finish.score) for s in seats if s.rank and s.finish.score is not None]
    best = min((rank for rank, _ in scored), default=0)
    winners = [score for rank, score in scored if rank == best]
    others = [score for rank, score in scored if rank != best]
    if not others or len({*winners, *others}) == 1:
        return None
    if max(winners) >= max(others):
        return False
    return True if min(winners) <= min(others) else None


def _with_losers_last(seats: list[Seat]) -> list[int | None]:
    """Each seat's place. The "Loser" comes last, unless place 2 is free, as between 1st and 3rd."""
    others = [seat.finish.place for seat in seats if seat.finish.place and not seat.last]
    second_is_free = others.count(1) == 1 and 2 not in others and len(others) > 1
    last = 2 if second_is_free else max(others, default=1) + 1
    return [last if seat.last else seat.finish.place for seat in seats]
