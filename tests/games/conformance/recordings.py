"""Recorded matches, one file for each game and rules version. A file is never rewritten.

Each match is a line of set-up with its keys, a line for each step, and a line with the outcome.
Run this module to record the missing files, of all games or of those named.
"""

import sys
from pathlib import Path
from random import Random

import msgspec

from games.chance import KEY_BYTES, KeyedChance
from tests.games.conformance.cases import GAMES, after, as_json, label

FOLDER = Path(__file__).with_name("recorded")
COMMAND = "python -m tests.games.conformance.recordings"
_CANDIDATES = 60


def path_of(game, folder=FOLDER):
    return folder / f"{label(game)}.jsonl"


def record(game, folder=FOLDER):
    """Keep the few matches that between them show the most types of move and event."""
    candidates = [list(_lines(game, seed)) for seed in range(_CANDIDATES)]
    kept, shown = [], set()
    while True:
        best = max(candidates, key=lambda lines: (len(_types(lines) - shown), -len(lines)))
        if _types(best) <= shown:
            break
        kept += best
        shown |= _types(best)
    with path_of(game, folder).open("xb") as file:
        file.write(msgspec.json.Encoder().encode_lines(kept))


def _lines(game, seed):
    rng = Random(seed)
    seats, options = game.seats[seed % len(game.seats)], game.options_type()
    keys = [rng.randbytes(KEY_BYTES).hex() for _ in range(game.hands(options))]
    yield {"seats": seats, "options": as_json(options), "keys": keys}
    state = game.initial(seats, options)
    while game.outcome(state) is None:
        seat = move = None
        if to_act := game.to_act(state):
            seat = rng.choice(to_act)
            bot = game.bot("steady" if seat % 2 else "random")
            move = bot(game.view(state, seat), game.legal_moves(state, seat), rng)
        events = _step(game, state, keys, seat, move)
        state = after(game, state, events)
        stored = [[event.type_name(), event.schema, event.data()] for event in events]
        yield {"seat": seat, "move": as_json(move), "events": stored}
    yield {"outcome": as_json(game.outcome(state))}


def _step(game, state, keys, seat, move):
    chance = KeyedChance(bytes.fromhex(keys[game.hands_finished(state)]))
    return game.deal(state, chance) if move is None else game.decide(state, seat, move, chance)


def _types(lines):
    moves = {line["move"]["type"] for line in lines if line.get("move")}
    return moves | {name for line in lines for name, _, _ in line.get("events", ())}


def _recorded_matches(game, folder):
    path = path_of(game, folder)
    assert path.exists(), f"{label(game)} has no recorded match. Record it with: {COMMAND}"
    lines = msgspec.json.Decoder().decode_lines(path.read_bytes())
    starts = [number for number, line in enumerate(lines) if "keys" in line]
    assert starts, f"{path.name} holds no match"
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        setup, *steps, result = lines[start:end]
        for step in steps:
            step["events"] = [
                game.codec.decode(name, schema, msgspec.json.encode(data))
                for name, schema, data in step["events"]
            ]
        state = game.initial(setup["seats"], game.parse_options(setup["options"]))
        yield state, setup["keys"], steps, result["outcome"]


def check_replaying(game, folder=FOLDER):
    for state, _, steps, outcome in _recorded_matches(game, folder):
        end = after(game, state, (event for step in steps for event in step["events"]))
        assert as_json(game.outcome(end)) == outcome, "the recorded events lead to another end"


def check_deciding(game, folder=FOLDER):
    for state, keys, steps, _ in _recorded_matches(game, folder):
        for step in steps:
            move = step["move"] and game.parse_move(step["move"])
            events = _step(game, state, keys, step["seat"], move)
            assert list(events) == step["events"], (
                f"a changed rule needs a new rules version: {step} now gives {events}"
            )
            state = after(game, state, events)


if __name__ == "__main__":
    for game in GAMES:
        if not path_of(game).exists() and game.name in (sys.argv[1:] or [game.name]):
            record(game)
            print(f"Recorded {path_of(game).name}")
