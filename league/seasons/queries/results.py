"""A season's results, with names, as people see them."""

import re
from collections.abc import Mapping, Sequence
from uuid import UUID

import msgspec
from msgspec import UNSET, UnsetType

from league.members.notes import notes_in
from league.members.players import names_in
from league.seasons.domain.earnings import points_earned, remarks_on
from league.seasons.domain.state import Result, SeasonState
from league.seasons.domain.titles import match_title
from league.seasons.domain.wording import PlaceRow, place_rows, side_by_side
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.queries.remembering import remembered
from league.seasons.queries.standings import shown, stamp_of
from league.typed.moments import iso

_AN_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class ResultRow(msgspec.Struct, frozen=True):
    """Send `revision` back, to act on the result only if it has not changed since.

    `title` is its round by name, such as `Final`. `remarks` explain its places and points.
    """

    id: str
    round: int | None
    label: str
    played_at: str | None
    status: str
    has_replay: bool
    places: Sequence[PlaceRow]
    revision: int
    title: str
    remarks: Sequence[str]
    warnings: Sequence[str] | UnsetType = UNSET

    @property
    def heading(self) -> str:
        """The round and the label. A label that is only an id, as in our own files, is left out."""
        label = "" if _AN_ID.fullmatch(self.label) or self.label == self.title else self.label
        if label and self.title == f"Round {self.round}":
            return label
        return " · ".join(filter(None, [self.title, label]))

    @property
    def order(self) -> str:
        return "  ".join(map(str, side_by_side(self.places)))

    @property
    def in_full(self) -> str:
        """The order with any scores."""
        return "  ".join(each.in_full for each in side_by_side(self.places))


def result_rows(state: SeasonState, results: Sequence[Result] | None = None) -> list[ResultRow]:
    """Every result in the order played, or just the given ones."""
    results = state.all_results() if results is None else results
    names, labels = names_in(state.league, named_in(results)), labels_of(state, results)
    return [result_row(state, each, names, labels.get(each.id, "")) for each in results]


def named_in(results: Sequence[Result]) -> set[str]:
    placings = (each for result in results for each in result.placings)
    return {who for each in placings for who in (each.player, each.substitute) if who}


def latest_results(season: Season, count: int) -> list[ResultRow]:
    """The last few results that count, newest first."""
    return result_rows(*_latest(season.id, stamp_of(season), count))


@remembered(32)
def _latest(season: UUID, stamp: UUID, count: int) -> tuple[SeasonState, list[Result]]:
    state = load(season)
    return state, state.counted()[: -count - 1 : -1]


def result_row(
    state: SeasonState, result: Result, names: Mapping[str, str], label: str = ""
) -> ResultRow:
    points = {who: shown(earned) for who, earned in points_earned(state, result).items()}
    return ResultRow(
        id=str(result.id),
        round=result.round,
        label="Bye" if result.is_bye else label,
        played_at=iso(result.played_at, state.settings.zone),
        status=result.status,
        has_replay=result.online,
        places=place_rows(result.placings, names.__getitem__, points),
        revision=result.revision,
        title=match_title(state, result),
        remarks=remarks_on(state, result, names.__getitem__),
    )


def labels_of(state: SeasonState, results: Sequence[Result]) -> dict[UUID, str]:
    """By match, the label that it had in the file that it was imported from."""
    wanted = {each.label: each.id for each in results if each.label}
    notes = notes_in(state.league, wanted)
    return {match: notes[label] for label, match in wanted.items() if label in notes}
