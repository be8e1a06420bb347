"""A new portal's first link, its admin and its first student."""

import re

from playwright.sync_api import expect

from tests.support.server import serving


def test_the_first_link_makes_an_admin_who_invites_a_student(tmp_path, open_page, screenshot):
    with serving(tmp_path, MAPGRADE_ENGINE="local") as server:
        link = re.search(r"http\S+/welcome/\S+", server.log.read_text())[0]
        admin = open_page(server, timezone_id="Asia/Shanghai")
        admin.goto(link)
        admin.get_by_label("Your name").fill("First Admin")
        admin.get_by_label("Email").fill("first@example.edu")
        admin.get_by_label("Password").fill("a long enough one")
        admin.get_by_label("Course title").fill("Big Data")
        expect(admin.get_by_label("Time zone")).to_have_value("Asia/Shanghai")
        screenshot(admin, "setup")
        admin.get_by_role("button", name="Create").click()

        admin.get_by_role("link", name="People").click()
        admin.get_by_label("Full name").fill("New Student")
        admin.get_by_label("Email address").fill("new@example.edu")
        admin.get_by_role("button", name="Add").click()
        invitation = admin.locator(".secret").inner_text()
        screenshot(admin, "people")

        student = open_page(server)
        assert student.goto(link).status == 410
        student.goto(invitation)
        student.get_by_label("Password").fill("another long one")
        student.get_by_role("button", name="Save and sign in").click()
        expect(student.get_by_role("link", name="Strike rate")).to_be_visible()
        expect(student.get_by_role("link", name="People")).to_have_count(0)
        screenshot(student, "course")
