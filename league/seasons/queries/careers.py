"""One person across a league's seasons."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

import msgspec
from msgspec.structs import replace

from league.members.models import Player
from league.members.players import names_in
from league.scoring import HeadToHead, head_to_head
from league.scoring.ledger import Ledger
from league.seasons.domain.awards import division_titles
from league.seasons.domain.divisions import Going, going
from league.seasons.domain.events import Placing
from league.seasons.domain.formats.cups.exits import STILL_IN
from league.seasons.domain.matches import for_points, for_rating
from league.seasons.domain.sides import ABSENT
from league.seasons.domain.standing import reached
from league.seasons.domain.state import Result, SeasonState
from league.seasons.domain.titles import table_title
from league.seasons.loading import load
from league.seasons.models import Entry, Season
from league.seasons.queries.agenda import next_fixtures
from league.seasons.queries.awards import AwardRow, award_rows, awards_at
from league.seasons.queries.ratings import activities_of, best_rating, rating_history
from league.seasons.queries.records import Rival
from league.seasons.queries.remembering import remembered
from league.seasons.queries.results import ResultRow, result_row
from league.seasons.queries.standings import ranked_at, shown
from league.typed.moments import iso

RECENT, RIVALS = 6, 5


class CareerSeason(msgspec.Struct, frozen=True):
    """`rank` is among `of` players or sides, in their `division` if there are any.

    It is null before their first match, and while they are still in a cup.
    """

    season: str
    name: str
    status: str
    rank: int | None
    of: int
    division: int | None
    points: float
    reached: str | None
    champion: bool
    won_division: bool
    """Whether they won a division below the champion's, in a closed season."""
    going: Going | None
    withdrawn: bool
    awards: Sequence[AwardRow]

    @property
    def title(self) -> str:
        if self.won_division:
            return f"Division {self.division} winner"
        return "Champion" if self.champion else ""

    @property
    def honours(self) -> str:
        return ", ".join(filter(None, [self.title, *(award.title for award in self.awards)]))


class CareerRating(msgspec.Struct, frozen=True):
    game: str
    activity: str
    title: str
    rating: int
    best: int
    played: int


class CareerMatch(msgspec.Struct, frozen=True):
    season: str
    name: str
    result: ResultRow


class CareerFixture(msgspec.Struct, frozen=True):
    """`starts_at` is the booked sitting if there is one, and otherwise the start of the round."""

    id: str
    season: str
    name: str
    title: str
    players: Sequence[str]
    starts_at: str | None
    deadline: str | None
    open: bool


class Career(msgspec.Struct, frozen=True):
    """`played` and `wins` count every match that the person sat in, finals included.

    `titles` includes divisions won. Seasons and matches are newest first. Rivals are the opponents
    met most often, closest first.
    """

    player: str
    player_id: str
    played: int
    wins: int
    titles: int
    seasons: Sequence[CareerSeason]
    ratings: Sequence[CareerRating]
    rivals: Sequence[Rival]
    recent: Sequence[CareerMatch]
    next_fixture: CareerFixture | None


class OwnSeason(NamedTuple):
    season: Season
    player_id: str
    place: CareerSeason


class _Chapter(NamedTuple):
    """One person's part in one season."""

    played: int
    wins: int
    met: Mapping[str, HeadToHead]
    latest: Sequence[Result]


def career_of(player: Player) -> Career:
    who, names = str(player.id), names_in(player.league_id)
    seasons = _seasons_of(player)
    chapters = {each: _chapter(each.id, each.summary.stamp, who) for each in seasons}
    # Leave out drafts, except those in which the player has imported results.
    chapters = {s: c for s, c in chapters.items() if c.latest or s.summary.status != "draft"}
    entered = (each for each in chapters if who in _places(each.id, each.summary.stamp))
    lines = [_with_awards(season, who, names) for season in entered]
    matches = [(result, season) for season, each in chapters.items() for result in each.latest]
    matches.sort(key=lambda pair: (pair[0].played_at, pair[0].version), reverse=True)
    return Career(
        player=player.name,
        player_id=who,
        played=sum(each.played for each in chapters.values()),
        wins=sum(each.wins for each in chapters.values()),
        titles=sum(bool(line.title) for line in lines),
        seasons=lines,
        ratings=sorted(_ratings(player), key=lambda each: -each.played),
        rivals=_rivals(list(chapters.values()), names),
        recent=[
            CareerMatch(season.slug, season.name, result_row(load(season.id), result, names))
            for result, season in matches[:RECENT]
        ],
        next_fixture=_next_fixture(who),
    )


def own_seasons(players: Collection[str], most: int) -> list[OwnSeason]:
    """The players' seasons that are under way or to come, and then the last two that closed."""
    entries = Entry.objects.filter(player__in=[UUID(who) for who in players]).select_related(
        "season__summary", "season__league"
    )
    newest = entries.order_by("-season__summary__created_at", "season__slug")
    live = newest.exclude(season__summary__status__in=("draft", "closed"))[:most]
    closed = newest.filter(season__summary__status="closed")[:2]
    return [
        OwnSeason(entry.season, str(entry.player_id), _place(entry.season, str(entry.player_id)))
        for entry in (*live, *closed)
    ]


