"""Two students form a team and mend an upload, and their instructor exports the marks."""

from playwright.sync_api import expect

from tests.support.assignments import assign, in_days
from tests.support.browser.actions import click, upload
from tests.support.portal import seed_data
from tests.support.problems import copy_problem
from tests.support.scripts import FROM_WINDOWS
from tests.support.server import serving


def test_from_an_invitation_to_the_file_for_moodle(tmp_path, open_page, screenshot):
    folder = seed_data(tmp_path, copy=copy_problem(tmp_path / "copy"))
    with serving(folder, MAPGRADE_ENGINE="local") as server:
        with server.client("instructor") as instructor:
            instructor.post(
                f"{server.course.url}/people", name="Ada Absent", email="ada@example.edu"
            )
            warm_up = assign(instructor, title="Warm-up", closes_at=in_days(-1))
            pairs = assign(instructor, title="Pairs", team_size="2", students_form_teams="on")

        student = open_page(server, "student")
        student.goto(pairs.url)
        student.get_by_label("Team name").fill("Red")
        click(student, "Start a team")
        for who in ("ada", "classmate"):
            student.get_by_label("A classmate’s full name, email or id").fill(f"{who}@example.edu")
            click(student, "Invite")
            expect(student.get_by_role("status")).to_contain_text(
                f"invited {who}", ignore_case=True
            )
        classmate = open_page(server, "classmate")
        screenshot(classmate, "invited")
        classmate.get_by_role("link", name="Join or decline").click()
        click(classmate, "Join")
        expect(classmate.get_by_text("Red is full")).to_be_visible()
        screenshot(classmate, "own-team")

        upload(student, FROM_WINDOWS, server.problem.url)
        expect(student.locator("h1")).to_have_text("Rejected")
        classmate.goto(student.url)
        screenshot(classmate, "mend")
        click(classmate, "Mend and resubmit")
        expect(classmate.locator("h1")).to_have_text("Accepted")

        staff = open_page(server, "instructor")
        for name, path in (
            ("teams", pairs.teams_url),
            ("team", server.team("Red").url),
            ("delete-assignment", f"{warm_up.url}/delete"),
            ("rename-problem", f"{server.problem.url}/rename"),
        ):
            assert staff.goto(path).status == 200
            screenshot(staff, name)
        staff.goto(f"{server.course.url}/gradebook")
        staff.get_by_role("link", name="For Moodle").click()
        expect(staff.get_by_text("The file: 3 students")).to_be_visible()
        staff.get_by_label("Pairs").check()
        expect(staff.locator("#left-out")).to_contain_text("Ada Absent")
        screenshot(staff, "export")
        with staff.expect_download() as download:
            staff.get_by_role("link", name="Download moodle.csv").click()
        assert download.value.path().read_text(encoding="utf-8-sig").splitlines() == [
            "Email address,ID number,Warm-up,Pairs",
            "classmate@example.edu,,0,4",
            "student@example.edu,,0,4",
        ]
