"""Turning a file's bytes into text."""

import codecs
import re
from typing import NamedTuple

from league.errors import Refusal
from league.words import quoted

SAVE_AS = "Save it as .xlsx or CSV."
WESTERN = "Windows-1252"

# The encodings that are detected. A roster is too short to tell one code page from another, so the
# user has to name any other encoding.
_UNNAMED = {
    "ascii": "ASCII",
    **dict.fromkeys(("utf-8", "utf-8-sig"), "UTF-8"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "UTF-16"),
    **dict.fromkeys(("utf-32", "utf-32-le", "utf-32-be"), "UTF-32"),
    "cp1252": WESTERN,
}
# These bytes are blanked before chardet sees them. It takes a list that starts with BMW or OTTO for
# a picture or a font, and a short list that ends with DOS's end-of-file mark for binary data.
_MISLEADING = re.compile(rb"\A[A-Za-z](?=[A-Za-z])|\x1a\Z")
# Python has these codecs, but no file is saved in them, and some take minutes on a large file.
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined")


class Decoded(NamedTuple):
    """`encoding` is None for pasted text."""

    text: str
    encoding: str | None


def decode(content: bytes, encoding: str | None) -> Decoded:
    codec = _named(encoding) if encoding else _detected(content)
    name = _UNNAMED.get(codec, encoding or codec)
    try:
        return Decoded(content.decode(codec), name)
    except UnicodeDecodeError as error:
        row = len((content[: error.start].decode(codec, "replace") + ".").splitlines())
        raise Refusal(
            f"Row {row} is not {name} text: the file is damaged, or in another encoding. "
            "Name its encoding, or save it as .xlsx or as CSV UTF-8.",
            "wrong-encoding",
            "encoding",
        ) from None


def _detected(content: bytes) -> str:
    # chardet is slow to import, and most commands never read a file.
    import chardet

    found = chardet.detect(
        _MISLEADING.sub(b" ", content),
        include_encodings=_UNNAMED,
        max_bytes=len(content) + 1,
        compat_names=False,
    )
    if found["encoding"] is None:
        kind = "a PDF" if found["mime_type"] == "application/pdf" else "binary data"
        raise Refusal(f"The file is {kind}, not text or a workbook. {SAVE_AS}")
    return found["encoding"]


def _named(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
        if name not in _NOT_FOR_FILES and "a".encode(name):
            return name
    except (LookupError, ValueError):
        pass
    raise Refusal(
        f"{quoted(encoding)} is not a text encoding. Name one such as utf-8, windows-1251, "
        "mac-roman or shift-jis.",
        "unknown-encoding",
        "encoding",
    )
