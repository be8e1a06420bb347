"""An instructor corrects how a roster is read."""

from playwright.sync_api import expect

from tests.support.browser.accessibility import serious_faults
from tests.support.browser.actions import click, picked_files
from tests.support.portal import seed_data
from tests.support.server import serving

ROSTER = (
    "Kto;Legitymacja;Projekt\nŁucja Wiśniewska;21001;Sowy\nJiří Dvořák;21002;Sowy\n"
    "Bo Birch;1,23457E+17;Lisy\n"
).encode("cp1250")
COLUMNS = {"name": "1: Kto", "id": "2: Legitymacja", "team": "3: Projekt"}


def test_correcting_how_a_roster_is_read(tmp_path, open_page, screenshot):
    def upload(**options):
        page = open_page(server, "instructor", **options)
        page.goto(f"{server.course.url}/people")
        page.get_by_label("CSV or xlsx").set_input_files(picked_files({"r.csv": ROSTER}))
        click(page, "Preview")
        expect(page.get_by_role("alert")).to_contain_text("Choose which column holds what")
        return page

    def choose_columns(page):
        for field, column in COLUMNS.items():
            page.locator(f"[name=column_{field}]").select_option(label=column)
        click(page, "Update preview")
        expect(page.get_by_role("status")).to_contain_text("read as windows-1252")

    with serving(seed_data(tmp_path), MAPGRADE_ENGINE="local") as server:
        phone = upload(viewport={"width": 375, "height": 700}, color_scheme="dark")
        screenshot(phone, "roster-question-phone")
        faults = serious_faults(phone)
        choose_columns(phone)
        screenshot(phone, "roster-phone")
        assert faults + serious_faults(phone) == []
        assert phone.evaluate("document.documentElement.scrollWidth") <= 375

        page = upload(java_script_enabled=False)
        choose_columns(page)
        screenshot(page, "roster-without-scripts")
        page.get_by_label("Encoding").select_option("windows-1250")
        click(page, "Update preview")
        expect(page.get_by_role("cell", name="Łucja Wiśniewska")).to_be_visible()
        click(page, "Import")
        expect(page.get_by_role("link", name="Jiří Dvořák")).to_be_visible()
