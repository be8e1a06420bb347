"""Class lists in xlsx: what spreadsheets do to cells, and small files that unpack to a lot."""

import io
import tracemalloc
import zipfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.chart import BarChart
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS, XLSX

from core.jobs.limits import MB
from core.uploads.errors import UploadError
from portal.roster.columns.layout import Choices
from portal.roster.files.workbook import workbook_tables
from portal.roster.reading import read_roster
from tests.support.rosters import people_in
from tests.support.zips import zipped

NAMESPACES = f'xmlns="{SHEET_MAIN_NS}" xmlns:x="{SHEET_MAIN_NS}" xmlns:r="{REL_NS}"'
SHEET = '<sheet name="Class" sheetId="1" r:id="one"/>'
HEADER = '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'


def workbook_of(*rows):
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


def saved(workbook):
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


def written(rows="", strings="", styles="", sheets=SHEET, before="", after="", formats=""):
    """A workbook with the header Name and ID, from pieces of XML. Its parts have unusual names."""
    return zipped(
        {
            "[Content_Types].xml": f'<Types><Override PartName="/xl/book" ContentType="{XLSX}"/>'
            f'<Override PartName="/a.png" ContentType="{SHARED_STRINGS}"/></Types>',
            "xl/_rels/book.rels": "<Relationships>"
            f'<Relationship Id="one" Type="{REL_NS}/worksheet" Target="b.png"/></Relationships>',
            "xl/book": f"<workbook {NAMESPACES}><sheets>{sheets}</sheets></workbook>",
            "a.png": f"<sst {NAMESPACES}><si><t>Name</t></si><si><t>ID</t></si>{strings}</sst>",
            "xl/styles.xml": f"<styleSheet {NAMESPACES}><numFmts>{formats}</numFmts>"
            "<fonts><font/></fonts><fills><fill><patternFill/></fill></fills>"
            f"<borders><border/></borders><cellXfs>{styles}</cellXfs></styleSheet>",
            "xl/b.png": f"{before}<worksheet {NAMESPACES}>"
            f"<sheetData>{HEADER}{rows}</sheetData>{after}</worksheet>",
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
    assert people_in(saved(workbook)) == [("001-2345", "Ann", None)]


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
    guide = '<rPh sb="0" eb="1"><t>アン</t></rPh>'
    strings = f"<si><r><t>Ann_x000D_</t></r><r><t> Ash</t></r>{guide}</si>"
    row = '<x:row><x:c t="s"><x:v>2</x:v></x:c><x:c><x:f>3+4</x:f><x:v>7</x:v></x:c></x:row>'
    assert people_in(written(row, strings)) == [("7", "Ann Ash", None)]


def test_formatting_far_beyond_the_list_is_harmless():
    ann = '<row><c t="str"><v>Ann</v></c><c><v>7</v></c><c r="XFD2" s="1"/></row>'
    far = '<row r="1048576"><c r="XFD1048576" s="1"/></row>'
    content = written(ann + far, styles="<xf/>" * 65_000, after='<dimension ref="A1:XFD1048576"/>')
    assert people_in(content) == [("7", "Ann", None)]


def test_filters_rules_charts_and_a_wrong_size_make_no_difference():
    workbook = workbook_of(["Name", "ID"], ["Ann", 7])
    workbook.create_chartsheet().add_chart(BarChart())
    with zipfile.ZipFile(io.BytesIO(saved(workbook))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    # Excel writes both of these. openpyxl raises an error at the first, and warns of the second.
    after = (
        '<autoFilter ref="A1:B2"><filterColumn colId="0"><customFilters><customFilter val="Ann"/>'
        "</customFilters></filterColumn></autoFilter>"
        '<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}"/></extLst>'
    )
    sheet = parts["xl/worksheets/sheet1.xml"].replace('ref="A1:B2"', 'ref="A1"')
    parts["xl/worksheets/sheet1.xml"] = sheet.replace("</sheetData>", f"</sheetData>{after}")
    assert people_in(zipped(parts)) == [("7", "Ann", None)]


def test_what_is_out_of_order_is_not_lost_in_silence():
    cells = '<c r="B3"><v>7</v></c><c r="A3" t="str"><v>Ann</v></c>'
    assert people_in(written(f'<row r="3">{cells}</row>')) == [("7", "Ann", None)]
    with pytest.raises(UploadError, match="not a workbook that can be read"):
        read_roster(written(f'<row r="9"/><row r="3">{cells}</row>'))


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
    "limit is 50,000 rows": lambda: written('<row r="1048576"><c><v>1</v></c></row>'),
    "2,000 columns in row 2": lambda: written('<row><c r="XFD2"><v>1</v></c></row>'),
    "2,100,000 cells": lambda: written('<row><c r="ALL2"><v>1</v></c></row>' * 40_000),
    "100,000 styles": lambda: written(styles="<xf/>" * 1_000_000),
    "200 sheets": lambda: written(sheets=SHEET * 100_000),
    "100 MB when unpacked": lambda: written(
        sheets=SHEET * 200, after=f"<!--{' ' * 1000}-->" * 10_000
    ),
    "32,767 characters": lambda: written(strings=f"<si><t>{'a' * 30 * MB}</t></si>"),
    "40,000,000 characters": lambda: written(
        '<row><c t="s"><v>2</v></c></row>' * 2_000, f"<si><t>{'a' * 30_000}</t></si>"
    ),
    "1 MB in one XML tag": lambda: written(f'<row a="{"a" * 30 * MB}"/>'),
    "2 MB in one row": lambda: written("<row>" + f'<c a="{"a" * 1000}"/>' * 10_000 + "</row>"),
    "elements outside its cells": lambda: written(
        after=f'<conditionalFormatting sqref="{"A1 " * 100_000}"/>' * 10
    ),
    "attributes outside": lambda: written(after=f'<a b="{"a" * 100_000}"/>' * 300),
    "1,000 number formats": lambda: written(formats='<numFmt numFmtId="1" formatCode="0"/>' * 2000),
    "255 characters in one number format": lambda: written(
        formats=f'<numFmt numFmtId="164" formatCode="{"[" * 100_000}"/>'
    ),
    "characters of stored text": lambda: written(after=" " * 30 * MB),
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


def test_too_many_texts_or_rows_are_refused():
    # Apart from the others, since tracing this many allocations is slow.
    with pytest.raises(UploadError, match="100,000 filled rows"):
        read_roster(written("<row><c><v>1</v></c></row>" * 40_000, sheets=SHEET * 20))
    with pytest.raises(UploadError, match="500,000 texts"):
        read_roster(written(strings="<si/>" * 6_000_000))


def test_another_zip_and_a_damaged_workbook_are_named():
    with pytest.raises(UploadError, match="not an xlsx workbook"):
        read_roster(zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}))
    with zipfile.ZipFile(io.BytesIO(written())) as archive:
        cut = {name: archive.read(name)[:-3] for name in archive.namelist()}
    with pytest.raises(UploadError, match="not a workbook that can be read"):
        read_roster(zipped(cut))
