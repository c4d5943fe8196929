"""A closed season's awards, from its results, its standings and the moves at its tables."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

import msgspec

from games.feats import Feat
from league.log import store
from league.log.envelope import Actor
from league.members.players import names_in
from league.seasons.domain.awards import Award, awards_for_results, division_titles, for_the_most
from league.seasons.domain.settings import RESULTS_ONLY
from league.seasons.domain.state import SeasonState
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.queries.progress import halfway
from league.seasons.queries.remembering import remembered
from league.seasons.queries.standings import ranked, ranked_at, stamp_of
from league.tables.queries import loading
from league.words import listed


class AwardRow(msgspec.Struct, frozen=True):
    """`detail` says what earned it, such as `Won 4 matches in a row`."""

    title: str
    players: Sequence[str]
    detail: str
    player_ids: Sequence[str]

    def __str__(self) -> str:
        return f"{self.title}: {listed(self.players)}. {self.detail}."

    @property
    def winners(self) -> list[tuple[str, str]]:
        return list(zip(self.players, self.player_ids, strict=True))


def season_awards(season: Season) -> list[AwardRow]:
    """The season's awards. There are none until it closes, and later corrections change them."""
    found = awards_at(season.id, stamp_of(season))
    winners = [who for award in found for who in award.players]
    return award_rows(found, names_in(season.league_id, winners)) if found else []


def plaques(season: Season) -> list[AwardRow]:
    """The titles of a closed season's lower divisions, followed by its awards."""
    titles = division_titles(*ranked(season))
    return [
        *(award_rows(titles, names_in(season.league_id)) if titles else ()),
        *season_awards(season),
    ]


def award_rows(awards: Sequence[Award], names: Mapping[str, str]) -> list[AwardRow]:
    return [
        AwardRow(each.title, [names[who] for who in each.players], each.detail, each.players)
        for each in awards
    ]


@remembered(256)
def awards_at(season: UUID, stamp: UUID) -> tuple[Award, ...]:
    state = load(season)
    if not state.closed:
        return ()
    return (*_for_feats(state), *awards_for_results(state), *_comeback(state, stamp))


def _comeback(state: SeasonState, stamp: UUID) -> Iterator[Award]:
    """For the biggest climb since halfway, among those who had played by then."""
    if not (then := halfway(state)):
        return
    begun = {who for each in state.counted(then.time) for who in state.people_in(each.placings)}
    _, table = ranked_at(state.id, stamp)
    climbs = {row.player: then.ranks[row.player] - row.rank for row in table if row.player in begun}
    yield from for_the_most(state, "Best comeback", f"Up {{}} places since {then.label}", climbs)


def _for_feats(state: SeasonState) -> Iterator[Award]:
    feats = () if state.settings.game == RESULTS_ONLY else state.settings.rules.feats
    tables = [each.id for each in state.counted() if each.online]
    for feat in feats:
        counts = Counter(who for table in tables for who in _doers(state, table, feat))
        yield from for_the_most(state, feat.award, feat.detail, counts)


def _doers(state: SeasonState, table: UUID, feat: Feat) -> Iterator[str]:
    """Who did each feat at a table. A substitute gets the credit, and a stand-in's is left out."""
    stored = list(store.read(table, types=[kind.type_name() for kind in feat.reads]))
    seats = feat.doers([each.open(state.settings.rules.codec) for each in stored])
    sitters = _sitters(state, table)
    for envelope, seat in zip(stored, seats, strict=True):
        if seat is not None and Actor.parse(envelope.actor).kind != "stand-in":
            yield sitters[seat]


def _sitters(state: SeasonState, table: UUID) -> list[str]:
    if not state.settings.has_rounds:
        return [state.known_as(seat.player) for seat in loading.load(table).seats]
    fixture = state.find_fixture(table)
    return [state.sitter(fixture.round, player) for player in fixture.players]
