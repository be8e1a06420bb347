"""An admin finds, changes and disables accounts."""

import re

from core.db.people import CourseRole, Membership, User
from tests.support.accounts import stamp_in
from tests.support.api import api_of
from tests.support.factories import enrol, make_student
from tests.support.pages import heading, soup


def test_a_stale_form_does_not_enable_an_account_again(portal):
    admin, path = portal.visitor("admin"), f"/admin/accounts/{portal.user_id('student')}"
    stale = stamp_in(admin.get(path), path)
    admin.post(path, name="student", is_disabled="on")
    assert admin.post(path, name="Renamed", form_stamp=stale).status_code == 409
    assert portal.get(User, portal.user_id("student")).is_disabled is True
    assert portal.get(User, portal.user_id("student")).name == "student"


def test_the_admin_finds_an_account_whatever_its_case_and_accents(portal):
    make_student(portal, "c", "Chloé Müller")
    admin = portal.visitor("admin")
    for search in ("CHLOÉ", "muller"):
        found = admin.get("/admin/accounts", params={"search": search}).text
        assert re.findall(r'href="/admin/accounts/(\d+)"', found) == [str(portal.user_id("c"))]


def test_disabling_an_account_ends_its_sessions_and_tokens(portal, student):
    api = api_of(portal, "student")[0]
    admin = portal.visitor("admin")
    assert heading(student.get("/account")) == "Your account"
    assert api.get("/api/v1/problems").status_code == 200
    admin.post(f"/admin/accounts/{portal.user_id('student')}", name="student", is_disabled="on")
    admin.post(f"/admin/accounts/{portal.user_id('student')}", name="student")
    assert (heading(student.get("/")), api.get("/api/v1/problems").status_code) == ("Sign in", 401)
    assert admin.post(f"/admin/accounts/{portal.user_id('admin')}", name="admin").status_code == 422


def test_an_account_shows_its_courses_with_its_role_in_each(portal):
    user_id = portal.user_id("student")
    enrol(portal, user_id, CourseRole.ASSISTANT, portal.other_course)
    portal.change(Membership, {"user_id": user_id, "role": "student"}, is_dropped=True)
    admin = portal.visitor("admin")
    page = soup(admin.get(f"/admin/accounts/{user_id}"))
    rows = [" ".join(each.get_text().split()) for each in page.select(".item > :first-child")]
    assert rows == ["Two Teaching assistant", "One Student, dropped · Marks"]
    assert {admin.get(link["href"]).status_code for link in page.select(".item a")} == {200}
    listed = soup(admin.get("/admin/accounts?search=student")).select(".course-line")
    assert [each.get_text(" ") for each in listed] == [
        "Two Teaching assistant",
        "One Student, dropped",
    ]


def test_the_list_of_accounts_pages_and_filters(portal):
    portal.add(*(User(name=f"Invented {number:03}") for number in range(150)))
    admin = portal.visitor("admin")

    def names(address):
        page = soup(admin.get(address))
        following = page.select_one("a[rel=next]")
        rest = names(following["href"]) if following else []
        return [each.get_text() for each in page.select("tbody a")] + rest

    assert names("/admin/accounts?show=waiting") == [f"Invented {n:03}" for n in range(150)]
    assert names("/admin/accounts?show=staff") == ["assistant", "instructor", "outsider"]
