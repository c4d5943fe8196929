"""The cards of rules version 1. The faces of the Tasks are a house rule.

A standard Task is written as its departments and a copy number, such as `it+legal/2`. A special
card is written as its name, such as `meeting`.
"""

from collections.abc import Iterable
from typing import Literal, TypeAlias

Department: TypeAlias = Literal[
    "it", "customer-service", "communications", "sales", "legal", "marketing"
]
Special: TypeAlias = Literal[
    "lateral-movement", "out-of-office", "meeting", "full-disclosure", "nepotism"
]
Tasks: TypeAlias = tuple[str, ...]
"""Cards from the Task deck, which includes the special cards."""
Departments: TypeAlias = tuple[Department, ...]

DEPARTMENT_NAMES: dict[Department, str] = {
    "it": "I.T.",
    "customer-service": "Customer Service",
    "communications": "Communications",
    "sales": "Sales",
    "legal": "Legal",
    "marketing": "Marketing",
}
DEPARTMENTS = tuple(DEPARTMENT_NAMES)
DEPARTMENT_DECK = DEPARTMENTS * 4

LEVEL_NAMES = {1: "Associate", 2: "Manager", 3: "Director", 4: "V.P.", 5: "CEO"}

_STANDARD_TITLES = {
    "it/1": "Reason with the Printer",
    "customer-service/1": "Value a Call for Fifty Minutes",
    "communications/1": "Reply to All about Replying to All",
    "sales/1": "Circle Back, Again",
    "legal/1": "Make the Small Print Smaller",
    "marketing/1": "Find a Bolder Beige",
    "it+customer-service/1": "Ask Whether It Is Plugged In",
    "it+customer-service/2": "Teach the Chatbot Remorse",
    "it+communications/1": "E-mail Everyone That E-mail Is Down",
    "it+communications/2": "Unmute the Chairman",
    "it+sales/1": "Build What Was Sold on Tuesday",
    "it+sales/2": "Keep the Demo Alive Until Noon",
    "it+legal/1": "Enlarge the Cookie Banner",
    "it+legal/2": "Actually Read the Licence",
    "it+marketing/1": "Rebrand the Bug as a Feature",
    "it+marketing/2": "Put the Stapler in the Cloud",
    "customer-service+communications/1": "Regret Any Inconvenience",
    "customer-service+communications/2": "Invent the Frequently Asked Questions",
    "customer-service+sales/1": "Upsell a Complaint",
    "customer-service+sales/2": "Hide the Cancel Button",
    "customer-service+legal/1": "Apologise without Admitting Anything",
    "customer-service+legal/2": "Shorten the Lifetime Guarantee",
    "customer-service+marketing/1": "Survey Opinion of the Last Survey",
    "customer-service+marketing/2": "Remix the Hold Music",
    "communications+sales/1": "Announce Record Negative Growth",
    "communications+sales/2": "Be Thrilled and Humbled Online",
    "communications+legal/1": "Decline to Comment, at Length",
    "communications+legal/2": "Redact the Birthday Card",
    "communications+marketing/1": "Explain the New Logo",
    "communications+marketing/2": "Go Viral by Friday",
    "sales+legal/1": "Define Unlimited",
    "sales+legal/2": "Recover the Napkin with the Contract on It",
    "sales+marketing/1": "Shift Nine Thousand Branded Lanyards",
    "sales+marketing/2": "Widen the Funnel at Both Ends",
    "legal+marketing/1": "Trademark the Alphabet",
    "legal+marketing/2": "Add an Asterisk to the Asterisk",
}
_SPECIALS: dict[Special, tuple[str, int]] = {
    "lateral-movement": ("Lateral Movement", 6),
    "out-of-office": ("“Out of Office” Reply", 2),
    "meeting": ("Meeting", 2),
    "full-disclosure": ("Full Disclosure", 2),
    "nepotism": ("Nepotism", 2),
}

STANDARD_TASKS: Tasks = tuple(_STANDARD_TITLES)
SPECIAL_TASKS: Tasks = tuple(card for card, (_, copies) in _SPECIALS.items() for _ in range(copies))
TITLES = _STANDARD_TITLES | {card: title for card, (title, _) in _SPECIALS.items()}
LISTED: dict[str, Departments] = {
    card: tuple(name for name in DEPARTMENTS if name in card.partition("/")[0].split("+"))
    for card in TITLES
}
"""The departments on each card's face. A special card lists none."""

_TASK_ORDER = {card: position for position, card in enumerate(TITLES)}


def task_deck(specials: bool) -> Tasks:
    return STANDARD_TASKS + SPECIAL_TASKS if specials else STANDARD_TASKS


def can_do(departments: Departments, task: str) -> bool:
    """Any one listed department suffices."""
    return any(department in departments for department in LISTED[task])


def sorted_tasks(tasks: Iterable[str]) -> Tasks:
    """Hands are kept in deck order, which tells nobody when a card arrived."""
    return tuple(sorted(tasks, key=_TASK_ORDER.__getitem__))


def sorted_departments(departments: Iterable[Department]) -> Departments:
    return tuple(sorted(departments, key=DEPARTMENTS.index))
