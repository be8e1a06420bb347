"""Class lists in xlsx: what spreadsheets do to cells, and small files that unpack to a lot."""

import io
import tracemalloc
import zipfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from core.limits import MB
from core.uploads.archive import UploadError
from portal.roster.layout import Choices
from portal.roster.reading import read_roster
from portal.roster.workbook import workbook_tables
from tests.portal.test_roster import people
from tests.support.zips import zipped

LINK = '<Relationship Id="{0}" Type="http://example.org/{0}" Target="{1}"/>'
SHEET = '<sheet name="Class" r:id="worksheet"/>'
HEADER = '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'


def workbook_of(*rows):
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


def saved(workbook):
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


def written(rows="", strings="", styles="", sheets=SHEET, before="", after=""):
    """A workbook with the header Name and ID, from pieces of XML."""
    parts = {"worksheet": "sheet.xml", "sharedStrings": "/xl/strings.xml", "styles": "styles.xml"}
    links = "".join(LINK.format(*each) for each in parts.items())
    return zipped(
        {
            "_rels/.rels": f"<x>{LINK.format('officeDocument', 'xl/workbook.xml')}</x>",
            "xl/_rels/workbook.xml.rels": f"<x>{links}</x>",
            "xl/workbook.xml": f"<workbook><sheets>{sheets}</sheets></workbook>",
            "xl/strings.xml": f"<sst><si><t>Name</t></si><si><t>ID</t></si>{strings}</sst>",
            "xl/styles.xml": f"<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>",
            "xl/sheet.xml": f"{before}<x><sheetData>{HEADER}{rows}</sheetData>{after}</x>",
        }
    )


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        (1234567890123456, "keeps only 15 digits"),
        (1.23456789012346e17, "keeps only 15 digits"),
        (date(2021, 3, 1), "turned it into a date"),
        (21.10, "number with decimals"),
        ("#REF!", "spreadsheet error #REF!"),
        ("=B2+1", "formula with no result"),
    ],
)
def test_an_id_that_the_spreadsheet_may_have_changed_is_skipped(cell, reason):
    rows = [["Name", "ID"], ["Ann", 123456789012345], ["Bo", "12345678901234567890"], ["Cy", cell]]
    roster = read_roster(saved(workbook_of(*rows)))
    assert [each.id for each in roster.students.values()] == [str(row[1]) for row in rows[1:3]]
    assert reason in roster.skipped[0].reason


def test_an_id_is_read_as_its_format_shows_it():
    workbook = workbook_of(["Name", "ID"], ["Ann", 12345])
    workbook.active["B2"].number_format = r"000\-0000"
    assert people(saved(workbook)) == [("001-2345", "Ann", None)]


def test_a_team_merged_across_rows_is_everyones_and_a_hidden_row_is_pointed_out():
    workbook = workbook_of(["Name", "ID", "Team"], ["Ann", 1, "Owls"], ["Bo", 2], ["Cy", 3])
    workbook.active.merge_cells("C2:C3")
    workbook.active.row_dimensions[4].hidden = True
    roster = read_roster(saved(workbook))
    assert [each.team for each in roster.students.values()] == ["Owls", "Owls", None]
    assert roster.warnings[0].startswith("Row 4: hidden")


def test_another_sheet_with_students_is_named_and_can_be_chosen():
    workbook = workbook_of(["Name", "ID"], ["Ann", 1])
    for number in range(12):
        workbook.create_sheet(f"Notes {number}").append(["Nothing here"])
    late = workbook.create_sheet("Evening")
    for row in (["Name", "ID"], ["Bo", 2]):
        late.append(row)
    assert "and not “Evening”" in read_roster(saved(workbook)).warnings[0]
    assert read_roster(saved(workbook), Choices(sheet="Evening")).students[2].name == "Bo"


def test_text_in_runs_and_results_of_formulas():
    strings = "<si><r><t>Ann_x000D_</t></r><r><t> Ash</t></r><rPh><t>アン</t></rPh></si>"
    row = '<x:row><x:c t="s"><x:v>2</x:v></x:c><x:c><x:f>3+4</x:f><x:v>7</x:v></x:c></x:row>'
    assert people(written(row, strings)) == [("7", "Ann Ash", None)]


def test_formatting_far_beyond_the_list_is_harmless():
    ann = '<row><c t="str"><v>Ann</v></c><c><v>7</v></c><c r="XFD2" s="1"/></row>'
    far = '<row r="1048576"><c r="XFD1048576" s="1"/></row>'
    content = written(ann + far, styles="<xf/>" * 65_000, after='<dimension ref="A1:XFD1048576"/>')
    assert people(content) == [("7", "Ann", None)]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    st.lists(
        st.lists(
            st.none() | st.integers(-(10**15) + 1, 10**15 - 1) | st.text("aé李<&\" '", max_size=6),
            max_size=30,
        ),
        max_size=5,
    )
)
def test_whatever_openpyxl_wrote_is_read_back(rows):
    (table,) = workbook_tables(saved(workbook_of(*rows)))
    found = {(row.number, at): cell for row in table.rows() for at, cell in enumerate(row.cells)}
    assert {place: cell for place, cell in found.items() if cell} == {
        (number, at): str(cell)
        for number, row in enumerate(rows, 1)
        for at, cell in enumerate(row)
        if cell is not None and str(cell).strip()
    }


TOO_LARGE = {
    "2,000 columns in one row": lambda: written("<row>" + "<c/>" * 2_000_000 + "</row>"),
    "6,000,000 XML elements": lambda: written(strings="<si/>" * 6_000_000),
    "limit is 50,000 rows": lambda: written('<row r="1048576"><c><v>1</v></c></row>'),
    "2,000 columns in row 2": lambda: written('<row><c r="XFD2"><v>1</v></c></row>'),
    "2,000,000 cells": lambda: written('<row><c r="ALL2"><v>1</v></c></row>' * 40_000),
    "100,000 styles": lambda: written(styles="<xf/>" * 1_000_000),
    "200 sheets": lambda: written(sheets=SHEET * 100_000),
    "100 MB when unpacked": lambda: written(sheets=SHEET * 200, after=" " * 10 * MB),
    "32,767 characters": lambda: written(strings=f"<si><t>{'a' * 30 * MB}</t></si>"),
    "40,000,000 characters": lambda: written(
        '<row><c t="s"><v>2</v></c></row>' * 40_000, f"<si><t>{'a' * 30_000}</t></si>"
    ),
    "1 MB in one XML tag": lambda: written(f'<row a="{"a" * 30 * MB}"/>'),
    "50 levels": lambda: written("<a>" * 1_000_000 + "</a>" * 1_000_000),
    "not a workbook that can be read": lambda: written(before='<!DOCTYPE x [<!ENTITY a "b">]>'),
}


@pytest.mark.parametrize("limit", TOO_LARGE)
def test_a_small_workbook_that_holds_too_much_is_refused_in_little_memory(limit):
    content = TOO_LARGE[limit]()
    tracemalloc.start()
    try:
        with pytest.raises(UploadError, match=limit):
            read_roster(content)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 25 * MB


def test_another_zip_and_a_damaged_workbook_are_named():
    with pytest.raises(UploadError, match="not an xlsx workbook"):
        read_roster(zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}))
    with zipfile.ZipFile(io.BytesIO(written())) as archive:
        cut = {name: archive.read(name)[:-3] for name in archive.namelist()}
    with pytest.raises(UploadError, match="not a workbook that can be read"):
        read_roster(zipped(cut))
