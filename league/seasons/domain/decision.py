"""What comes of a command: the events to append, and what to tell whoever gave it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

import msgspec

from league.errors import Question
from league.scoring import competition_places
from league.seasons.domain.events import SeasonEvent
from league.seasons.domain.facts import Person
from league.sheets import SheetFinish, SheetMatch
from league.typed.numbers import typed_number
from league.words import counted


class Imported(NamedTuple):
    added: Sequence[SheetMatch]
    already_there: int
    new_players: Sequence[str]

    def __str__(self) -> str:
        return (
            f"{counted(len(self.added), 'match', 'matches')} and "
            f"{counted(len(self.new_players), 'player')}; {self.already_there:,} already there."
        )

    def preview(self) -> Iterator[tuple[int, str, str, str]]:
        """Each added match as it was understood: its row, label, date and finishing order."""
        for match in self.added:
            sides: dict[object, list[SheetFinish]] = {}
            for each in sorted(match.finishes, key=lambda each: (each.status, each.place)):
                sides.setdefault(each.side or each.name, []).append(each)
            places = competition_places([side[0].place for side in sides.values()])
            order = (
                _in_words(side, match.kind if match.kind != "match" else side[0].status or place)
                for side, place in zip(sides.values(), places, strict=True)
            )
            yield match.row, match.label, str(match.played or ""), "  ".join(order)


def _in_words(side: Sequence[SheetFinish], mark: object) -> str:
    score = "" if side[0].score is None else f" ({typed_number(str(side[0].score))})"
    return f"{mark}. {' + '.join(each.name for each in side)}{score}"


class Decision(msgspec.Struct, frozen=True):
    text: str
    events: Sequence[SeasonEvent] = ()
    warnings: Sequence[str] = ()
    doubts: Sequence[Question] = ()
    """Likely mistakes. A form asks about them before saving; a script gets them as warnings."""
    notes: Mapping[str, str] = {}
    """By id, the reasons and labels that the events point to. The log never holds free text."""
    people: Sequence[Person] = ()
    """The players to save: new ones, and those whose details a roster has filled in."""
    match: UUID | None = None
    imported: Imported | None = None
    reseats: bool = False
    """Whether the plan was made afresh, and so is worth describing."""
    sequel: Sequence[str] = ()
    """Sentences on what followed automatically, such as a cup's next round opening."""
