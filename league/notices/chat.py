"""A message as Slack and Teams want it. Whatever people typed goes only where markup is inert."""

import html
import re
from collections.abc import Callable, Sequence

from games.records import Json
from league.notices.message import Message

_SLACK_HEADER = 150
_SLACK_SECTION = 3000
_TEAMS_LINES = 20_000
"""In bytes, which leaves room for the rest of a card within the 28 KB that Teams allows."""
_TEAMS_MARKUP_PER_LINE = 100

_JOINER = "\N{WORD JOINER}"
_MORE = "…"
_OPEN = "Open in Corner Office"


def slack(message: Message) -> Json:
    title = message.title
    while _units(_for_slack(title)) > _SLACK_HEADER:
        title = title[:-2] + _MORE
    lines = _fit([_for_slack(line) for line in message.lines], _SLACK_SECTION, _units, 1)
    blocks: list[Json] = [
        {"type": kind, "text": {"type": "plain_text", "text": text, "emoji": False}}
        for kind, text in [("header", _for_slack(title)), ("section", "\n".join(lines))]
        if text
    ]
    if message.link:
        link = {"type": "mrkdwn", "text": f"<{message.link}|{_OPEN}>", "verbatim": True}
        blocks.append({"type": "section", "text": link})
    return {"text": _for_slack(title), "mrkdwn": False, "unfurl_links": False, "blocks": blocks}


def teams(message: Message) -> Json:
    """Text runs, because a text block would read Markdown."""
    lines = [_for_teams(line) for line in message.lines if line]
    lines = _fit(lines, _TEAMS_LINES, _teams_bytes, _TEAMS_MARKUP_PER_LINE)
    title = {"text": _for_teams(message.title), "weight": "Bolder", "size": "Medium"}
    card: Json = {
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.2",
        "body": [
            {"type": "RichTextBlock", "spacing": "Small", "inlines": [{"type": "TextRun", **run}]}
            for run in [title, *({"text": line} for line in lines)]
        ],
    }
    if message.link:
        card["actions"] = [{"type": "Action.OpenUrl", "title": _OPEN, "url": message.link}]
    attachment = {
        "contentType": "application/vnd.microsoft.card.adaptive",
        "contentUrl": None,
        "content": card,
    }
    return {"type": "message", "attachments": [attachment]}


def _for_slack(text: str) -> str:
    return html.escape(text, quote=False).replace("@", f"@{_JOINER}")


def _for_teams(text: str) -> str:
    """Breaks up `<at>` mentions and `{{DATE()}}` functions, invisibly."""
    return re.sub("[<{]", rf"\g<0>{_JOINER}", text)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _teams_bytes(text: str) -> int:
    """As JSON in ASCII, the longest form that it may take on its way."""
    return sum(1 if c.isascii() and c.isalnum() else 6 * _units(c) for c in text)


def _fit(lines: Sequence[str], room: int, size: Callable[[str], int], extra: int) -> list[str]:
    room -= size(_MORE) + extra
    for count, line in enumerate(lines):
        room -= size(line) + extra
        if room < 0:
            return [*lines[:count], _MORE]
    return list(lines)
