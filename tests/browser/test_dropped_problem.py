"""From a dropped folder to a published problem, on which a student is then graded."""

from playwright.sync_api import expect

from tests.support.authoring import PACKAGE
from tests.support.browser.accessibility import serious_faults
from tests.support.browser.actions import click, picked_files
from tests.support.browser.dropping import drop
from tests.support.dropped.folders import BASIC
from tests.support.dropped.pieces import PNG, README, SCRIPTS, UNFINISHED, as_bytes, under
from tests.support.portal import seed_data
from tests.support.problems import write_files
from tests.support.server import serving
from tests.support.slow import slow
from tests.support.zips import zipped

MOST_CLICKS = 6
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="80" height="20">
<script>throw new Error("An SVG ran")</script><rect width="80" height="20"/></svg>"""
FOLDER = {
    **BASIC,
    "README.md": f"{README}\nThat is $\\sum_i w_i$.\n\n![The flow](img/flow.svg)\n",
    "img/flow.svg": SVG,
    **under("solution", SCRIPTS),
    "starter/mapper.py": UNFINISHED,
    ".git/HEAD": "ref: refs/heads/main\n",
}
# Every press that the browser itself saw, on whichever page.
COUNT_CLICKS = """addEventListener("pointerdown", () => {
  sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1;
}, true)"""


def test_a_dropped_folder_is_published_in_six_clicks_and_grades_a_student(
    open_page, screenshot, tmp_path
):
    folder = write_files(tmp_path / "hw1", FOLDER)
    with serving(seed_data(tmp_path), MAPGRADE_ENGINE="local") as server:
        page = open_page(server, "instructor")
        page.add_init_script(COUNT_CLICKS)
        page.goto(server.course.url)
        page.get_by_role("link", name="New problem").click()
        screenshot(page, "drop-new")
        drop(page, folder)
        expect(page.get_by_label("Title")).to_have_value("Count words")
        expect(page.get_by_role("heading", name="Is this what you meant?")).to_be_visible()
        screenshot(page, "drop-confirm")
        assert serious_faults(page) == []
        click(page, "Create and publish")
        expect(page.get_by_text("Published as version 1")).to_be_visible()
        click(page, "Open for practice")
        expect(page.get_by_role("button", name="Close practice")).to_be_visible()
        screenshot(page, "drop-published")
        assert 3 <= page.evaluate("Number(sessionStorage.clicks)") <= MOST_CLICKS

        student = open_page(server, "student")
        student.goto(server.course.problem_url("count-words"))
        expect(student.locator(".prose math")).to_be_visible()
        expect(student.get_by_alt_text("The flow")).to_have_js_property("naturalWidth", 80)
        screenshot(student, "drop-statement")
        student.locator("input[name=files]").set_input_files(picked_files(as_bytes(SCRIPTS)))
        expect(student.locator(".picked li")).to_have_count(2)
        click(student, "Submit for grading")
        expect(student.get_by_role("heading", level=1)).to_contain_text("Accepted")


@slow
def test_a_pasted_picture_is_kept_and_shown_at_the_cursor(open_page, screenshot, tmp_path):
    with serving(seed_data(tmp_path), MAPGRADE_ENGINE="local") as server:
        page = open_page(server, "instructor")
        page.goto(f"{server.course.url}/new-problem")
        page.get_by_label("Drop the problem").set_input_files(
            picked_files({"p.zip": zipped(PACKAGE)})
        )
        statement = page.get_by_label("Statement, in Markdown")
        statement.fill("See ")
        statement.evaluate(
            """(area, bytes) => {
              const clipboardData = new DataTransfer();
              clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png"));
              area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
            }""",
            list(PNG),
        )
        expect(statement).to_have_value("See ![what it shows](pictures/image.png)\n")
        expect(page.locator("#preview img")).to_have_js_property("naturalWidth", 1)
        expect(page.locator("#saving")).to_contain_text("All changes saved")
        page.reload()
        expect(page.locator("#preview img")).to_have_js_property("naturalWidth", 1)
        screenshot(page, "drop-pasted")
        assert serious_faults(page) == []
