"""The prompt and the extra button beside a player's cards.

They are plain values, so that the HTML drawn from them can be cached.
"""

from typing import NamedTuple

from league.web.play.scene import Scene


class Prompt(NamedTuple):
    lead: str
    words: str
    advice: str
    clock: int | None
    """The seat whose clock is shown."""
    due: int | None


class Button(NamedTuple):
    action: str
    label: str
    kind: str = ""
    name: str = ""
    value: str = ""


def prompt(scene: Scene) -> Prompt:
    you = scene.you
    if you and you.left is not None:
        return Prompt(*_words(scene), scene.advice, you.seat, None)
    return Prompt(*_words(scene), scene.advice, None, you.due if you else None)


def aside(scene: Scene) -> Button | None:
    """The button, if any, for something other than a move."""
    if (own := scene.own) is None:
        return None
    if own.away:
        return Button("come-back", "I\N{RIGHT SINGLE QUOTATION MARK}m back", "primary")
    if scene.can_pass and own.passes_this_trick:
        return Button("passing", "Stop passing", "", "this_trick", "false")
    if scene.can_pass and scene.may_pass_now:
        label = f"Pass for this {scene.table.game.passage}"
        return Button("passing", label, "aside", "this_trick", "true")
    return None


def _words(scene: Scene) -> tuple[str, str]:
    own = scene.own
    if own and own.away:
        return "A stand-in has your seat.", ""
    if own and scene.passing:
        why = "" if own.passes_this_trick else f"{scene.prompt} "
        return "", f"{why}The table will pass for you."
    if scene.offers:
        return "Your turn.", scene.prompt
    waiting = f"Waiting for {', '.join(scene.waiting_for)}."
    if scene.seat is None:
        return "", f"{waiting} You are observing."
    return "", waiting if own else f"{waiting} A stand-in is playing your seat."
