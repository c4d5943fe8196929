"""One player's record in a season: where each point came from, and how each rival fared."""

from collections.abc import Sequence
from fractions import Fraction

import msgspec
from msgspec.structs import replace

from league.errors import NotFound
from league.members.models import Player
from league.members.players import names_in
from league.scoring import Line, head_to_head
from league.scoring.ledger import Ledger
from league.seasons.domain.events import Stage
from league.seasons.domain.formats import format_of
from league.seasons.domain.matches import for_points, for_standings
from league.seasons.domain.standing import reached
from league.seasons.domain.titles import match_title
from league.seasons.models import Season
from league.seasons.queries.ratings import rating_history
from league.seasons.queries.reasons import reasons_in
from league.seasons.queries.standings import place_mark, ranked, shown
from league.typed.moments import iso


class PointsLine(msgspec.Struct, frozen=True):
    """One source of points: a match, a bye, or a bonus or penalty.

    A bye has a round but no `match`. A bonus or penalty has neither. `title` is the round's name,
    such as `Final`. A final or a play-off earns no points.
    """

    match: str | None
    round: int | None
    played_at: str | None
    place: str
    of: int | None
    points: float
    counted: bool
    rating: int | None
    note: str
    title: str = ""
    stage: Stage = "league"


class Rival(msgspec.Struct, frozen=True):
    opponent: str
    ahead: int
    level: int
    behind: int
    opponent_id: str

    @property
    def meetings(self) -> int:
        return self.ahead + self.level + self.behind


class PlayerRecord(msgspec.Struct, frozen=True):
    player: str
    rank: int
    points: float
    streak: int
    lines: Sequence[PointsLine]
    head_to_head: Sequence[Rival]
    reached: str | None = None
    """In a cup, how far the player got."""


def player_record(season: Season, player: Player) -> PlayerRecord:
    (state, table), who = ranked(season), str(player.id)
    standing = next((row for row in table if row.player == who), None)
    if standing is None:
        raise NotFound(f"{player.name} is not in {season}.")
    names, notes, zone = names_in(season.league_id), reasons_in(state), state.settings.zone
    scoring = format_of(state.settings).with_byes(state, state.counted())
    matches = {str(result.id): result for result in scoring}
    history = rating_history(season.league_id, state.settings.played).get(who, ())
    ratings = {point.match: point.rating for point in history}
    finals = [each for each in scoring if state.stage_of(each) != "league"]
    ledger = Ledger(for_standings(state, finals), state.settings.scheme)
    placed = [
        replace(line, points=Fraction(0)) for line in ledger.accounts[state.side(who)[0]].lines
    ]
    lines = [
        PointsLine(
            match=line.match if played.id in state.results else None,
            round=played.round,
            played_at=iso(played.played_at, zone),
            place=place_mark(line),
            of=line.field,
            points=shown(line.points),
            counted=line.counted,
            rating=ratings.get(line.match),
            note=_note(line, played.is_bye),
            title=match_title(state, played),
            stage=state.stage_of(played),
        )
        for line in (*standing.lines, *placed)
        if (played := matches.get(line.match))
    ]
    lines += [
        PointsLine(
            None,
            None,
            iso(each.counts_from, zone),
            "",
            None,
            shown(Fraction(each.points)),
            True,
            None,
            notes.get(state.reasons[each.version].note, ""),
        )
        for each in state.adjustments
        if state.known_as(each.player) in state.side(who)
    ]
    met = head_to_head(who, [for_points(state, played) for played in matches.values()])
    rivals = [
        Rival(names[row.player], each.ahead, each.level, each.behind, row.player)
        for row in table
        if (each := met.get(row.player))
    ]
    points, how_far = shown(standing.points), reached(state).get(who)
    return PlayerRecord(player.name, standing.rank, points, standing.streak, lines, rivals, how_far)


def _note(line: Line, bye: bool) -> str:
    if line.forfeit:
        return "forfeit"
    return "dropped" if not line.counted else "bye" if bye else ""
