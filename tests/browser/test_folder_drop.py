"""A folder is dropped onto the upload form."""

from playwright.sync_api import expect

from tests.support.browser.dropping import drop
from tests.support.portal import seed_data
from tests.support.problems import bundled, write_files
from tests.support.server import serving


def test_no_file_of_a_dropped_folder_is_lost_in_silence(tmp_path, open_page, screenshot):
    problem = bundled("word-count")
    files = {"mapper.ipynb": "{}", "reducer.py": problem.reference["reducer.py"]}
    files |= {"data/big.csv": "1", "env/pyvenv.cfg": "", "env/tool.py": "", ".DS_Store": ""}
    folder = write_files(tmp_path / "hw", files)
    seed_data(tmp_path, **{"word-count": problem})
    with serving(tmp_path, MAPGRADE_ENGINE="local") as server:
        page = open_page(server, "student")
        page.goto(server.course.problem_url("word-count"))
        drop(page, folder)
        expect(page.locator(".picked li span")).to_have_text(["hw/reducer.py"])
        expect(page.locator(".left-out")).to_contain_text("Not sent: hw/mapper.ipynb, ")
        screenshot(page, "dropped-folder")
        page.get_by_role("button", name="Submit for grading").click()

        expect(page.locator("h1")).to_have_text("Rejected")
        screenshot(page, "ignored-files")
        findings = page.locator(".findings").inner_text()
        for words in ("hw/mapper.ipynb is a Jupyter notebook", "hw/data/big.csv", "hw/env/"):
            assert words in findings
        assert "DS_Store" not in findings
