"""Recreates every projection from the log. No reactor runs, so nothing is sent or queued."""

from collections.abc import Callable

from league.log import store

Progress = Callable[[int, int], None]
"""Told how many streams are done, and of how many."""


def rebuild(progress: Progress = lambda done, total: None) -> tuple[int, int]:
    """Returns the numbers of streams and events. Each stream changes at once, so play can go on."""
    streams, events = store.streams(), 0
    for done, stream in enumerate(streams, start=1):
        events += store.reproject(stream)
        progress(done, len(streams))
    return len(streams), events
