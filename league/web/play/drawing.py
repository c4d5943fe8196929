"""Draws a table as HTML, in parts that a page can replace one by one."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from games.table_protocol import Nameplate
from league import reader
from league.tables.domain.events import TYPES
from league.web.play import dock
from league.web.play.replayed import Replayed
from league.web.play.scene import MINUTES, Scene
from league.web.play.stage import Person, is_news
from league.web.templatetags.game_views import drawing

Parts = dict[str, str]

# Where the seats go, clockwise from the visitor's own. Any more than eight sit in rows.
_SPOTS = {
    1: "s",
    2: "s n",
    3: "s w e",
    4: "s w n e",
    5: "s w nw ne e",
    6: "s w nw n ne e",
    7: "s w1 w2 nw ne e2 e1",
    8: "s w1 w2 nw n ne e2 e1",
}


class _Table(NamedTuple):
    id: UUID


def page(scene: Scene) -> dict[str, object]:
    """For `_live.html`."""
    drawn, clocks = _parts(scene, everything=True), json.dumps(scene.stage.clocks)
    return {"scene": scene, "table": scene.table, "drawn": drawn, "clocks": clocks}


def frame(scene: Scene, since: int = 0, has: Mapping[str, str] = {}) -> dict[str, Any]:
    """The update for a page that is at version `since` and already `has` those parts."""
    table, stage = scene.table, scene.stage
    events = stage.events_after(max(since, table.version - MINUTES))
    # A game's events change only some parts. The table's own events may change any of them.
    everything = not has or since < table.version - MINUTES or any(e.type in TYPES for e in events)
    parts = _parts(scene, everything)
    return {
        "version": table.version,
        "status": table.status,
        "lobby": table.awaits_sitting,
        "problem": scene.problem,
        "parts": {name: html for name, html in parts.items() if html != has.get(name)},
        "clocks": stage.clocks,
        "news": [
            {
                "version": envelope.version,
                "text": scene.told(envelope).text,
                "routine": envelope.type in stage.manners.routine,
                "cue": (cue := stage.cue(envelope)) and cue._asdict(),
            }
            for envelope in events
            if is_news(envelope)
        ],
    }


def replayed(scene: Replayed) -> Parts:
    own = scene.stage.templates
    middle = own.get("view") or scene.templates["table"]
    return {
        "seats": _seats(scene),
        "middle": scene.stage.felt if "felt" in own else _own(scene, "_sheet", sheet=middle),
        "dock": _own(scene, "_open_hands"),
    }


def _parts(scene: Scene, everything: bool) -> Parts:
    table, stage, playing = scene.table, scene.stage, scene.table.status == "playing"
    parts = dict.fromkeys(("lobby", "result", "seats", "middle", "dock", "notes"), "")
    if not playing:
        parts["result"] = _own(scene, "_result")
    elif table.gathering:
        parts["lobby"] = _own(scene, "_gathering")
    elif table.awaits_sitting:
        parts["lobby"] = _own(scene, "_sitting")
    if not table.gathering:
        parts["seats"] = _seats(scene)
        if "felt" in stage.templates:
            parts["middle"] = stage.felt
        else:
            parts["middle"] = _own(scene, "_sheet", sheet=scene.templates["table"])
        if playing:
            parts["dock"] = _dock(scene)
        if "notes" in stage.templates:
            parts["notes"] = _own(scene, "_notes")
    if everything:
        parts |= {"scorecard": stage.scorecard, "business": _own(scene, "_business")}
    return parts


def _seats(scene: Scene) -> str:
    """Each seat is drawn once for everybody. Only where it goes depends on who is looking."""
    plates = list(scene.stage.nameplates)
    nearest = scene.nearest_seat
    first = next((n for n, plate in enumerate(plates) if plate.seat == nearest), 0)
    spots = _SPOTS.get(len(plates), "row " * len(plates)).split()
    drawn = []
    for spot, plate in zip(spots, plates[first:] + plates[:first], strict=True):
        person = scene.people[plate.seat]
        inside = _seat(person, plate)
        kinds = "seat" + " acting" * person.to_act + " you" * person.you
        start = f'<li class="{kinds}" id="seat-{plate.seat:d}" data-spot="{spot}">'
        drawn.append(f"{start}{inside}</li>")
    return mark_safe("".join(drawn))


def _seat(person: Person, plate: Nameplate) -> str:
    """Drawn in two cached halves, since only the status changes as the turn goes round."""
    still = person._replace(to_act=False, present=False, due=None, left=None, you=False)
    absent = person.role if person.role != "bot" else ""
    return drawing(
        "play/_seat.html", person=still, cards=plate.cards, title=plate.title, score=plate.score
    ) + drawing(
        "play/_status.html",
        clock=person.seat if person.to_act else None,
        status=absent or ("" if person.to_act else plate.note),
    )


def _dock(scene: Scene) -> str:
    prompt, aside = dock.prompt(scene), dock.aside(scene)
    zone = reader.zone() if prompt.due else None
    return _own(
        scene,
        "_dock",
        yours=bool(scene.offers) and not scene.passing,
        prompt=drawing("play/_prompt.html", prompt=prompt, in_zone=zone),
        aside=drawing("play/_button.html", table=_Table(scene.table.id), **aside._asdict())
        if aside
        else "",
    )


def _own(scene: Scene, template: str, **more: object) -> str:
    """A part that is drawn for this visitor alone. A game's templates rely on these names."""
    context = {
        "scene": scene,
        "table": scene.table,
        "view": scene.view,
        "names": scene.names,
        "people": scene.people,
        "board": scene.board,
        "parts": scene.templates,
    }
    return render_to_string(f"play/{template}.html", context | more, scene.request)
