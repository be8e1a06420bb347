"""A report is dropped on its box, and is really drawn in the page."""

from playwright.sync_api import expect

from tests.support.browser.accessibility import serious_faults
from tests.support.browser.actions import click
from tests.support.browser.dropping import drop
from tests.support.browser.in_process import reachable
from tests.support.factories import make_assignment, make_item
from tests.support.written_reports import ask_for_report, make_report, small_pdf

DARK_PIXELS = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((value, index) => index % 4 === 0 && value < 100).length;
}"""
SCRIPT = b"/OpenAction << /S /JavaScript /JS (app.alert(1)) >>"


def test_a_pdf_is_handed_in_and_drawn_and_nothing_in_it_runs(portal, open_page, tmp_path):
    item = make_item(portal, make_assignment(portal))
    ask_for_report(portal, item)
    file = tmp_path / "report.pdf"
    file.write_bytes(small_pdf(*(f"<b>Page {n}</b>" for n in range(1, 13)), catalog=SCRIPT))
    with reachable(portal) as server:
        page = open_page(server, "student")
        dialogs = []
        page.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
        page.goto(portal.problem.url)
        drop(page, file, on=page.locator("#report .drop-zone.enhanced .target"))
        page.locator("#report .picked li").wait_for()
        click(page, "Hand in the report")

        sheets = page.locator(".pdf-page")
        expect(sheets.first).to_have_text("<b>Page 1</b>")
        assert sheets.first.locator("canvas").evaluate(DARK_PIXELS) > 100
        assert sheets.last.locator("canvas").count() == 0
        sheets.last.scroll_into_view_if_needed()
        expect(sheets.last).to_have_text("<b>Page 12</b>")
        expect(sheets.first.locator("canvas")).to_have_count(0)
        assert (dialogs, serious_faults(page)) == ([], [])

        broken = make_report(portal, item, [portal.user_id("student")], b"%PDF-1.4\nrot\n%%EOF")
        page.goto(f"/reports/{broken.id}")
        expect(page.locator("pdf-reader")).to_contain_text("This PDF is damaged")
