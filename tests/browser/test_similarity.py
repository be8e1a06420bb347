"""Copied work in the demo is found, confirmed and penalised."""

import csv

from playwright.sync_api import expect

from tests.support.browser.accessibility import serious_faults
from tests.support.waiting import wait_for

RING = ("Dara Mockton", "Elif Mockton", "Anika Sampleby")


def test_the_ring_in_the_demo_is_found_confirmed_and_penalised(demo, open_page, screenshot):
    page = open_page(demo, "instructor")

    def exported():
        text = page.request.get(f"{demo.course.url}/export/marks.csv").body().decode("utf-8-sig")
        return {row["Name"]: row for row in csv.DictReader(text.splitlines())}

    page.goto(demo.course.url)
    page.get_by_role("link", name="Similarity").click()
    faults = serious_faults(page)
    page.locator(".item", has_text="Word count Warm-up").get_by_role("link").click()
    expect(page.get_by_text("pairs flagged")).to_be_visible()
    # Other tests submit as the demo's student, before or after the report is made.
    flagged = page.get_by_role("row").filter(has_text="flagged", has_not_text="Demo Student")
    expect(flagged.filter(has_text="To review")).to_have_count(3)
    ring = page.locator("section", has=page.get_by_role("heading", name="A group of 3"))
    assert set(ring.locator("svg > text").all_text_contents()) == set(RING)
    screenshot(page, "similarity")
    faults += serious_faults(page)

    wait_for(lambda: all(exported()[name]["Warm-up"] for name in RING), 250)
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_text("flush befor it gets to big").first).to_be_visible()
    page.locator("#a1").click()
    expect(page.locator("#b1[aria-current]")).to_be_in_viewport()
    for number in range(3):
        if number:
            page.keyboard.press("j")
            page.get_by_role("heading", name="Not decided").wait_for()
            page.wait_for_load_state()
        page.keyboard.press("n")
        page.keyboard.type("checked: <script>alert(1)</script>")
        page.keyboard.press("Escape")
        page.keyboard.press("c")
        page.get_by_role("heading", name="Confirmed by Demo Instructor").wait_for()
        for box in page.get_by_role("checkbox").all():
            box.check()
        page.get_by_label("Per cent off").fill("50")
        page.get_by_role("button", name="Apply the penalty").click()
        if number < 2:  # by the third pair, each of the three has 50% off already
            page.get_by_role("heading", name="This would change").wait_for()
            page.get_by_role("button", name="Confirm").click()
        expect(page.get_by_text("has 50% off")).to_have_count(2)
        page.wait_for_load_state()
    screenshot(page, "similar-pair")
    faults += serious_faults(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the case").click()

    page.goto(demo.assignment(title="Warm-up").item.similarity_url)
    expect(flagged.filter(has_text="Confirmed")).to_have_count(3)
    expect(flagged).to_have_count(3)
    penalised = exported()
    column = "Warm-up: word-count, similarity penalty %"
    assert {name for name, row in penalised.items() if row[column] == "50"} == set(RING)
    undo = page.get_by_role("button", name=f"Undo the penalty for {RING[0]}")
    undo.first.click()
    expect(page.get_by_text("No mark moved")).to_be_visible()  # the other case's still counts
    undo.click()
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("button", name="Undo")).to_have_count(4)
    assert float(exported()[RING[0]]["Warm-up"]) == 2 * float(penalised[RING[0]]["Warm-up"]) > 0

    page.goto("about:blank")
    page.set_content(download.value.path().read_text(encoding="utf-8"))
    expect(page.get_by_text("checked: <script>alert(1)</script>")).to_be_visible()
    assert page.locator("script").count() == 0
    screenshot(page, "similar-case")
    assert faults + serious_faults(page) == []
