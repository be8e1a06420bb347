"""Reads an xlsx workbook as one table for each sheet."""

import io
import posixpath
import sys
from dataclasses import dataclass
from xml.parsers.expat import ExpatError

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import MAC_EPOCH

from core.uploads.archive import UploadError
from core.uploads.zips import zip_members
from portal.roster.tables import Table
from portal.roster.workbook_numbers import NumberFormat
from portal.roster.workbook_sheet import Shared, SheetReader, with_run
from portal.roster.workbook_xml import WorkbookXml, too_large

MAX_SHEETS = 200
# Excel stops at about 65,000.
MAX_STYLES = 100_000
_MAX_LINKS = 10_000
_MAX_SHEET_NAME = 100


@dataclass(frozen=True)
class _Link:
    """What a workbook calls a relationship: one of its files pointing to another."""

    kind: str
    path: str


def workbook_tables(content: bytes) -> list[Table]:
    # The limit is on the files that are read. Others, such as pictures, are never unpacked.
    with zip_members("The roster", io.BytesIO(content), max_unpacked=sys.maxsize) as members:
        if not any(member.path == "_rels/.rels" for member in members):
            raise _no_workbook()
        try:
            return _tables(WorkbookXml(members))
        except (ExpatError, LookupError, ValueError, OverflowError) as error:
            raise UploadError(
                "The roster is not a workbook that can be read. Save it again as .xlsx, or as CSV."
            ) from error


def _no_workbook() -> UploadError:
    return UploadError(
        "The roster is a zip or a document, but not an xlsx workbook. "
        "Open the class list in a spreadsheet program, and save it as .xlsx or as CSV."
    )


def _tables(xml: WorkbookXml) -> list[Table]:
    documents = [link.path for link in _links(xml, "").values() if link.kind == "officeDocument"]
    if not documents or not documents[0].endswith(".xml"):
        raise _no_workbook()
    links = _links(xml, documents[0])
    shared = Shared()
    sheets = []
    for element in xml.elements(documents[0]):
        if element.name == "workbookPr" and element.attributes.get("date1904") in ("1", "true"):
            shared.epoch = MAC_EPOCH
        elif element.name == "sheet":
            sheets.append(element.attributes)
            if len(sheets) > MAX_SHEETS:
                raise too_large(f"{MAX_SHEETS} sheets")

    paths = {link.kind: link.path for link in links.values()}
    if "worksheet" not in paths or not sheets:
        raise _no_workbook()
    if "sharedStrings" in paths:
        _read_strings(xml, paths["sharedStrings"], shared)
    if "styles" in paths:
        shared.formats = _formats(xml, paths["styles"])

    tables = []
    for sheet in sheets:
        by_local_name = {name.rpartition(":")[2]: value for name, value in sheet.items()}
        link = links.get(by_local_name["id"])
        if link and link.kind == "worksheet":
            name = sheet["name"][:_MAX_SHEET_NAME]
            rows = SheetReader(name, shared).read(xml.elements(link.path))
            is_hidden = sheet.get("state", "visible") != "visible"
            tables.append(Table(rows.__iter__, sheet=name, is_hidden=is_hidden))
    if not tables:
        raise _no_workbook()
    return tables


def _links(xml: WorkbookXml, path: str) -> dict[str, _Link]:
    """By id, what the file at `path` points to. The empty path is the workbook as a whole."""
    folder, name = posixpath.split(path)
    links = {}
    for element in xml.elements(posixpath.join(folder, "_rels", f"{name}.rels")):
        if element.name == "Relationship":
            target = posixpath.normpath(posixpath.join("/", folder, element.attributes["Target"]))
            kind = element.attributes["Type"].rpartition("/")[2]
            links[element.attributes["Id"]] = _Link(kind, target.lstrip("/"))
            if len(links) > _MAX_LINKS:
                raise too_large(f"{_MAX_LINKS:,} linked files")
    return links


def _read_strings(xml: WorkbookXml, path: str, shared: Shared) -> None:
    """Cells refer to these by number."""
    text = ""
    for element in xml.elements(path):
        if element.name == "t":
            text = with_run(text, element)
        elif element.name == "si":
            shared.add_string(text)
            text = ""


def _formats(xml: WorkbookXml, path: str) -> list[NumberFormat]:
    """The number format of each cell style."""
    by_id = {str(number): NumberFormat(code) for number, code in BUILTIN_FORMATS.items()}
    formats = []
    for element in xml.elements(path):
        attributes = element.attributes
        if (element.parent, element.name) == ("numFmts", "numFmt"):
            by_id[attributes["numFmtId"]] = NumberFormat(attributes["formatCode"])
        elif (element.parent, element.name) == ("cellXfs", "xf"):
            formats.append(by_id.get(attributes.get("numFmtId", "0"), by_id["0"]))
        if max(len(formats), len(by_id)) > MAX_STYLES:
            raise too_large(f"{MAX_STYLES:,} styles")
    return formats
