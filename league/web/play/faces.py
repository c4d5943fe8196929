"""A bot's face, as an SVG path on a grid of 24. Each house bot has one of its own."""

import zlib
from itertools import product

from league.members.house import HOUSE_BOTS, HOUSE_NAMES

_HEADS = (
    "M12 3v3M7 6h10a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V9a3 3 0 0 1 3-3z",
    "M8 2.5 9.5 5.4M16 2.5l-1.5 2.9M12 5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15z",
    "M5 6h14v13H5zM2 11v4M22 11v4",
    "M4.5 19v-7a7.5 7.5 0 0 1 15 0v7zM9.5 2h5",
    "M8 5h8l5 7.5-4 7H7l-4-7z",
)
_EYES = ("M9 10.5v1M15 10.5v1", "M8 11h2M14 11h2", "M9 10.5v1M14 11h2")
_MOUTHS = ("M9.5 15.5h5", "M9.5 15q2.5 2 5 0")
_FACES = [head + eyes + mouth for mouth, eyes, head in product(_MOUTHS, _EYES, _HEADS)]
_STEP = 7
"""Stepping through the faces by 7 makes neighbours differ in more than the shape of the head."""
_OWN = {HOUSE_NAMES[bot]: _FACES[n * _STEP % len(_FACES)] for n, bot in enumerate(HOUSE_BOTS)}


def face_of(name: str) -> str:
    return _OWN.get(name) or _FACES[zlib.crc32(name.encode()) % len(_FACES)]
