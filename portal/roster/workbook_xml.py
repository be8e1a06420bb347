"""Streams the XML files inside a workbook, under one budget for all of them.

openpyxl builds a whole row, every style and every sheet's object before a caller can count them,
and a small zip can hold millions of each. Here, nothing is kept that the caller does not keep.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NoReturn
from xml.parsers import expat

from core.limits import MB
from core.uploads.archive import UploadError
from core.uploads.members import Member
from portal.roster.tables import MAX_CELL_LENGTH

MAX_UNPACKED = 100 * MB
MAX_ELEMENTS = 6_000_000
_BLOCK = 64 * 1024
# No spreadsheet program comes near these.
_MAX_DEPTH = 50
_MAX_NAMES = 5_000
_MAX_TAG_LENGTH = 1 * MB


def too_large(what: str) -> UploadError:
    return UploadError(
        f"The workbook holds more than {what}. "
        "Copy the class list alone into a new workbook, or save it as CSV."
    )


@dataclass(slots=True)
class Element:
    name: str
    """Without its namespace prefix."""
    attributes: dict[str, str]
    parent: str
    text: str = ""


class WorkbookXml:
    def __init__(self, members: list[Member]) -> None:
        self._members = {member.path.lower(): member for member in members}
        self._unpacked = 0
        self._elements = 0

    def elements(self, path: str) -> Iterator[Element]:
        """Each element of one file as it ends, so children come before their parent."""
        self._charge(path)
        parser = _Parser()
        for block in self._blocks(path):
            yield from parser.feed(block)
        yield from parser.feed(b"", is_last=True)

    def _charge(self, path: str) -> None:
        """Counting is far quicker than parsing, so too large a file is refused at once."""
        for block in self._blocks(path):
            self._unpacked += len(block)
            self._elements += block.count(b"<") - block.count(b"</")
            if self._unpacked > MAX_UNPACKED:
                raise too_large(f"{MAX_UNPACKED // MB} MB when unpacked")
            if self._elements > MAX_ELEMENTS:
                raise too_large(f"{MAX_ELEMENTS:,} XML elements (cells, values and styles)")

    def _blocks(self, path: str) -> Iterator[bytes]:
        with self._members[path.lower()].open() as file:
            while block := file.read(_BLOCK):
                yield block


class _Parser:
    """Raises ValueError or ExpatError for XML that no spreadsheet program would write."""

    def __init__(self) -> None:
        self._open = [Element("", {}, "")]
        self._ended: list[Element] = []
        self._names: dict[str, str] = {}
        self._fed = 0
        self._expat = expat.ParserCreate(intern=self._names)
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._text
        self._expat.StartDoctypeDeclHandler = self._refuse_doctype

    def feed(self, block: bytes, is_last: bool = False) -> list[Element]:
        self._expat.Parse(block, is_last)
        self._fed += len(block)
        if self._fed - self._expat.CurrentByteIndex > _MAX_TAG_LENGTH:
            raise too_large(f"{_MAX_TAG_LENGTH // MB} MB in one XML tag")
        if len(self._names) > _MAX_NAMES:
            raise too_large(f"{_MAX_NAMES:,} different XML names")
        ended, self._ended = self._ended, []
        return ended

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) > _MAX_DEPTH:
            raise too_large(f"{_MAX_DEPTH} levels of XML")
        self._open.append(Element(name.rpartition(":")[2], attributes, self._open[-1].name))

    def _end(self, _name: str) -> None:
        self._ended.append(self._open.pop())

    def _text(self, text: str) -> None:
        element = self._open[-1]
        if element.name in ("t", "v"):  # the only ones whose text is a cell's value
            element.text += text
            if len(element.text) > MAX_CELL_LENGTH:
                raise too_large(f"{MAX_CELL_LENGTH:,} characters in one cell")

    def _refuse_doctype(self, *_: object) -> NoReturn:
        raise ValueError("A DOCTYPE can declare text that expands without bound.")