def _seasons_of(player: Player) -> list[Season]:
    """The seasons that the player took part in. A substitute has no entry, so results are read."""
    seasons = Season.objects.filter(league_id=player.league_id).select_related("summary")
    return [each for each in seasons if str(player.id) in _people(each.id, each.summary.stamp)]


@remembered(256)
def _people(season: UUID, stamp: UUID) -> frozenset[str]:
    state = load(season)
    placings = (each for result in state.results.values() for each in result.placings)
    substitutes = {each.substitute for each in placings if each.substitute}
    return frozenset([*state.entrants, *map(state.known_as, substitutes)])


@remembered(1024)
def _chapter(season: UUID, stamp: UUID, who: str) -> _Chapter:
    state = load(season)
    own = [r for r in state.counted() if not r.is_bye and who in state.people_in(r.placings)]
    sat = [result for result in own if any(_sat(state, each, who) for each in result.placings)]
    contested = filter(None, (for_rating(state, result) for result in sat))
    return _Chapter(
        played=len(sat),
        wins=sum(_won(state, result, who) for result in sat),
        met=head_to_head(who, contested),
        latest=own[-RECENT:],
    )


def _sat(state: SeasonState, placing: Placing, who: str) -> bool:
    return (
        placing.status not in ABSENT and state.known_as(placing.substitute or placing.player) == who
    )


def _won(state: SeasonState, result: Result, who: str) -> bool:
    seat = next(state.known_as(each.player) for each in result.placings if _sat(state, each, who))
    ledger = Ledger([for_points(state, result)], state.settings.scheme)
    return ledger.accounts[seat].lines[0].won


def _with_awards(season: Season, who: str, names: Mapping[str, str]) -> CareerSeason:
    won = [each for each in awards_at(season.id, season.summary.stamp) if who in each.players]
    return replace(_place(season, who), awards=award_rows(won, names))


def _place(season: Season, who: str) -> CareerSeason:
    found = _places(season.id, season.summary.stamp)[who]
    return replace(found, season=season.slug, name=season.name)


@remembered(128)
def _places(season: UUID, stamp: UUID) -> dict[str, CareerSeason]:
    """Each entrant's place. It is far smaller than the standings, so more seasons are cached."""
    state, table = ranked_at(season, stamp)
    stages, moves = reached(state), going(state, table) if state.closed else {}
    sizes = Counter(map(state.division, state.leads(state.entrants)))
    lower_winners = {who for award in division_titles(state, table) for who in award.players}
    return {
        row.player: CareerSeason(
            season="",
            name="",
            status=state.status,
            rank=row.rank if row.lines and stages.get(row.player) != STILL_IN else None,
            of=sizes[state.division(row.player)],
            division=state.divisions.get(row.player),
            points=shown(row.points),
            reached=stages.get(row.player),
            champion=row.player in (state.champions or ()),
            won_division=row.player in lower_winners,
            going=moves.get(row.player),
            withdrawn=row.player in state.withdrawn,
            awards=(),
        )
        for row in table
    }


def _ratings(player: Player) -> Iterator[CareerRating]:
    for activity in activities_of(player.league):
        history = rating_history(player.league_id, activity)
        if points := history.get(str(player.id)):
            best = best_rating(history, str(player.id))
            yield CareerRating(*activity, activity.title, points[-1].rating, best, len(points))


def _rivals(chapters: Sequence[_Chapter], names: Mapping[str, str]) -> list[Rival]:
    """The opponents met most often. One who was met only once is left out."""
    records: defaultdict[str, list[HeadToHead]] = defaultdict(list)
    for chapter in chapters:
        for opponent, met in chapter.met.items():
            records[opponent].append(met)
    rivals = [
        Rival(
            opponent=names[opponent],
            ahead=sum(each.ahead for each in met),
            level=sum(each.level for each in met),
            behind=sum(each.behind for each in met),
            opponent_id=opponent,
        )
        for opponent, met in records.items()
    ]
    rivals.sort(key=lambda each: (-each.meetings, abs(each.ahead - each.behind), each.opponent))
    return [each for each in rivals[:RIVALS] if each.meetings > 1]


def _next_fixture(who: str) -> CareerFixture | None:
    fixture = next(iter(next_fixtures([who])), None)
    if fixture is None:
        return None
    state, table = fixture.state, fixture.table
    return CareerFixture(
        id=table.id,
        season=fixture.season.slug,
        name=fixture.season.name,
        title=table_title(state, state.fixture(fixture.round, table.number)),
        players=table.lineup,
        starts_at=iso(fixture.sitting_at or fixture.starts_at, state.settings.zone),
        deadline=table.deadline,
        open=table.status == "playing" and not fixture.sitting_at,
    )
