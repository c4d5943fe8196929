"""Messages as Slack and Teams want them, and as often as they allow.

Whatever people typed goes only where markup is inert.
"""

import html
import json
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.records import Json
from league.instants import SECOND
from league.notices.message import Message
from league.notices.models import Channel

MOST_MERGED = 49
"""Slack allows 50 blocks. A merged post has a heading, and one block for each message."""

_SLACK_HEADER = 150
_SLACK_SECTION = 3000
_TEAMS_LINES = 20_000
"""In bytes, which leaves room for the rest of a card within the 28 KB that Teams allows."""
_TEAMS_MARKUP_PER_LINE = 100

_JOINER = "\N{WORD JOINER}"
_MORE = "…"
_OPEN = "Open in Corner Office"


def slack(*messages: Message) -> Json:
    first, *others = messages
    title = _slack_title(_heading(messages))
    blocks: list[Json] = [{"type": "header", "text": _plain(title)}]
    if others:
        for message in messages:
            text = _slack_text([message.title, *message.lines])
            link = {"fields": [_slack_link(message)]} if message.link else {}
            blocks.append({"type": "section", "text": _plain(text), **link})
    else:
        if text := _slack_text(first.lines):
            blocks.append({"type": "section", "text": _plain(text)})
        if first.link:
            blocks.append({"type": "section", "text": _slack_link(first)})
    return {"text": title, "mrkdwn": False, "unfurl_links": False, "blocks": blocks}


def teams(*messages: Message) -> Json:
    """Always one card: a workflow posts each attachment by itself, and each counts."""
    first, *others = messages
    card: Json = {
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.2",
        "body": [_run(_for_teams(_heading(messages)), weight="Bolder", size="Medium")],
    }
    if others:
        for message in messages:
            title = _run(_for_teams(message.title), weight="Bolder", color="Accent")
            part = {"type": "Container", "separator": True, "items": [title, *_runs(message)]}
            link = {"selectAction": _teams_link(message)} if message.link else {}
            card["body"].append(part | link)
    else:
        card["body"] += _runs(first)
        if first.link:
            card["actions"] = [_teams_link(first)]
    attachment = {
        "contentType": "application/vnd.microsoft.card.adaptive",
        "contentUrl": None,
        "content": card,
    }
    return {"type": "message", "attachments": [attachment]}


class Service(NamedTuple):
    shape: Callable[..., Json]
    gap: int
    """The least time between two posts to one address."""
    room: int
    """The size of the largest merged post, as JSON in ASCII."""

    def fits(self, messages: Sequence[Message]) -> bool:
        return len(json.dumps(self.shape(*messages))) <= self.room


SERVICES: dict[str, Service] = {
    # Slack states no limit for a whole post, but is known to refuse about 13,000 characters.
    Channel.Format.SLACK: Service(slack, gap=SECOND, room=12_000),
    # A workflow may post 25 times in 300 seconds. This is 20, which leaves its owner a few.
    Channel.Format.TEAMS: Service(teams, gap=15 * SECOND, room=24_000),
}


def _heading(messages: Sequence[Message]) -> str:
    return messages[0].title if len(messages) == 1 else f"{len(messages)} notices"


def _plain(text: str) -> Json:
    return {"type": "plain_text", "text": text, "emoji": False}


def _slack_title(title: str) -> str:
    while _units(_for_slack(title)) > _SLACK_HEADER:
        title = title[:-2] + _MORE
    return _for_slack(title)


def _slack_text(lines: Sequence[str]) -> str:
    return "\n".join(_fit([_for_slack(line) for line in lines], _SLACK_SECTION, _units, 1))


def _slack_link(message: Message) -> Json:
    return {"type": "mrkdwn", "text": f"<{message.link}|{_OPEN}>", "verbatim": True}


def _run(text: str, **style: str) -> Json:
    """Uses a TextRun, because Teams would read a TextBlock as Markdown."""
    run = {"type": "TextRun", "text": text, **style}
    return {"type": "RichTextBlock", "spacing": "Small", "inlines": [run]}


def _runs(message: Message) -> list[Json]:
    lines = [_for_teams(line) for line in message.lines if line]
    return [_run(line) for line in _fit(lines, _TEAMS_LINES, _teams_bytes, _TEAMS_MARKUP_PER_LINE)]


def _teams_link(message: Message) -> Json:
    return {"type": "Action.OpenUrl", "title": _OPEN, "url": message.link}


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
