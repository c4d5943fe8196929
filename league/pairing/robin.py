"""Round robins: as few repeats in so many rounds, or everyone met in as few rounds."""

from dataclasses import replace
from math import comb

from league.errors import Refusal
from league.pairing.field import Field
from league.pairing.planner import Planner
from league.pairing.request import MAX_MEETINGS, MAX_ROUNDS, Request, Round
from league.pairing.seats import order_seats

BUDGETS = ((20, 170_000), (64, 500_000))
"""The steps of search for fields of up to so many players."""
LARGE_BUDGET = 1_500_000


def round_robin(request: Request) -> tuple[Round, ...]:
    """Seat the further rounds."""
    sites = _separate_sites(request)
    _check_size(request, sites)
    plans = [_plan(request, players) for players in sites]
    rounds = max(map(len, plans))
    for players, plan in zip(sites, plans, strict=True):
        if len(plan) < rounds:
            plan += _plan(_continued(request, plan, rounds), players)
    merged = [
        Round(
            tuple(table for part in parts for table in part.tables),
            tuple(player for part in parts for player in part.byes),
        )
        for parts in zip(*plans, strict=True)
    ]
    return order_seats(request, merged)


def _plan(request: Request, players: tuple[int, ...]) -> list[Round]:
    everyone = len(request.players)
    budget = next((steps for most, steps in BUDGETS if everyone <= most), LARGE_BUDGET)
    # A tiny field has few plans to choose from.
    steps = min(budget * len(players) // everyone, 60 * len(players) ** 3)
    field = Field(request, players)
    planner = Planner(field, steps)
    plan = planner.complete() if request.rounds is None else planner.fixed(request.rounds)
    return [field.named(tables) for tables in plan]


def _separate_sites(request: Request) -> list[tuple[int, ...]]:
    """Sites are planned one by one, unless a player without a site ties them together."""
    by_site: dict[str, list[int]] = {}
    for player in sorted(request.players):
        by_site.setdefault(request.sites.get(player, ""), []).append(player)
    if "" in by_site:
        return [tuple(sorted(request.players))]
    return [tuple(players) for players in by_site.values()]


def _continued(request: Request, plan: list[Round], rounds: int) -> Request:
    """A site that has finished plays on until the others have."""
    done = len(plan)
    return replace(
        request,
        rounds=rounds - done,
        history=(*request.history, *plan),
        absent={index - done: away for index, away in request.absent.items() if index >= done},
        previous=request.previous[done:],
    )


def _check_size(request: Request, sites: list[tuple[int, ...]]) -> None:
    splits = [request.rule.split(len(players)) for players in sites]
    meetings = [sum(comb(seats, 2) for seats in sizes) for sizes in splits]
    rounds = request.rounds
    if rounds is None:
        rounds = max(
            -(-request.cycles * comb(len(players), 2) // max(1, each))
            for players, each in zip(sites, meetings, strict=True)
        )
    if rounds > MAX_ROUNDS:
        raise Refusal(
            f"Everybody meeting everybody would take at least {rounds:,} rounds, and the limit "
            f"is {MAX_ROUNDS:,}. Give a number of rounds."
        )
    if rounds * sum(meetings) > MAX_MEETINGS:
        raise Refusal(
            f"{rounds:,} rounds would hold {rounds * sum(meetings):,} meetings of two players, "
            f"and the limit is {MAX_MEETINGS:,}. Ask for fewer rounds or smaller tables."
        )
