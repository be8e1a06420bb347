"""One term, from the roster to the exported marks."""

import csv

from playwright.sync_api import expect

from tests.support.assignments import in_days
from tests.support.browser.actions import click, picked_files, upload
from tests.support.portal import seed_data
from tests.support.problems import COPY_STAGE, SAMPLE
from tests.support.scripts import DISTINCT, FAILS_HIDDEN, WRONG
from tests.support.server import serving
from tests.support.visitor import PASSWORD
from tests.support.zips import zipped

ROSTER = "Invented class\n\nNAME;ID;Team\nAna;001;Owls\nBen;002;Owls\nCéline;003;\nDev;004;\n"
PACKAGE = {
    "problem.toml": f'title = "Echo"\n{COPY_STAGE}{SAMPLE}'
    '[[dataset]]\nname = "hidden"\ninput = "h.txt"',
    "in.txt": "a\t1\n",
    "out.txt": "a\t1\n",
    "h.txt": "M\t1\n",
    **{f"solutions/accepted/reference/{role}": text for role, text in DISTINCT.items()},
}


def download(page, clickable):
    with page.expect_download() as waiting:
        clickable.click()
    with waiting.value.path().open(encoding="utf-8-sig", newline="") as file:
        return {row["Name"]: row for row in csv.DictReader(file)}


def test_a_term_from_roster_to_export(tmp_path, open_page, screenshot):
    with serving(seed_data(tmp_path), MAPGRADE_ENGINE="local") as server:
        staff = open_page(server, "instructor")
        staff.goto(f"{server.course.url}/people")
        staff.get_by_label("CSV or xlsx").set_input_files(
            picked_files({"r.csv": ROSTER.encode("cp1252")})
        )
        click(staff, "Preview")
        staff.get_by_label("Drop the 2 not in this file").check()
        screenshot(staff, "roster")
        click(staff, "Import")
        links = download(staff, staff.get_by_role("button", name="Invite"))

        staff.goto(f"{server.course.url}/new-problem")
        package = zipped(PACKAGE | {"statement.md": b"Copy the input."})
        staff.get_by_label("Drop the problem").set_input_files(picked_files({"p.zip": package}))

        def publish(version):
            staff.locator("#tab-release").click()
            click(staff, "Verify and publish")
            expect(staff.get_by_text(f"Published as version {version}")).to_be_visible()

        publish(1)
        staff.goto(f"{server.course.url}/new-assignment")
        staff.get_by_label("echo").check()
        terms = {"Title": "Week 1", "sample (visible)": "4", "hidden (hidden)": "6"}
        terms |= {
            "Opens": in_days(-9),
            "Due": in_days(1),
            "Late penalty": "15",
            "Largest team": "2",
        }
        for label, value in terms.items():
            staff.get_by_label(label).first.fill(value)
        screenshot(staff, "assignment-form")
        click(staff, "Save")
        staff.get_by_role("link", name="Teams").click()
        click(staff, "Make teams")
        owls = staff.get_by_role("row").filter(has_text="Owls")
        expect(owls.locator(".members a")).to_have_text(["Ana", "Ben"])

        def submit(name, scripts, verdict, warning):
            page = open_page(server)
            page.goto(links[name]["Link"])
            page.get_by_label("Password").fill(PASSWORD)
            click(page, "Save and sign in")
            page.get_by_role("link", name="Echo").click()
            expect(page.locator(".terms")).to_contain_text(warning)
            screenshot(page, f"terms-{links[name]['ID']}")
            upload(page, scripts, server.course.problem_url("echo"))
            expect(page.locator("h1")).to_have_text(verdict)
            expect(page.get_by_text("Result not released yet")).to_be_visible()
            screenshot(page, f"result-{links[name]['ID']}")
            page.goto(server.course.url)
            expect(page.locator(".own-mark")).to_contain_text("of 4 on visible data")
            screenshot(page, f"course-{links[name]['ID']}")

        submit("Ana", FAILS_HIDDEN, "Accepted on visible data", "Each day late takes 15% off")
        # Time passes: the deadline comes to lie a day and a half back, but after Ana's upload.
        server.shift_back(days=2.5)

        def open_student(name):
            staff.goto(f"{server.course.url}/gradebook")
            staff.get_by_role("link", name=name).click()

        open_student("Dev")
        staff.get_by_text("Give an extension").click()
        staff.get_by_label("New deadline").fill(in_days(1))
        staff.get_by_label("Reason for it").fill("Ill")
        click(staff, "Set the deadline")
        submit(
            "Céline",
            DISTINCT,
            "Accepted on visible data",
            "An upload now is 2 days late, which takes 30% off",
        )
        submit("Dev", WRONG, "Wrong answer", "extended")

        staff.goto(f"{server.course.problem_url('echo')}/edit/datasets")
        staff.get_by_text("Edit the dataset hidden").click()
        hidden = staff.locator("#datasets-1")
        hidden.locator("[type=file]").set_input_files(picked_files({"fair.txt": b"b\t2\n"}))
        hidden.get_by_label("Use it as").select_option("replace:input")
        click(hidden, "Upload")
        expect(staff.get_by_role("link", name="fair.txt")).to_be_visible()
        publish(2)
        screenshot(staff, "outdated")
        click(staff, "Regrade those")
        expect(staff.get_by_text("3 of 3 done")).to_be_visible()
        expect(staff.locator("tbody tr")).to_have_text(
            ["Ana 001 Week 1, echo 4 10", "Ben 002 Week 1, echo 4 10"]
        )
        screenshot(staff, "regrade")
        click(staff, "Confirm")

        open_student("Dev")
        staff.get_by_text("Override the mark of echo").click()
        staff.get_by_label("Mark", exact=False).first.fill("2,5")
        staff.get_by_label("Reason, which the student sees").fill("The mapper is right")
        screenshot(staff, "override")
        click(staff, "Set the mark")
        expect(staff.locator("tbody tr")).to_have_text(["Dev 004 Week 1, echo 0 2.5"])
        screenshot(staff, "preview")
        click(staff, "Confirm")
        screenshot(staff, "student-page")
        staff.goto(f"{server.course.url}/gradebook")
        rows = download(staff, staff.get_by_role("link", name="CSV"))

    worked_out = {"Ana": 4 + 6, "Ben": 4 + 6, "Céline": (4 + 6) * (100 - 2 * 15) / 100, "Dev": 2.5}
    assert {name: float(row["Total"]) for name, row in rows.items()} == worked_out
    assert rows["Ana"]["ID"] == "001"
