"""Reads an export a line at a time, checking each stream as it ends."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator, Sequence
from io import BufferedReader, TextIOWrapper
from itertools import groupby
from typing import IO, Any
from uuid import UUID

import msgspec

from league.archive import lines
from league.archive.verify import Audit
from league.errors import Refusal
from league.log.chain import BadEvent
from league.log.envelope import Envelope, canonical

MAX_LINE = 32 * 2**20

Item = lines.AnyLine | list[Envelope]


class _EventLine(msgspec.Struct, forbid_unknown_fields=True):
    stream: UUID
    version: int
    type: str
    schema: int
    time: int
    actor: str
    data: dict[str, Any]
    move: dict[str, Any] | None
    hash: str


def verify_export(file: IO[bytes], take: Callable[[Item], None] = lambda item: None) -> Audit:
    """Check a whole export, handing each line of names and each sound stream to `take`."""
    audit, first, last = Audit(), None, None
    for item in _items(file):
        first = first or _require_header(item)
        if isinstance(last, lines.Heads):
            raise Refusal("The export goes on after its last line. Were two files joined?")
        if isinstance(item, list):
            if item[0].stream in audit.heads:
                raise BadEvent.at(item[0], "the stream's events are not all together")
            audit.check(item)
        take(last := item)
    if first is None:
        raise Refusal("The file is empty.")
    if not isinstance(last, lines.Heads):
        raise Refusal("The export is cut short: its last line, with the heads, is missing.")
    audit.require_head(first.season_id, 1)
    for stream, (version, _) in last.heads.items():
        audit.require_head(stream, version)
    for stream, head in audit.heads.items():
        if last.heads.get(stream) != head:
            raise BadEvent(stream, head[0], "it is not the head that the last line gives")
    audit.finish()
    return audit


def _require_header(item: Item) -> lines.Export:
    if not isinstance(item, lines.Export):
        raise Refusal("This is not a Corner Office export: its first line does not say so.")
    if item.format > lines.FORMAT:
        raise Refusal(f"The export has format {item.format}, which needs a newer Corner Office.")
    return item


def _items(file: IO[bytes]) -> Iterator[Item]:
    for stream, group in groupby(_parsed(file), lambda line: getattr(line, "stream", None)):
        members: Sequence[Any] = list(group)
        yield from [list(members)] if stream else members


def _parsed(file: IO[bytes]) -> Iterator[lines.AnyLine | Envelope]:
    buffered: Any = file if hasattr(file, "peek") else BufferedReader(file)
    # Windows PowerShell turns `export > FILE` into UTF-16.
    wide = buffered.peek(2)[:2] in (BOM_UTF16_LE, BOM_UTF16_BE)
    reader = TextIOWrapper(buffered, "utf-16" if wide else "utf-8-sig", errors="replace")
    for number, text in enumerate(iter(lambda: reader.readline(MAX_LINE), ""), start=1):
        if len(text) == MAX_LINE:
            raise Refusal(f"Line {number} is longer than the limit of {MAX_LINE // 2**20} MB.")
        if text := text.strip():
            try:
                yield _parse(text)
            except (ValueError, RecursionError) as error:
                raise Refusal(f"Line {number} is not a line of an export: {error}.") from None


def _parse(text: str) -> lines.AnyLine | Envelope:
    raw = msgspec.json.decode(text)
    if isinstance(raw, dict) and "line" in raw:
        if "\\u0000" in text.replace("\\\\", ""):
            raise ValueError("it holds a NUL character")
        line: lines.AnyLine = msgspec.convert(raw, lines.AnyLine)
        return line
    event = msgspec.convert(raw, _EventLine)
    fields = msgspec.structs.asdict(event)
    fields.update(data=canonical(event.data), move=canonical(event.move) if event.move else "")
    return Envelope(**fields)
