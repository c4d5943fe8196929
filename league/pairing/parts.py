"""Planning a request in parts: site by site, or some rounds before the rest."""

from collections.abc import Sequence
from dataclasses import replace

from league.pairing.request import MAX_ROUNDS, Request, Round


def separate_sites(request: Request, players: Sequence[int]) -> list[tuple[int, ...]]:
    """Sites are planned one by one, unless a player without a site ties them together."""
    by_site: dict[str, list[int]] = {}
    for player in players:
        by_site.setdefault(request.sites.get(player, ""), []).append(player)
    if "" in by_site:
        return [tuple(players)]
    return [tuple(players) for players in by_site.values()]


def merged(parts: Sequence[Round]) -> Round:
    """Joins the rounds of the separate sites into one."""
    return Round(
        tuple(table for part in parts for table in part.tables),
        tuple(player for part in parts for player in part.byes),
    )


def continued(request: Request, plan: Sequence[Round], rounds: int) -> Request:
    """The request for so many rounds after those of the plan."""
    done = len(plan)
    return replace(
        request,
        rounds=rounds,
        history=(*request.history, *plan),
        absent={index - done: away for index, away in request.absent.items() if index >= done},
        previous=request.previous[done:],
    )


def rewound(request: Request, rounds: int) -> Request:
    """The request as it would have been so many rounds ago, with today's field."""
    kept, undone = request.history[:-rounds], request.history[-rounds:]
    absent = {index + rounds: away for index, away in request.absent.items()}
    for index, each in enumerate(undone):
        absent[index] = frozenset(request.players).difference(each.byes, *each.tables)
    within = {index: away for index, away in absent.items() if index < MAX_ROUNDS}
    return replace(request, history=kept, absent=within, previous=())
