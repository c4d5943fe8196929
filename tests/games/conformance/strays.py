"""Moves that are probably wrong: near misses, absurdities, and things that are no move at all."""

import re

from games.errors import IllegalMove, MalformedMove
from tests.games.conformance.cases import as_json

_ABSURD = [
    -1,
    99,
    2**70,
    1.5,
    True,
    None,
    "",
    "\0",
    "\ud800",
    "x" * 5000,
    [],
    [[]],
    {},
    ["x"] * 500,
]
_RULE_NAME = re.compile(r"[a-z]+(-[a-z]+)*")
_LONGEST_REASON = 300


def malformed_moves(game):
    yield from _ABSURD
    yield from ({"type": value} for value in _ABSURD)
    yield from ({"type": kind.type_name(), "surplus": 1} for kind in game.move_types)


def stray_moves(game, models, cards, rng, tries):
    """The well-formed ones among `tries` alterations of each type of move.

    An altered field takes a card, a seat, something absurd, or its value in another of the models.
    """
    for kind in game.move_types:
        alike = [as_json(move) for move in models if isinstance(move, kind)]
        fields = kind.__struct_fields__
        for _ in range(tries if fields else 1):
            raw = dict(rng.choice(alike)) if alike else {"type": kind.type_name()}
            altered = rng.choice(fields) if fields else None
            for field in fields:
                if field == altered or not alike:
                    seen = [model[field] for model in alike if field in model] or _ABSURD
                    hand = rng.sample(cards, rng.randint(1, 3))
                    pool = rng.choice([seen, [hand, *hand], range(game.seats[-1] + 1), _ABSURD])
                    raw[field] = rng.choice(pool)
            try:
                yield game.parse_move(raw)
            except MalformedMove:
                continue


def refusal(game, state, seat, move, chance):
    """The text with which the move is refused, or None if it is accepted."""
    try:
        game.decide(state, seat, move, chance)
    except IllegalMove as error:
        rule, reason = error.rule, error.reason
    else:
        return None
    assert _RULE_NAME.fullmatch(rule), f"the rule's name {rule!r} is not in kebab case"
    assert 0 < len(reason) <= _LONGEST_REASON, f"{rule} needs a short reason, not {reason!r}"
    return f"{rule}: {reason}"
