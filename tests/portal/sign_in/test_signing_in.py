"""Signing in and out, and what guards the sign-in form."""

import pytest
from sqlalchemy import select

from core.db.people import BrowserSession, User
from portal.accounts import throttle
from portal.credentials.sessions import COOKIE
from tests.support.pages import heading
from tests.support.visitor import PASSWORD


def attempt(visitor, password, email="student@example.edu", **more):
    return visitor.post("/sign-in", email=email, password=password, **more)


def test_signing_in_replaces_the_cookie_and_stores_no_secret(portal):
    visitor = portal.visitor()
    visitor.token()
    planted = visitor.http.cookies[COOKIE]
    response = attempt(visitor, PASSWORD, email=" Student@Example.EDU ")
    assert heading(response) == "One"
    assert "HttpOnly" in response.history[0].headers["set-cookie"]
    with portal.services.session() as db:
        stored = db.scalar(select(BrowserSession.token_hash))
        assert db.get(User, portal.user_id("student")).password_hash.startswith("$argon2id$")
    assert len({planted, visitor.http.cookies[COOKIE], stored}) == 3


def test_signing_out_ends_the_session_on_the_server(portal):
    student = portal.visitor("student")
    thief = portal.visitor()
    cookie = {"cookie": f"{COOKIE}={student.http.cookies[COOKIE]}"}
    assert heading(thief.get("/account", headers=cookie)) == "Your account"
    student.post("/sign-out")
    assert heading(thief.get("/account", headers=cookie)) == "Sign in"


def test_a_new_password_ends_other_sessions(portal):
    here = portal.visitor("student")
    there = portal.visitor("student")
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
