"""Goes through the XML parts of an xlsx archive, keeping nothing that is not asked for.

The usual libraries do not suit. A workbook may hold a million styles or row heights beside a dozen
values, and openpyxl makes an object of each. calamine is quick, but reads an error such as #N/A as
a blank, and can abort the process on two cells that lie far apart.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple
from xml.parsers import expat
from zipfile import ZipFile

from league.errors import Refusal
from league.sheets.limits import MAX_CHARACTERS, MAX_OTHER_ELEMENTS, MEGABYTE

Attributes = dict[str, str]
Start = Callable[[str, str, Attributes], None]
"""Called as an element opens, with its parent's name, its own name and its attributes."""
End = Callable[[str, str, str], None]
"""Called as an element closes, with its parent's name, its own name and any value's text."""

_COSTS = {"si": 0.5, "t": 0.5}
"""An element counts 1 against `MAX_OTHER_ELEMENTS`, but the two of a shared text count 1 in all."""
_FOR_A_VALUE = 4
"""The elements allowed for each value: its row, its cell and two inside the cell."""

_DEEPEST, _MOST_NAMES = 100, 5_000
# An empty row or cell can be dropped before parsing, if the next one gives its own position.
_EMPTY_ROW = re.compile(rb'<row [^<>]*>(?:(?<=/>)|\s*</row>)\s*(?=<row r=")')
_EMPTY_CELL = re.compile(rb'<c [^<>]*>(?:(?<=/>)|</c>)\s*(?=<c r="|</row>)')


class Link(NamedTuple):
    kind: str
    part: str


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._spare: float = MAX_OTHER_ELEMENTS
        self._characters = 0
        self.parts = set(archive.namelist())

    def links(self, part: str) -> dict[str, Link]:
        """By id, the parts that this one refers to."""
        folder, name = posixpath.split(part)
        found = {}

        def start(parent: str, tag: str, attributes: Attributes) -> None:
            if tag == "Relationship":
                target = posixpath.normpath(posixpath.join("/", folder, attributes["Target"]))[1:]
                if target in self.parts:
                    found[attributes["Id"]] = Link(posixpath.basename(attributes["Type"]), target)

        self.walk(f"{folder}/_rels/{name}.rels", start)
        return found

    def make_room(self, values: int) -> None:
        """Allow for the elements that hold this many values, since values have their own limits."""
        self._spare += values * _FOR_A_VALUE

    def walk(self, part: str, on_start: Start | None = None, on_end: End | None = None) -> None:
        """Parse a part, calling back for each element. Names lose their namespace prefixes."""
        path, text = [""], list[str]()

        def start(name: str, attributes: Attributes) -> None:
            tag = _without_prefix(name) if ":" in name else name
            self._spare -= _COSTS.get(tag, 1)
            if self._spare < 0:
                raise too_much(f"{MAX_OTHER_ELEMENTS:,} items besides its values, such as styles")
            if len(path) > _DEEPEST:
                raise ValueError("No workbook is nested so deeply.")
            if on_start:
                on_start(path[-1], tag, attributes)
            path.append(tag)
            text.clear()

        def end(name: str) -> None:
            tag = path.pop()
            if on_end:
                on_end(path[-1], tag, "".join(text))

        def characters(more: str) -> None:
            if path[-1] in ("v", "t"):
                self._characters += len(more)
                text.append(more)

        names: dict[str, str] = {}
        parser = expat.ParserCreate(intern=names)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = characters
        parser.StartDoctypeDeclHandler = _refuse_entities
        for piece in pieces_of(self._archive, part):
            if len(piece) == MEGABYTE and b"<" not in piece:
                raise too_much("1 MB in a single text")
            parser.Parse(_EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", piece)))
            if self._characters > MAX_CHARACTERS:
                raise too_much(f"{MAX_CHARACTERS:,} characters")
            if len(names) > _MOST_NAMES:
                raise ValueError("No workbook has so many kinds of element and attribute.")
        parser.Parse(b"", True)


def pieces_of(archive: ZipFile, part: str) -> Iterator[bytes]:
    with archive.open(part) as file:
        while piece := file.read(MEGABYTE):
            yield piece


@lru_cache(maxsize=256)
def _without_prefix(name: str) -> str:
    return name.rpartition(":")[2]


def too_much(limit: str) -> Refusal:
    return Refusal(f"The workbook holds more than {limit}. Save the sheet that you need as CSV.")


def _refuse_entities(*declaration: object) -> None:
    raise ValueError("No workbook declares a document type.")
