"""Hands out links, chooses passwords through them, and looks at what those open."""

import html
import re

import pytest
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher
from sqlalchemy import select

from core.api import API
from core.db.notices import Mail
from core.db.people import Course
from tests.support.handles import CourseHandle

MAIL_SETTINGS = {
    "smtp_url": "smtp://mail.invalid",
    "mail_from": "portal@example.edu",
    "public_url": "http://testserver",
}
KNOWN = "known to the staff"
"""A password that a course's staff chose for somebody."""


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    """Makes hashing cheap in each module that imports it, for tests that choose many passwords."""
    hasher = Argon2Hasher(time_cost=1, memory_cost=64, parallelism=1)
    monkeypatch.setattr("portal.accounts.hashing._argon2", PasswordHash([hasher]))


def link_in(response):
    """The path of the password link that a page shows, or None."""
    found = re.search(r"/welcome/[\w-]+(?=</code>|\r)", response.text)
    return found[0] if found else None


def stamp_in(page, action):
    """The stamp of the values that a page's form for this action shows."""
    form = page.text.split(f'action="{action}"')[1]
    return html.unescape(re.search(r'name="form_stamp" value="(.*?)"', form)[1])


def choose_password(portal, link, password):
    """Sets a password through a link, and returns the browser, which is then signed in."""
    visitor = portal.visitor()
    response = visitor.post(link, password=password)
    assert response.status_code == 200, response.text
    return visitor


def hand_password(portal, staff, user_id, password):
    """Sets a password through a link that this member of staff was shown."""
    page = staff.post(f"{portal.course.member_url(user_id)}/link", by="hand")
    return choose_password(portal, link_in(page), password)


def password_by_mail(portal, address, password):
    """Sets a password as anybody can who reads the mail for this address."""
    portal.visitor().post("/forgot", email=address)
    with portal.services.session() as db:
        body = db.scalar(select(Mail.body).filter_by(address=address).order_by(Mail.id.desc()))
    return choose_password(portal, re.search(r"/welcome/\S+", body)[0], password)


def opened(visitor):
    """The titles of the courses that this browser gets into."""
    return [
        course.title
        for course in visitor.database.all(Course)
        if visitor.get(CourseHandle(course.id).url, follow_redirects=False).is_success
    ]


def opened_by(portal, login, password):
    """The titles of the courses that a login and password open. None if they are refused."""
    visitor = portal.visitor()
    response = visitor.post("/sign-in", email=login, password=password)
    return opened(visitor) if response.status_code == 200 else None


def new_token(visitor):
    """Makes an API token called Laptop, and returns it."""
    return re.search(r"mg_[\w-]+", visitor.post("/account/tokens", name="Laptop").text)[0]


def opened_by_token(portal, token):
    """The titles of the courses whose problems the API lists. None if it refuses the token."""
    response = portal.visitor().get(f"{API}/problems", headers={"authorization": f"Bearer {token}"})
    return sorted({each["course"] for each in response.json()}) if response.is_success else None
