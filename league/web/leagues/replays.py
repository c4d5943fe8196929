"""Stepping through a finished hand. Every moment is rebuilt on the server from the events."""

import json
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from league.log import store
from league.log.chain import BadEvent, checked
from league.log.envelope import Envelope
from league.seasons.queries.finding import online_table
from league.tables.domain.audit import audit_table
from league.tables.domain.dealer import Keys
from league.tables.domain.events import TYPES, KeyRevealed
from league.tables.domain.state import TableState
from league.tables.keys import keys_of
from league.tables.queries import visibility
from league.tables.queries.replay import Replay, replay, replay_with_table
from league.web.errors import shows_refusals
from league.web.leagues.matches import visit_match
from league.web.leagues.queries import number
from league.web.play import drawing
from league.web.play.replayed import Replayed
from league.web.play.stage import Stage
from league.web.review.views import panel


class Passage(NamedTuple):
    """A trick or a turn, with the version at which it is about to begin."""

    start: int
    events: Sequence[visibility.SeenEvent]


class DealCheck(NamedTuple):
    commitment: str
    key: str
    problem: str


@shows_refusals
def hand(request: HttpRequest, match_id: UUID, hand: int) -> HttpResponse:
    visit, table = visit_match(request, match_id), online_table(match_id)
    seat = number(request, "seat")
    whole = replay(table, hand, None, seat)
    envelopes = list(islice(visibility.public_events(table), whole.last))
    stops = _stops(table, envelopes[whole.first - 1 :])
    asked = number(request, "at")
    now, then = replay_with_table(table, hand, stops[0] if asked is None else asked, seat)
    starts = [whole.first - 1, *stops]
    return visit.render(
        "replay",
        **_moment(request, now, then),
        hands=range(1, len(table.hand_ends) + 1),
        passages=[
            Passage(start, whole.events[start + 1 - whole.first : end + 1 - whole.first])
            for start, end in zip(starts, [*stops, whole.last], strict=True)
        ],
        stops=stops,
        marks=panel(request, table, hand).get("mistakes", ()),
        targets=_targets(now, stops),
        copied=table.opened.source and not any(each.move for each in envelopes[: whole.first - 1]),
        check=_check(table, envelopes, hand),
    )


@shows_refusals
def moment(request: HttpRequest, match_id: UUID, hand: int) -> HttpResponse:
    """Only the part of the page that changes from one step to the next."""
    visit, table = visit_match(request, match_id), online_table(match_id)
    now, then = replay_with_table(table, hand, number(request, "at"), number(request, "seat"))
    return visit.render("_moment", **_moment(request, now, then))


def _moment(request: HttpRequest, now: Replay, then: TableState) -> dict[str, object]:
    scene = Replayed(request, Stage(then, now.state, now.players), eyes=now.seat)
    cue = scene.stage.cue(next(store.read(then.id, now.version - 1)))
    return {
        "match_id": then.id,
        "game": then.game,
        "now": now,
        "event": now.events[-1],
        "view": now.state,
        "names": now.players,
        "short_names": scene.stage.short_names,
        "drawn": drawing.replayed(scene),
        "cue": json.dumps(cue and cue._asdict()),
    }


def _stops(table: TableState, envelopes: Sequence[Envelope]) -> list[int]:
    """The versions that a replay jumps to: the end of the deal, and each later passage's start."""
    play = [envelope for envelope in envelopes if envelope.type not in TYPES]
    ends = [each.version for each in play if table.game.ends_passage(table.decode(each))]
    moves = [each.version for each in play if each.move]
    # The play that a practice table copies from its source has events but no moves.
    copied = not moves or (ends and ends[0] < moves[0])
    opening = [each for each in play if copied or each.version < moves[0]]
    otherwise = opening[0] if copied else opening[-1]
    dealt = next((each for each in opening if "dealt" in each.type), otherwise).version
    return [dealt, *(end for end in ends if dealt < end < max(moves or ends))]


def _targets(now: Replay, stops: Sequence[int]) -> dict[str, int]:
    return {
        "earlier": max((stop for stop in stops if stop < now.version), default=now.first),
        "back": max(now.version - 1, now.first),
        "forward": min(now.version + 1, now.last),
        "later": min((stop for stop in stops if stop > now.version), default=now.last),
    }


def _check(table: TableState, envelopes: Sequence[Envelope], hand: int) -> DealCheck:
    """Deal and decide the match again up to this hand's end, from the revealed keys alone."""
    revealed = table.decode(envelopes[table.hand_ends[hand - 1] - 1])
    assert isinstance(revealed, KeyRevealed)
    keys: Keys = {}
    if table.opened.source:
        # A practice table's copied play must be checked whole, and may run into the live hand.
        envelopes, keys = list(islice(store.read(table.id), table.version)), keys_of(table.id)
    try:
        audit_table(list(checked(envelopes)), keys, store.read)
        problem = ""
    except BadEvent as bad:
        problem = str(bad)
    return DealCheck(table.commitments[hand - 1], revealed.key, problem)
