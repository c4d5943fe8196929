"""The ids of house bots and empty seats. They belong to no league and score nothing."""

from uuid import UUID

_NAMES = """
    Staplebot Faxbot Memobot Tonerbot Shredbot Mugbot Clipbot Lampbot Fernbot Deskbot Postbot Binbot
    Chartbot Stampbot Tapebot Filebot Inkbot Pinbot Badgebot Swivelbot Liftbot Kettlebot Pagerbot
    Gluebot Rulerbot Boxbot Diarybot Lunchbot Cactusbot
""".split()  # noqa: SIM905

HOUSE_BOTS = tuple(str(UUID(int=number)) for number in range(1, len(_NAMES) + 1))
"""House bots fill a table that has too few players for its game."""
HOUSE_BOT = "steady"

EMPTY_SEATS = {str(UUID(int=100 + number)): f"Empty seat {number}" for number in range(1, 31)}
"""An empty seat replaces the second seat of somebody whose two records were merged.

It also replaces somebody who was erased during a pick-up game.
"""

HOUSE_NAMES = dict(zip(HOUSE_BOTS, _NAMES, strict=True)) | EMPTY_SEATS

NUMBERED_NAMES = {bot: f"House bot {n}" for n, bot in enumerate(HOUSE_BOTS, start=1)}
"""The house bots' names in release 0.1.0. Its files, and scripts written for it, use them."""
