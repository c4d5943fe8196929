"""The wording of a season's notices, from the season as it stands at sending.

Each method gives None for a notice that has gone stale. A reminder does once it can no longer be
acted on; news does only when it has stopped being true.

A notice about a table or a result is e-mailed to its players. A round's results and the champion
go to every entrant who has not withdrawn. The opening of sign-up goes to the entrants and to every
player who has an account. Organisers who are players hear of an outage and of too few sign-ups.
"""

from collections.abc import Sequence
from itertools import groupby
from uuid import UUID
from zoneinfo import ZoneInfo

import msgspec
from django.utils.functional import cached_property

from games.records import Json
from league import clock
from league.log import store
from league.members.models import Player, Role
from league.members.players import names_in
from league.notices.links import link
from league.notices.message import Message
from league.notices.models import Notice
from league.seasons.domain import advice
from league.seasons.domain import events as e
from league.seasons.domain.divisions import winners
from league.seasons.domain.sides import reporters
from league.seasons.domain.standing import are_rivals
from league.seasons.domain.state import Fixture, Result
from league.seasons.domain.titles import round_in_words
from league.seasons.domain.wording import place_rows, side_by_side, table_in_words
from league.seasons.loading import load
from league.seasons.queries.awards import season_awards
from league.seasons.queries.standings import COLUMNS, ranked, standings
from league.tables.domain.events import SittingBooked
from league.tables.models import Table
from league.tables.queries import loading
from league.tables.queries.hours import is_asked_to_accept
from league.typed.moments import iso, readable
from league.words import counted, listed, ordinal

_TITLE_EVENTS = (e.SeasonClosed.type_name(), e.ChampionsChanged.type_name())
_TOP, _TOP_OF_DIVISION = 10, 3

_OUT_OF_HOURS = (
    "That is outside your working hours. Accept it at the table, or choose another time. "
    "Unless you accept it or come, you forfeit nothing."
)


