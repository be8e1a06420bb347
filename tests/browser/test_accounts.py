"""A password is reset in one course, and two accounts are merged."""

from playwright.sync_api import expect

from tests.support.browser.accessibility import serious_faults
from tests.support.browser.actions import click, picked_files
from tests.support.portal import seed_data
from tests.support.server import serving
from tests.support.visitor import PASSWORD

CANVAS = b'Student,ID,SIS User ID,SIS Login ID,Section\n"Rao, Asha",1042,00123,x1,A\n'
MOODLE = b"First name,Last name,Email address\nAsha,Rao,asha@example.edu\n"


def test_a_reset_in_one_course_and_a_merge(tmp_path, open_page, screenshot):
    faults = []

    def look_at(page, name):
        screenshot(page, name)
        faults.extend(serious_faults(page))

    with serving(seed_data(tmp_path), MAPGRADE_ENGINE="local") as server:
        with server.client("outsider") as outsider:
            outsider.post(f"{server.other_course.url}/people", email="student@example.edu")
        staff = open_page(server, "instructor")
        staff.goto(f"{server.course.url}/people")
        for roster in (CANVAS, MOODLE):
            staff.get_by_label("CSV or xlsx").set_input_files(picked_files({"r.csv": roster}))
            click(staff, "Preview")
            look_at(staff, "roster-same-name")
            click(staff, "Import")
        staff.get_by_role("row", name="student@example.edu").get_by_text("New link").click()
        link = staff.locator(".secret").inner_text()
        look_at(staff, "people-link")

        student = open_page(server, viewport={"width": 375, "height": 700})
        student.goto(link)
        look_at(student, "course-password")
        student.get_by_label("Password").fill("a new password")
        click(student, "Save and sign in")
        look_at(student, "courses-locked")
        student.get_by_role("link", name="Give that password").click()
        student.get_by_label("That course’s password").fill(PASSWORD)
        look_at(student, "unlock")
        click(student, "Open")
        expect(student.get_by_role("link", name="Two")).to_be_visible()

        admin = open_page(server, "admin")
        admin.goto(f"/admin/accounts/{server.user_id('asha')}")
        admin.get_by_role("link", name="Merge with another account").click()
        look_at(admin, "merge-choose")
        admin.locator("a[href*=merge]", has_text="Asha Rao").click()
        look_at(admin, "merge")
        click(admin, "Merge")
        expect(admin.get_by_text("student, id 00123")).to_be_visible()
        look_at(admin, "merged")
    assert faults == []
