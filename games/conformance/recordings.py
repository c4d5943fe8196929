"""Recorded matches, one file for each game and rules version. A file is never rewritten.

Each match is a line of set-up with its keys, a line for each step, and a line with the outcome.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from games.chance import KEY_BYTES, KeyedChance
from games.conformance.cases import after, as_json, label
from games.conformance.faults import Fault
from games.errors import GameError
from games.protocol import AnyGame
from games.records import Json, Record, UnreadableRecord

_CANDIDATES = 60


def path_of(game: AnyGame, folder: Path) -> Path:
    return folder / f"{label(game)}.jsonl"


def record(game: AnyGame, folder: Path) -> Path:
    """Keep the few matches that between them show the most types of move and event."""
    candidates = [list(_lines(game, seed)) for seed in range(_CANDIDATES)]
    kept, shown = list[Json](), set[str]()
    while True:
        best = max(candidates, key=lambda lines: (len(_types(lines) - shown), -len(lines)))
        if _types(best) <= shown:
            break
        kept += best
        shown |= _types(best)
    folder.mkdir(parents=True, exist_ok=True)
    with (path := path_of(game, folder)).open("xb") as file:
        file.write(msgspec.json.Encoder().encode_lines(kept))
    return path


def _lines(game: AnyGame, seed: int) -> Iterator[Json]:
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


def _step(
    game: AnyGame, state: Any, keys: list[str], seat: Any, move: Record | None
) -> Sequence[Record]:
    chance = KeyedChance(bytes.fromhex(keys[game.hands_finished(state)]))
    return game.deal(state, chance) if move is None else game.decide(state, seat, move, chance)


def _types(lines: list[Json]) -> set[str]:
    moves = {line["move"]["type"] for line in lines if line.get("move")}
    return moves | {name for line in lines for name, _, _ in line.get("events", ())}


def _recorded_matches(game: AnyGame, folder: Path) -> Iterator[tuple[Any, Json, list[Json], Json]]:
    """Each match's first state, its set-up, its steps and its outcome."""
    if not (path := path_of(game, folder)).exists():
        raise Fault(
            f"{path} is missing. Record it with: "
            f"corner-office check-game {game.name} --recordings {folder} --record"
        )
    try:
        lines = msgspec.json.Decoder(Json).decode_lines(path.read_bytes())
    except msgspec.DecodeError as error:
        raise Fault(f"{path} is damaged: {error}.") from None
    starts = [number for number, line in enumerate(lines) if "keys" in line]
    if not starts or "outcome" not in lines[-1]:
        raise Fault(f"{path} is cut short, or holds no match.")
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        setup, *steps, result = lines[start:end]
        try:
            for step in steps:
                step["events"] = [
                    game.codec.decode(name, schema, msgspec.json.encode(data))
                    for name, schema, data in step["events"]
                ]
        except UnreadableRecord as error:
            advice = "A new shape needs a higher `schema` and an `upcast`."
            raise Fault(f"A recorded event can no longer be read: {error}. {advice}") from None
        state = game.initial(setup["seats"], game.parse_options(setup["options"]))
        yield state, setup, steps, result["outcome"]


def the_recorded_events_replay_to_the_recorded_end(game: AnyGame, folder: Path) -> None:
    for state, _, steps, outcome in _recorded_matches(game, folder):
        end = after(game, state, (event for step in steps for event in step["events"]))
        if (today := as_json(game.outcome(end))) != outcome:
            raise _changed(f"Recorded events that ended in {outcome} now end in {today}.")


def the_recorded_keys_and_moves_cause_the_recorded_events(game: AnyGame, folder: Path) -> None:
    for state, setup, steps, _ in _recorded_matches(game, folder):
        for step in steps:
            what = f"The recorded move {step['move']}" if step["move"] else "A recorded deal"
            try:
                move = step["move"] and game.parse_move(step["move"])
                events = list(_step(game, state, setup["keys"], step["seat"], move))
            except GameError as error:
                raise _changed(f"{what} is now refused: {error}.") from None
            if events != step["events"]:
                raise _changed(f"{what} gave {step['events']}, and now gives {events}.")
            state = after(game, state, events)


def _changed(how: str) -> Fault:
    return Fault(f"{how} A changed rule needs a new `rules_version`, beside the old.")


def require_every_version(versions: Sequence[AnyGame], folder: Path) -> None:
    """Fails if a recorded rules version is not among `versions`. Stored matches still need it."""
    of_this_game = re.compile(rf"{re.escape(versions[0].name)}-v\d+\.jsonl")
    for path in sorted(set(folder.iterdir()) - {path_of(game, folder) for game in versions}):
        if of_this_game.fullmatch(path.name):
            raise Fault(f"{path.stem} was recorded, but that version is no longer registered.")


CHECKS = [
    the_recorded_events_replay_to_the_recorded_end,
    the_recorded_keys_and_moves_cause_the_recorded_events,
]