class Bulletin:
    """For one reader, who is told of their own table in their own time, or else for everybody."""

    def __init__(self, notice: Notice, reader: Player | None) -> None:
        assert notice.season
        self.notice, self.season, self.round = notice, notice.season, notice.round or 0
        self.state, self.names = load(self.season.id), names_in(notice.league_id)
        self.reader = str(reader.id) if reader else None
        self.zone = self.state.settings.zone
        if reader and reader.details.timezone:
            self.zone = ZoneInfo(reader.details.timezone)

    def sign_up_opened(self) -> Message | None:
        state, closes = self.state, self.state.sign_up_closes
        if not state.takes_sign_ups(clock.now()):
            return None
        by = f" by {readable(closes, self.zone)}" if closes else ""
        if self.reader in state.field:
            lines = [f"You are in. If you will not play, leave{by}."]
        elif self.reader and self.reader in state.waiting:
            lines = [
                f"You are {ordinal(state.waiting.index(self.reader) + 1)} on the waiting list."
            ]
        else:
            lines = [f"Join{by}. {counted(len(state.field), 'player')} so far."]
        lines += self._start()
        data = {"closes_at": iso(closes, self.zone), "capacity": state.settings.capacity}
        # Only somebody who can sign in can sign up.
        members = self.season.league.players.exclude(account=None).values_list("id", flat=True)
        audience = list(dict.fromkeys([*state.field, *map(str, members)]))
        return self._message("sign-up is open", lines, data, audience)

    def moved_up(self) -> Message | None:
        who = self.state.known_as(str(self.notice.subject))
        if who not in self.state.field or self.state.closed:
            return None
        lines = ["A place has come free, and you were next on the waiting list.", *self._start()]
        return self._message("you have a place", lines, {}, [who], link("entry", self.season.slug))

    def too_few(self) -> Message | None:
        if not (lines := advice.on_sign_up(self.state)):
            return None
        audience = list(dict.fromkeys([*self.state.field, *self._organisers()]))
        data = {"players": len(self.state.field)}
        return self._message("too few have signed up", lines, data, audience)

    def server_was_off(self) -> Message | None:
        since, until = self.state.outages[-1]
        lines = advice.on_outage(self.state, self.zone, clock.now())
        if not lines or until != self.notice.mark:
            return None
        data = {"since": iso(since, self.zone), "until": iso(until, self.zone)}
        return self._message("an outage has moved its times", lines, data, self._organisers())

    def _organisers(self) -> list[str]:
        league = self.season.league
        running = league.memberships.filter(role=Role.ORGANISER).values("account")
        return [str(player.id) for player in league.players.filter(account__in=running)]

    def _start(self) -> list[str]:
        starts_at = self.state.starts_at(1)
        return [f"Play starts on {readable(starts_at, self.zone)}."] if starts_at else []

    def round_opened(self) -> Message:
        deadline = self.state.deadline(self.round)
        assert deadline is not None
        byes = [who for who in self.state.round(self.round).byes if who in self.state.field]
        resting = [self.names[who] for who in byes if self.reader in (None, who)]
        message = self._about_tables(
            f"{self.round_name} has opened",
            [f"The deadline is {readable(deadline, self.zone)}."],
            self.state.fixtures(self.round),
            {"deadline": iso(deadline, self.zone), "byes": resting},
        )
        sitting_out = [f"Sitting this round out: {', '.join(resting)}"] if resting else []
        return message._replace(
            lines=[*message.lines, *sitting_out], audience=[*message.audience, *byes]
        )

    def table_moved(self) -> Message | None:
        table = self.notice.subject
        assert table
        latest, _ = store.head(table, [SittingBooked.type_name()])
        return self._sitting("has moved") if latest == self.notice.mark else None

    def table_called_off(self) -> Message | None:
        assert self.notice.subject
        table = loading.load(self.notice.subject)
        if not (table.awaits_sitting and table.called_off and table.deadline):
            return None
        fixture = self.state.find_fixture(table.id)
        lines = [
            "The time was outside somebody’s working hours, and they had not accepted it.",
            f"Choose another at the table, before {readable(table.deadline, self.zone)}.",
        ]
        title = f"table {fixture.number} of {self.round_name} needs a new time"
        data = {"deadline": iso(table.deadline, self.zone)}
        message = self._about_tables(title, lines, [fixture], data)
        return message._replace(link=link("table", table.id))

    def table_starting(self) -> Message | None:
        state, at = self.state, self.notice.mark
        if state.status == "paused" or at <= clock.now():
            return None
        if self.notice.subject:
            booked = self.sittings.get(self.notice.subject) == at
            return self._sitting("starts soon") if booked else None
        if state.next_round != self.round or state.starts_at(self.round) != at:
            return None
        message = self._about_tables(
            f"{self.round_name} starts soon",
            [f"It starts on {readable(at, self.zone)}."],
            state.fixtures(self.round),
            {"starts_at": iso(at, self.zone)},
        )
        # A Swiss round may not be seated until the last moment.
        everybody = state.will_seat_everybody(self.round)
        return message._replace(audience=state.field) if everybody else message

    def deadline_near(self) -> Message | None:
        state, at = self.state, self.notice.mark
        fixtures = [
            fixture
            for fixture in state.fixtures(self.round)
            if fixture.id not in state.results
            and state.deadline(fixture.round, fixture.number) == at
        ]
        if not fixtures or state.status != "running" or at <= clock.now():
            return None
        return self._about_tables(
            f"the deadline of {self.round_name} is near",
            [f"Still without a result, and due by {readable(at, self.zone)}:"],
            fixtures,
            {"deadline": iso(at, self.zone)},
        )

    def result_reported(self) -> Message | None:
        result = self._subject()
        at = result.confirms_at
        if at is None or at != self.notice.mark or at <= clock.now():
            return None
        reporter = self.state.known_as(result.reporter or "")
        lines = [
            f"{self.names[reporter]} has reported: {self._order(result)}",
            f"Confirm or dispute it. Undisputed, it counts from {readable(at, self.zone)}.",
        ]
        data = {
            "result": self._result(result),
            "reported_by": self.names[reporter],
            "confirms_at": iso(at, self.zone),
        }
        own_side = reporters(self.state, result)
        others = [who for who in self.state.people_in(result.placings) if who not in own_side]
        return self._message(
            "a result needs confirming", lines, data, others, link("match", result.id)
        )

    def result_corrected(self) -> Message | None:
        result = self._subject()
        if result.status != "counted":
            return None
        return self._message(
            "a result was corrected",
            [f"It now stands as: {self._order(result)}"],
            {"result": self._result(result)},
            self.state.people_in(result.placings),
            link("match", result.id),
        )

    def round_finished(self) -> Message:
        results = [each for each in self.state.counted() if each.round == self.round]
        numbers = {fixture.id: fixture.number for fixture in self.state.fixtures(self.round)}
        played = sorted(results, key=lambda result: numbers[result.id])
        # However late it is sent, it shows the standings as the round left them.
        lines, rows = self._standings(max([self.notice.due, *(r.played_at for r in played)]))
        told = [
            f"Table {numbers[result.id]}: {self._order(result)}"
            for result in played
            if self.reader in (None, *self.state.people_in(result.placings))
        ]
        return self._message(
            f"the results of {self.round_name}",
            [*lines, "", "Results", *told] if told else lines,
            {"results": [self._result(result) for result in played], "standings": rows},
            self.state.field,
        )

    def champion(self) -> Message | None:
        latest, _ = store.head(self.season.id, _TITLE_EVENTS)
        if not self.state.champions or latest != self.notice.mark:
            return None
        names = [self.names[who] for who in self.state.champions]
        who = " and ".join(names) if len(names) <= 2 else f"{len(names)} players"
        if are_rivals(self.state, self.state.champions):
            title = f"{who} share the title"
        else:
            title = f"{who} is the champion" if len(names) == 1 else f"{who} are the champions"
        lines, rows = self._standings(None)
        _, *lower = winners(self.state, ranked(self.season)[1]).items() or [(1, ())]
        won = [f"Division {n} goes to {listed([self.names[w] for w in top])}." for n, top in lower]
        lines = [*won, "", *lines] if won else lines
        if awards := season_awards(self.season):
            lines += ["", "Awards", *map(str, awards)]
        data = {"champions": names, "standings": rows, "awards": msgspec.to_builtins(awards)}
        return self._message(title, lines, data, self.state.field)

    @property
    def round_name(self) -> str:
        return round_in_words(self.state, self.round)

    @cached_property
    def sittings(self) -> dict[UUID, int | None]:
        """The time of each sitting that is still to come, by table."""
        booked = Table.objects.filter(season=self.season.id, sitting_at__gt=clock.now())
        return dict(booked.values_list("id", "sitting_at"))

    def _sitting(self, news: str) -> Message | None:
        table = self.notice.subject
        if table not in self.sittings:
            return None
        fixture = self.state.find_fixture(table)
        title = f"table {fixture.number} of {round_in_words(self.state, fixture.round)} {news}"
        data = {"starts_at": iso(self.sittings[table], self.zone)}
        return self._about_tables(title, [], [fixture], data)._replace(link=link("table", table))

    def _about_tables(
        self, title: str, lines: list[str], fixtures: Sequence[Fixture], data: Json
    ) -> Message:
        present = {fixture: self.state.expected_at(fixture) for fixture in fixtures}
        shown = [fixture for fixture in fixtures if self.reader in (None, *present[fixture])]
        tables = []
        for fixture in shown:
            names, at = [self.names[who] for who in present[fixture]], self.sittings.get(fixture.id)
            when = f" ({readable(at, self.zone)})" if at else ""
            who = table_in_words(self.state.sides_at(names))
            lines = [*lines, f"Table {fixture.number}{when}: {who}"]
            if at and self.reader and is_asked_to_accept(loading.load(fixture.id), {self.reader}):
                lines.append(_OUT_OF_HOURS)
            about = {"id": fixture.id, "number": fixture.number, "players": names}
            tables.append(about | {"sitting_at": iso(at, self.zone)})
        online = self.state.is_open(self.round) and self.state.settings.play != "in-person"
        own_table = self.reader and shown and online
        return self._message(
            title,
            lines,
            data | {"tables": tables},
            [who for players in present.values() for who in players],
            link("table", shown[0].id) if own_table else link("fixtures", self.season.slug),
        )

    def _standings(self, as_of: int | None) -> tuple[list[str], list[Json]]:
        rows = standings(self.season, as_of)
        lines: list[str] = []
        for division, group in groupby(rows, lambda row: row.division):
            lines += ["", f"Division {division}" if division else "Standings"]
            lines += [
                f"{row.rank}. {row.player}: {row.reached or format(round(row.points, 2), '.12g')}"
                + (f" (going {row.going})" if row.going else "")
                for position, row in enumerate(group)
                if position < (_TOP_OF_DIVISION if division else _TOP)
                or row.going
                or row.player_id == self.reader
            ]
        columns = (*COLUMNS, "division", "going") if self.state.divisions else COLUMNS
        data = [{column: getattr(row, column) for column in columns} for row in rows]
        return lines[1:] or ["Standings"], data

    def _subject(self) -> Result:
        assert self.notice.subject
        return self.state.result(self.notice.subject)

    def _order(self, result: Result) -> str:
        rows = place_rows(result.placings, self.names.__getitem__)
        return ", ".join(map(str, side_by_side(rows)))

    def _result(self, result: Result) -> Json:
        places = msgspec.to_builtins(place_rows(result.placings, self.names.__getitem__))
        return {"id": result.id, "round": result.round, "places": places}

    def _message(
        self, title: str, lines: list[str], data: Json, audience: Sequence[str], page: str = ""
    ) -> Message:
        about = {"season": self.season.slug, "round": self.notice.round}
        page = page or link("season", self.season.slug)
        return Message(f"{self.season}: {title}", lines, page, about | data, audience)
