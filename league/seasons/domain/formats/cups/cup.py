"""A cup: the draw is made once, and whoever loses is out, or out at the second loss."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from league.errors import Refusal
from league.pairing.request import check_field
from league.scoring import Standing
from league.seasons.domain.events import Seating
from league.seasons.domain.formats.cups.exits import exits
from league.seasons.domain.formats.cups.progress import Progress, draw_for, draw_in
from league.seasons.domain.formats.field import Field
from league.seasons.domain.formats.leads import leads_resting, rows_of_leads, with_partners
from league.seasons.domain.formats.on_points import OnPoints
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import Result, SeasonState
from league.words import counted

_UNSEATED = Seating("league", seated=False)
_NOT_FOR_CUPS = {
    "rounds": "A cup has as many rounds as its field needs, so it takes no number of rounds.",
    "cycles": "A cup has no cycles.",
    "finals": "A cup ends in its own final. For a league with finals, choose another pairing.",
    "by_site": "A cup cannot keep tables within a site, since its winners must meet.",
    "divisions": "A cup has one draw, and so no divisions.",
    "rank_by": "A cup ranks players by how far they got, and not by average.",
    "min_played": "A cup ranks players by how far they got, so it has no minimum attendance.",
    "drop_worst": "A cup ranks players by how far they got, so no result can be dropped.",
}
_SEEDED = {
    "rating": "seeded by rating",
    "roster": "seeded in the roster's order",
    "random": "drawn by lot (another random number gives another draw)",
}


class Cup(OnPoints):
    def check(self, settings: Settings) -> None:
        plain = Settings(game="")
        for name, message in _NOT_FOR_CUPS.items():
            if getattr(settings, name) != getattr(plain, name):
                raise Refusal(message, "bad-setting", name)
        if settings.table_size != 2 and settings.pairing == "double-knockout":
            message = f"A double knockout needs tables of 2, not {settings.table_size}."
            raise Refusal(message, "bad-setting", "table_size")

    def seat(self, state: SeasonState, field: Field) -> list[Seating]:
        if not state.opened:
            return _drawn(state, field)
        progress, number = Progress(state, hurry=field.hurry), len(state.opened) + 1
        rounds = [
            each for each in progress.draw.rounds[number - 1 :] if progress.is_needed(each[0])
        ]
        if not rounds or len(progress.outcomes) < len(progress.fixtures):
            return [_UNSEATED] * len(rounds)
        seating = _seating(field, map(progress.sides, rounds[0]), progress.waiting(number))
        return [seating, *[_UNSEATED] * (len(rounds) - 1)]

    def describe(self, state: SeasonState) -> str:
        settings, byes = state.settings, len(leads_resting(state, state.round(1)))
        seeded = _SEEDED[settings.seeding]
        resting = (
            f" {counted(byes, 'seed')} at the top skip{'s' if byes == 1 else ''} round 1."
            if byes
            else ""
        )
        if settings.pairing == "double-knockout":
            out = "A second loss puts a side out, so the final may be replayed."
        elif settings.table_size == 2:
            out = "The winner of each match goes on."
        else:
            out = "The best at each table go on."
        return f"A cup, {seeded}.{resting} {out} A round opens when the one before is played."

    def round_name(self, state: SeasonState, number: int, table: int | None = None) -> str:
        draw = draw_in(state)
        if table:
            return draw.match_at(number, table).name
        matches = [draw.matches[each] for each in draw.rounds[number - 1]]
        main, *others = dict.fromkeys(m.name for m in matches if m.section != "third-place")
        return " and ".join([main, *map(str.lower, others)])

    def rank(
        self, state: SeasonState, results: Sequence[Result], as_of: int | None = None
    ) -> list[Standing]:
        """By how far each side got. Those who went out together are level, and listed by seed."""
        table = super().rank(state, results, as_of)
        if not state.rounds:
            return table
        progress = Progress(state, results)
        ends, table = exits(progress), rows_of_leads(state, table)

        def merit(row: Standing) -> tuple[int, ...]:
            return ends[row.player].merit if row.player in ends else (0,)

        table.sort(key=lambda row: (merit(row), progress.seeds.get(row.player, 0)))
        ranks: dict[tuple[int, ...], int] = {}
        for position, row in enumerate(table, start=1):
            ranks.setdefault(merit(row), position)
        rows = [replace(row, rank=ranks[merit(row)], decided_by=None) for row in table]
        return with_partners(state, rows)


def _drawn(state: SeasonState, field: Field) -> list[Seating]:
    seeds = field.seeded(state.leads(state.field))
    if len(seeds) < 2:
        return []
    check_field(len(seeds))
    draw = draw_for(state.settings, len(seeds))
    tables = [[seeds[each.place] for each in draw.matches[n].seats] for n in draw.rounds[0]]
    later = [numbers for numbers in draw.rounds[1:] if not draw.matches[numbers[0]].is_replay]
    byes = seeds[: len(seeds) - sum(map(len, tables))]
    return [_seating(field, tables, byes), *[_UNSEATED] * len(later)]


def _seating(
    field: Field,
    tables: Iterable[Sequence[str | None]],
    byes: Sequence[str | None],
) -> Seating:
    return Seating(
        "league",
        tuple(field.table([who for who in table if who]) for table in tables),
        field.byes([who for who in byes if who]),
    )
