"""Projects a season's stream into its summary, entries, fixtures and results."""

from collections.abc import Sequence
from itertools import islice
from uuid import UUID, uuid4

import msgspec

from league.log.envelope import Envelope
from league.log.store import BATCH
from league.seasons import events as e
from league.seasons.evolution import load
from league.seasons.models import Entry, Fixture, Result, Summary
from league.seasons.state import SeasonState

_RESULT_TYPES = frozenset(e.RESULTS.names)
_RESULT_FIELDS = [field.name for field in Result._meta.fields if not field.primary_key]


def apply(events: Sequence[Envelope]) -> None:
    season = events[0].stream
    results = [envelope for envelope in events if envelope.type in _RESULT_TYPES]
    _apply_results(season, results)
    summary = {"version": events[-1].version, "stamp": uuid4()}
    if len(results) < len(events):
        state = load(season)
        _sync_entries(state)
        _sync_fixtures(state)
        summary |= {"game": state.settings.game, "status": state.status}
    if events[0].version == 1:
        Summary.objects.create(season_id=season, created_at=events[0].time, **summary)
    else:
        Summary.objects.filter(season_id=season).update(**summary)


def forget(season: UUID) -> None:
    for model in (Summary, Entry, Fixture, Result):
        model.objects.filter(season_id=season).delete()


def _sync_entries(state: SeasonState) -> None:
    wanted = {(UUID(player), player in (state.champions or ())) for player in state.entrants}
    rows = Entry.objects.filter(season_id=state.id)
    stored = set(rows.values_list("player", "champion"))
    rows.filter(player__in=[player for player, _ in stored - wanted]).delete()
    Entry.objects.bulk_create(
        Entry(season_id=state.id, player_id=player, champion=champion)
        for player, champion in wanted - stored
    )


def _sync_fixtures(state: SeasonState) -> None:
    rows = Fixture.objects.filter(season_id=state.id)
    stale = set(rows.values_list("id", flat=True))
    slots = [slot for number in range(len(state.rounds)) for slot in state.slots(number + 1)]
    Fixture.objects.bulk_create(
        Fixture(id=slot.id, season_id=state.id, round=slot.round, number=slot.number)
        for slot in slots
        if slot.id not in stale
    )
    gone = iter(stale.difference(slot.id for slot in slots))
    while batch := list(islice(gone, BATCH)):
        rows.filter(id__in=batch).delete()


def _apply_results(season: UUID, envelopes: Sequence[Envelope]) -> None:
    events = [(envelope, envelope.open(e.RESULTS)) for envelope in envelopes]
    rows = Result.objects.in_bulk({UUID(event.match) for _, event in events})
    for envelope, event in events:
        match = UUID(event.match)
        if match not in rows:
            rows[match] = Result(
                id=match, season_id=season, version=envelope.version, played_at=envelope.time
            )
        _evolve(rows[match], event)
    Result.objects.bulk_create(
        rows.values(),
        BATCH,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=_RESULT_FIELDS,
    )


def _evolve(row: Result, event: e.ResultEvent) -> None:
    row.status, row.confirms_at = Result.Status.COUNTED, None
    if isinstance(event, e.ResultRecorded | e.ResultReported | e.ResultCorrected):
        row.played_at = event.played_at
        row.placings_json = msgspec.json.encode(event.placings).decode()
    match event:
        case e.ResultRecorded():
            row.round, row.online = event.round, event.table_head is not None
            row.import_key, row.label = event.import_key or "", event.label
        case e.ResultReported():
            row.status, row.confirms_at = Result.Status.REPORTED, event.confirms_at
            row.round, row.reporter = event.round, event.by
        case e.ResultDisputed():
            row.status = Result.Status.DISPUTED
        case e.ResultVoided():
            row.status, row.round = Result.Status.VOID, event.round
