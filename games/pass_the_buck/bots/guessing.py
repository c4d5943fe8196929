"""Deals afresh all that a viewer cannot see, from the view alone.

The guess fits everything that the view remembers for certain: HR's findings, completed Tasks,
disclosures, Tasks handed over, the open question and the cards reshuffled into the pile. Answers
may be lies, so they bind nothing. The other seats start with no private memories.
"""

from collections import Counter
from collections.abc import Mapping
from random import Random

from games.pass_the_buck.bots.belief import Belief
from games.pass_the_buck.cards import (
    DEPARTMENT_DECK,
    LISTED,
    Departments,
    Tasks,
    sorted_tasks,
    task_deck,
)
from games.pass_the_buck.clues import possible_holdings
from games.pass_the_buck.state import Offer, Player, State
from games.pass_the_buck.view import View


def guess_state(view: View, rng: Random, beliefs: Mapping[int, Belief] | None = None) -> State:
    """A state that could have given this view, which must be from between two moves.

    With `beliefs` about the other seats, their Departments are drawn by how likely they are.
    """
    hands, task_pile, offer = _guess_tasks(view, rng)
    holdings, department_pile = _guess_departments(view, rng, beliefs or {})
    followed = frozenset(task for player in view.players for task in player.tasks if LISTED[task])
    players = tuple(
        Player(
            level=player.level,
            tasks=hands[seat],
            departments=holdings[seat],
            out_of_office=player.out_of_office,
            clues=player.clues,
            followed=followed if seat == view.seat else frozenset(),
        )
        for seat, player in enumerate(view.players)
    )
    return State(
        options=view.options,
        players=players,
        task_pile=task_pile,
        department_pile=department_pile,
        discards=view.discards,
        reshuffles=view.reshuffles,
        reshuffled=view.reshuffled,
        disclosures=view.disclosures,
        phase=view.phase,
        turn=view.turn,
        delegator=view.delegator,
        asked=view.asked,
        worked=view.worked,
        offer=offer,
        places=view.places,
    )


def _guess_tasks(view: View, rng: Random) -> tuple[list[Tasks], Tasks, Offer | None]:
    unseen = Counter(task_deck(view.options.specials))
    unseen.subtract(view.discards)
    unseen.subtract(task for player in view.players for task in player.tasks)
    for_the_pile = list((unseen & Counter(view.reshuffled or unseen)).elements())
    # The true deal is among those tried, so the search ends.
    while True:
        pile = tuple(rng.sample(for_the_pile, view.pile_size))
        rest = list((unseen - Counter(pile)).elements())
        rng.shuffle(rest)
        hands = [
            sorted_tasks([*player.tasks, *(rest.pop() for _ in range(player.face_down))])
            for player in view.players
        ]
        if view.offer is None or view.delegator is None:
            return hands, pile, None
        to, department = view.offer.to, view.offer.department
        if fitting := [task for task in hands[view.delegator] if department in LISTED[task]]:
            return hands, pile, Offer(to, department, view.offer.task or rng.choice(fitting))


def _guess_departments(
    view: View, rng: Random, beliefs: Mapping[int, Belief]
) -> tuple[list[Departments], Departments]:
    possible = [
        Counter([player.departments])
        if player.departments
        else beliefs.get(seat) or possible_holdings(*view.evidence(seat))
        for seat, player in enumerate(view.players)
    ]
    while True:
        holdings = [rng.choices(list(ways), list(ways.values()))[0] for ways in possible]
        left = Counter(DEPARTMENT_DECK)
        left.subtract(department for holding in holdings for department in holding)
        if min(left.values()) >= 0:
            return holdings, tuple(rng.sample(list(left.elements()), left.total()))
