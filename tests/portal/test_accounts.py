import re

import pytest
from sqlalchemy import select

from core.db.notices import AuditEntry, AuditSubject
from core.db.people import ApiToken, BrowserSession, User
from portal.accounts import throttle
from portal.credentials.sessions import COOKIE
from tests.support.accounts import link_in, stamp_in
from tests.support.assignments import assign
from tests.support.pages import heading, previewed
from tests.support.scripts import RIGHT
from tests.support.visitor import PASSWORD


def attempt(visitor, password, email="student@example.edu", **more):
    return visitor.post("/sign-in", email=email, password=password, **more)


def test_signing_in_replaces_the_cookie_and_stores_no_secret(portal):
    visitor = portal.visitor()
    visitor.token()
    planted = visitor.http.cookies[COOKIE]
    response = attempt(visitor, PASSWORD, email=" Student@Example.EDU ")
    assert heading(response) == "Problems"
    assert "HttpOnly" in response.history[0].headers["set-cookie"]
    with portal.services.session() as db:
        stored = db.scalar(select(BrowserSession.token_hash))
        assert db.get(User, portal.user_id("student")).password_hash.startswith("$argon2id$")
    assert len({planted, visitor.http.cookies[COOKIE], stored}) == 3


def test_signing_out_ends_the_session_on_the_server(portal):
    student, thief = portal.visitor("student"), portal.visitor()
    cookie = {"cookie": f"{COOKIE}={student.http.cookies[COOKIE]}"}
    assert heading(thief.get("/account", headers=cookie)) == "Your account"
    student.post("/sign-out")
    assert heading(thief.get("/account", headers=cookie)) == "Sign in"


def test_a_new_password_ends_other_sessions(portal):
    here, there = portal.visitor("student"), portal.visitor("student")
    assert here.post("/account/password", current="wrong", password="x" * 10).status_code == 422
    assert here.post("/account/password", current=PASSWORD, password="short").status_code == 422
    assert here.post("/account/password", current=PASSWORD, password="x" * 10).status_code == 200
    assert heading(there.get("/account")) == "Sign in"
    assert attempt(there, "x" * 10).status_code == 200


@pytest.mark.parametrize("email", ["student@example.edu", "nobody@example.edu"])
def test_guessing_is_throttled_whether_or_not_the_account_exists(email, portal):
    guesser = portal.visitor(client=("192.0.2.1", 1))
    codes = [
        attempt(guesser, "guess", email).status_code
        for _ in range(throttle.PER_ACCOUNT_AND_ADDRESS)
    ]
    assert set(codes) == {401}
    assert attempt(guesser, PASSWORD, email).status_code == 429
    assert attempt(portal.visitor(), PASSWORD).status_code == 200


@pytest.mark.parametrize(
    "target", ["//elsewhere.invalid", "/\\elsewhere", "https://x.invalid", "/\t/x"]
)
def test_sign_in_leads_only_to_our_own_pages(target, portal):
    assert attempt(portal.visitor(), PASSWORD, next=target).history[0].headers["location"] == "/"


def test_a_form_needs_this_sessions_token_and_our_own_origin(portal):
    student = portal.visitor("student")
    for token, headers in (
        ("", {}),
        ("é", {}),
        (portal.visitor("classmate").token(), {}),
        (student.token(), {"sec-fetch-site": "same-site"}),
    ):
        response = student.http.post("/sign-out", data={"csrf_token": token}, headers=headers)
        assert response.status_code == 403
    assert heading(student.get("/account")) == "Your account"


def test_every_page_has_a_strict_policy(portal):
    for path in ("/sign-in", "/absent", "/static/style.css"):
        policy = portal.visitor().get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_an_invitation_works_once(portal):
    added = portal.visitor("instructor").post(
        f"{portal.course.url}/people", name="New", email="new@example.edu", role="student"
    )
    link = link_in(added)
    assert portal.visitor().post(link, password="short").status_code == 422
    assert heading(portal.visitor().post(link, password=PASSWORD)) == "Problems"
    assert portal.visitor().post(link, password="somebody else's").status_code == 410


def test_only_an_admin_makes_a_link_for_staff(portal, instructor):
    for who in ("admin", "outsider"):
        added = instructor.post(
            f"{portal.course.url}/people", email=f"{who}@example.edu", role="student"
        )
        assert (added.status_code, link_in(added)) == (200, None)
    for staff in map(portal.user_id, ("instructor", "assistant", "admin")):
        assert instructor.post(f"{portal.course.member_url(staff)}/link").status_code == 403
    assert link_in(
        portal.visitor("admin").post(
            f"{portal.course.member_url(portal.user_id('assistant'))}/link"
        )
    )


def test_a_stale_form_does_not_enable_an_account_again(portal):
    admin, path = portal.visitor("admin"), f"/admin/accounts/{portal.user_id('student')}"
    stale = stamp_in(admin.get(path), path)
    admin.post(path, name="student", is_disabled="on")
    assert admin.post(path, name="Renamed", form_stamp=stale).status_code == 409
    assert (
        portal.get(User, portal.user_id("student")).is_disabled,
        portal.get(User, portal.user_id("student")).name,
    ) == (True, "student")


def test_a_stale_form_does_not_undo_a_change_of_role(portal, instructor):
    path = portal.course.member_url(portal.user_id("assistant"))
    stale = stamp_in(instructor.get(f"{portal.course.url}/people"), path)
    portal.visitor("admin").post(path, place="dropped")
    assert instructor.post(path, place="assistant", form_stamp=stale).status_code == 409
    assert portal.visitor("assistant").get(portal.course.url).status_code == 404


def test_making_a_student_staff_shows_the_marks_that_would_go(portal, instructor, student):
    assign(instructor)
    student.submit("copy", RIGHT)
    portal.work()
    page = instructor.propose(
        portal.course.member_url(portal.user_id("student")), place="assistant"
    )
    assert previewed(page) == [("student", "A1, copy", "10", "–")]
    assert student.get(f"{portal.course.url}/gradebook").status_code == 404


def test_the_admin_finds_an_account_whatever_its_case_and_accents(portal, instructor):
    instructor.post(f"{portal.course.url}/people", name="Chloé Müller", email="c@example.edu")
    admin = portal.visitor("admin")
    for search in ("CHLOÉ", "muller"):
        found = admin.get("/admin/accounts", params={"search": search}).text
        assert re.findall(r'href="/admin/accounts/(\d+)"', found) == [str(portal.user_id("c"))]


def test_the_audit_log_has_links_passwords_and_tokens_but_no_secret(portal, instructor):
    link = link_in(
        instructor.post(f"{portal.course.url}/people", name="New", email="new@example.edu")
    )
    new = portal.visitor()
    new.post(link, password=PASSWORD)
    new.post("/account/tokens", name="Laptop")
    new.post(f"/account/tokens/{portal.first(ApiToken).id}/revoke")
    new.post("/account/password", current=PASSWORD, password="another password")
    with portal.services.session() as db:
        about_them = (
            select(AuditEntry.detail).join(AuditSubject).filter_by(user_id=portal.user_id("new"))
        )
        details = db.scalars(about_them.order_by(AuditEntry.id)).all()
    assert [each.replace("New (new@example.edu)", "X") for each in details] == [
        "Added X as a student",
        "Made a password link to hand to X",
        "The password of X for the course One was set through a link that was handed out",
        "X made the token “Laptop” for the course One",
        "X revoked the token “Laptop”",
        "X changed their password for the course One",
    ]
