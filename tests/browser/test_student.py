"""A student uploads scripts and reads their results."""

import re

from playwright.sync_api import expect

from tests.support.browser.actions import upload
from tests.support.problems import solution_files


def contents(folder):
    return [path.read_bytes() for path in solution_files("strike-rate", folder)]


def test_a_wrong_answer_shows_its_diff_and_a_right_one_is_accepted(demo, open_page, screenshot):
    page = open_page(demo, "student")
    page.get_by_role("link", name="Strike rate").click()
    expect(page.get_by_text("Find\neach batter's mean strike rate")).to_be_visible()

    upload(
        page,
        solution_files("strike-rate", "wrong_answer/padded-numbers"),
        demo.course.problem_url("strike-rate"),
    )
    expect(page.locator("h1")).to_have_text("Wrong answer")
    expect(page.locator(".counts")).to_contain_text("6 matching 1 changed 0 missing 0 extra")
    expect(page.locator("td.expected")).to_have_text('{"name":·"Jasleen·J",·"strike_rate":·89.74}')
    expect(page.locator("td.actual mark")).to_have_text("0")
    screenshot(page, "wrong-answer")

    upload(
        page,
        solution_files("strike-rate", "accepted/reference"),
        demo.course.problem_url("strike-rate"),
    )
    page.wait_for_url(re.compile("/submissions/"))
    page.evaluate("window.neverReloaded = true")
    expect(page.locator(".step", has_text="large")).to_contain_text("Running")
    expect(page.locator(".step", has_text="sample")).to_contain_text("Passed")
    screenshot(page, "running")
    expect(page.locator("h1")).to_have_text("Accepted")
    expect(page.locator(".step", has_text="Passed")).to_have_count(4)
    expect(page.get_by_text("on Hadoop")).to_be_visible()
    assert page.evaluate("window.neverReloaded")

    page.goto(demo.course.problem_url("strike-rate"))
    screenshot(page, "problem")
    with page.expect_download() as download:
        page.get_by_role("link", name="sample.json").click()
    assert download.value.path().read_bytes().startswith(b'[\n    { "name": "Jasleen J"')
    page.get_by_role("link", name="Submissions", exact=True).click()
    expect(page.locator("tbody tr").first).to_contain_text("Accepted")
    screenshot(page, "history")


def test_files_dropped_one_by_one_are_mended_in_one_click(demo, open_page, screenshot):
    page = open_page(demo, "student", color_scheme="dark")
    page.goto(demo.course.problem_url("strike-rate"))
    mapper, reducer = contents("runtime_error/zero-balls")
    from_windows = "\ufeff" + mapper.decode().replace("\n", "\r\n")
    without_shebang = reducer.decode().partition("\n")[2]
    for name, text in (("Mapper (1).py", from_windows), ("BD_012_reducer.py", without_shebang)):
        transfer = page.evaluate_handle(
            "([name, text]) => { const t = new DataTransfer();"
            " t.items.add(new File([text], name)); return t; }",
            [name, text],
        )
        page.locator("#upload .drop-zone.enhanced").dispatch_event(
            "drop", {"dataTransfer": transfer}
        )
    expect(page.locator(".picked li")).to_have_count(2)
    page.get_by_role("button", name="Submit for grading").click()

    expect(page.locator("h1")).to_have_text("Rejected")
    expect(page.locator(".findings .tag")).to_have_text(["bom", "line-endings", "shebang"])
    screenshot(page, "rejected")
    page.get_by_role("button", name="Mend and resubmit").click()
    expect(page.locator("h1")).to_have_text("Runtime error")
    expect(page.locator(".culprit")).to_contain_text('record["runs"] / record["balls"]')
    expect(page.get_by_role("link", name="mapper.py, line 10")).to_be_visible()
    screenshot(page, "runtime-error")


def test_unclear_names_are_asked_about_on_a_phone_without_javascript(demo, open_page, screenshot):
    phone = {"width": 375, "height": 700}
    page = open_page(demo, "student", java_script_enabled=False, viewport=phone)
    mapper, reducer = contents("wrong_answer/total-runs-over-total-balls")
    upload(page, {"one.py": mapper, "two.py": reducer}, demo.course.problem_url("strike-rate"))
    expect(page.locator("h1")).to_have_text("Which file is which?")
    page.get_by_label("mapper.py").select_option("one.py")
    page.get_by_label("reducer.py").select_option("two.py")
    screenshot(page, "phone-roles")
    page.get_by_role("button", name="Submit for grading").click()
    expect(page.locator("h1")).to_have_text("Wrong answer")
    assert page.locator("html").bounding_box()["width"] == 375
    screenshot(page, "phone-diff")
