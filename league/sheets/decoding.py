"""Telling from its bytes what a file is, and decoding it if it is text."""

import codecs
import re

from league.errors import Refusal

SAVE_AS = "Save it as .xlsx or CSV."

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one locked with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich-text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed archive",
}
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MARKUP = re.compile(r'(<\?xml|<!doctype|<html|<table|\[?\s*\{\s*")', re.IGNORECASE)
# Windows-1252 can decode nearly any bytes. These show that it was the wrong choice: pieces of
# UTF-8, a word in another alphabet, or the symbols that Mac, DOS and Polish letters turn into.
_NOT_WESTERN = re.compile(
    "[\xc3\xc5][\xa1-\xbf]|[^\x00-\x7f\xa0\u2013\u2014\u2022]{4}"
    "|[a-z][\u017d\u0178\u0160\u0152\u02c6\u0192\u201a]"
    "|[A-Za-z][\u2021\u2030\u02dc\xb3\xb9\xbf][a-z]"
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def decode(content: bytes | str) -> str:
    """The text of a file or a paste, with "\\n" ending every line."""
    text = content if isinstance(content, str) else _decode(content)
    if _looks_binary(text):
        raise Refusal(f"The file is binary data, not text or a workbook. {SAVE_AS}")
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if _MARKUP.match(text.lstrip()):
        raise Refusal(f"The file is a web page, XML or JSON, not a table. {SAVE_AS}")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decode(content: bytes) -> str:
    for signature, kind in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise Refusal(f"The file is {kind}, which cannot be read. {SAVE_AS}")
    if encoding := _declared_encoding(content):
        try:
            return content.decode(encoding)
        except UnicodeDecodeError as error:
            raise Refusal(
                f"The file is damaged: it starts as {encoding.upper()} text, but byte "
                f"{error.start:,} is not. {SAVE_AS}"
            ) from None
    try:
        return content.decode()
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    odd = _NOT_WESTERN.search(text) or re.search("\ufffd", text)
    if odd and not _looks_binary(text):
        row = len(text[: odd.end()].splitlines())
        raise Refusal(
            f"Row {row} is in a text encoding other than UTF-8, UTF-16 or Windows-1252, or the "
            "file mixes them. Save it as .xlsx or as CSV UTF-8."
        )
    return text


def _declared_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    # UTF-16 without a mark shows by the zero byte beside every Latin letter, comma and digit.
    start = content[:2000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) // 8, 10 * min(even, odd), 1):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _looks_binary(text: str) -> bool:
    # A stray control character or two is a bad cell, to be reported with its row.
    start = text[:2000]
    found = len(_CONTROL.findall(start))
    return found > 2 and found > len(start) // 50
