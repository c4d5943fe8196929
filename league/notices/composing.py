"""Writes the message for a notice."""

from collections.abc import Callable

from league.members.models import Player
from league.notices import open_tables, recap, turns
from league.notices.bulletin import Bulletin
from league.notices.links import link
from league.notices.message import Message
from league.notices.models import Kind, Notice

_WORDING: dict[str, Callable[[Bulletin], Message | None]] = {
    Kind.SIGN_UP_OPENED: Bulletin.sign_up_opened,
    Kind.MOVED_UP: Bulletin.moved_up,
    Kind.TOO_FEW: Bulletin.too_few,
    Kind.ROUND_OPENED: Bulletin.round_opened,
    Kind.TABLE_MOVED: Bulletin.table_moved,
    Kind.TABLE_CALLED_OFF: Bulletin.table_called_off,
    Kind.TABLE_STARTING: Bulletin.table_starting,
    Kind.DEADLINE_NEAR: Bulletin.deadline_near,
    Kind.RESULT_REPORTED: Bulletin.result_reported,
    Kind.RESULT_CORRECTED: Bulletin.result_corrected,
    Kind.ROUND_FINISHED: Bulletin.round_finished,
    Kind.SERVER_WAS_OFF: Bulletin.server_was_off,
    Kind.CHAMPION: Bulletin.champion,
}


def compose(notice: Notice, reader: Player | None = None) -> Message | None:
    """What the notice says now, or None if it has gone stale."""
    if notice.kind == Kind.TEST:
        league = notice.league
        lines = ["This channel works. The league’s notices will arrive here."]
        page = link("league", league.slug)
        return Message(f"{league}: a test", lines, page, {"league": league.slug})
    if notice.kind == Kind.TURN_WAITING:
        return turns.message(notice)
    if notice.kind == Kind.TABLE_OPENED:
        return open_tables.message(notice)
    if notice.kind == Kind.RECAP:
        return recap.message(notice, reader)
    return _WORDING[notice.kind](Bulletin(notice, reader))
