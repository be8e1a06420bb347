"""The mail that the portal sends, and what staff see and do when it fails."""

import re

import pytest

from core.db.notices import Mail
from core.db.people import Membership, User
from tests.support.assignments import assign
from tests.support.mail import link_in_mail, mailing_portal
from tests.support.pages import heading
from tests.support.scripts import FAILS_HIDDEN, RIGHT
from tests.support.visitor import PASSWORD


@pytest.fixture
def mailing(tmp_path, local):
    with mailing_portal(tmp_path, local) as opened:
        yield opened


def test_an_invitation_is_mailed_and_not_shown_or_kept(mailing):
    portal, inbox = mailing
    page = portal.visitor("instructor").post(
        f"{portal.course.url}/people", name="New", email="new@example.edu"
    )
    portal.work()
    assert "/welcome/" not in page.text
    assert inbox[0]["To"] == "new@example.edu"
    assert portal.first(Mail).body == ""
    assert heading(portal.visitor().post(link_in_mail(inbox[0]), password=PASSWORD)) == "One"


def test_a_reset_goes_to_the_accounts_address_with_our_own_link(mailing):
    portal, inbox = mailing
    stranger = portal.visitor(base_url="https://forged.invalid")
    replies = [
        stranger.post("/forgot", email=f"{who}@example.edu").text for who in ("student", "nobody")
    ]
    portal.work()
    without_keys = [re.sub(r'_key" value="[\w-]+"', "", reply) for reply in replies]
    assert without_keys[0] == without_keys[1]
    (message,) = inbox
    portal.visitor().post(link_in_mail(message), password="a new password")
    portal.visitor().sign_in("student@example.edu", "a new password")


def test_mail_about_a_result_is_optional_and_keeps_hidden_results_back(mailing):
    portal, inbox = mailing
    assign(portal.visitor("instructor"), hidden_results="withheld")
    student = portal.visitor("student")
    student.post("/account/mail", wants_mail="on")
    for visitor in (student, portal.visitor("classmate")):
        visitor.submit("copy", FAILS_HIDDEN)
    portal.work()
    assert [(each["To"], each["Subject"]) for each in inbox] == [
        ("student@example.edu", "copy: Accepted on visible data")
    ]


def test_a_refused_invitation_never_looks_sent_and_can_be_sent_again(mailing):
    portal, inbox = mailing
    instructor = portal.visitor("instructor")
    assistant = portal.visitor("assistant")
    inbox.replies["RCPT"] = "550 5.1.1 No <such> user"
    page = instructor.post(f"{portal.course.url}/people", name="New", email="new@example.edu")
    assert "Link not mailed yet" in page.text
    assert "on its way" not in page.text
    portal.work()
    page = assistant.get(f"{portal.course.url}/people")
    assert "Link could not be mailed" in page.text
    assert "1 mail could not be sent" in page.text
    for visitor, path in (
        (assistant, f"{portal.course.url}/mail"),
        (portal.visitor("admin"), "/admin/mail"),
    ):
        assert "550 5.1.1 No &lt;such&gt; user" in visitor.get(path).text
    assert portal.first(Mail).body == ""

    outsider = portal.visitor("outsider")
    assert "new@example.edu" not in outsider.get(f"{portal.other_course.url}/mail").text
    assert (
        outsider.post(
            f"{portal.other_course.url}/mail/again", only=portal.first(Mail).id
        ).status_code
        == 422
    )

    inbox.replies.clear()
    portal.change(User, {"email": "new@example.edu"}, email="mended@example.edu")
    replies = [
        assistant.post(f"{portal.course.url}/mail/again", only=portal.first(Mail).id)
        for _ in range(2)
    ]
    assert [reply.status_code for reply in replies] == [200, 422]
    portal.work()
    assert inbox.addresses == ["mended@example.edu"]
    page = assistant.get(f"{portal.course.url}/people")
    assert "accepted by the mail server" in page.text
    assert "could not be" not in page.text
    assert heading(portal.visitor().post(link_in_mail(inbox[0]), password=PASSWORD)) == "One"


def test_failed_results_and_resets_are_sent_again_but_not_to_those_who_have_left(mailing):
    portal, inbox = mailing
    instructor = portal.visitor("instructor")
    inbox.replies["DATA"] = "554 5.7.1 Spam"
    for who in ("student", "classmate"):
        visitor = portal.visitor(who)
        visitor.post("/account/mail", wants_mail="on")
        visitor.submit("copy", RIGHT)
    for who in ("student", "assistant", "outsider"):
        portal.visitor().post("/forgot", email=f"{who}@example.edu")
    portal.work()
    instructor.post(portal.course.member_url(portal.user_id("classmate")), place="dropped")
    portal.change(User, {"email": "assistant@example.edu"}, is_disabled=True)
    page = instructor.get(f"{portal.course.url}/mail").text
    assert all(words in page for words in ("Failed: 4", "dropped", "disabled", "Send 2 again"))
    assert "Failed: 5" in portal.visitor("admin").get("/admin/mail").text

    inbox.replies.clear()
    assert "Queued 2 failed mails again" in instructor.post(f"{portal.course.url}/mail/again").text
    portal.work()
    assert inbox.addresses == ["student@example.edu"] * 2
    assert "/welcome/" in inbox[0].get_content()
    (submission,) = portal.submissions(user_id=portal.user_id("student"))
    assert submission.url in inbox[1].get_content()


def test_pages_say_when_the_server_takes_no_mail_and_an_admin_can_have_it_tried_now(mailing):
    portal, inbox = mailing
    admin = portal.visitor("admin")
    stranger = portal.visitor()
    inbox.replies["MAIL"] = "550 5.7.1 Not you"
    stranger.post("/forgot", email="student@example.edu")
    portal.work()
    for path in (
        f"{portal.course.url}/people",
        f"{portal.course.url}/mail",
        "/admin/mail",
        "/admin/queues",
    ):
        assert "550 5.7.1 Not you" in admin.get(path).text, path
    assert "last try to send mail failed" in stranger.get("/forgot").text

    inbox.replies.clear()
    admin.post("/admin/mail/now")
    portal.work()
    assert inbox.addresses == ["student@example.edu"]
    assert "last try" not in stranger.get("/forgot").text


def test_a_result_is_sent_again_only_to_the_address_that_its_course_knows(mailing):
    portal, inbox = mailing
    inbox.replies["RCPT"] = "550 5.1.1 No such user"
    student = portal.visitor("student")
    student.post("/account/mail", wants_mail="on")
    student.submit("copy", RIGHT)
    portal.work()
    its_own = {"trusts_email": False, "roster_email": "listed@example.edu"}
    portal.change(Membership, {"user_id": portal.user_id("student")}, **its_own)
    inbox.replies.clear()
    portal.visitor("instructor").post(f"{portal.course.url}/mail/again")
    portal.work()
    assert inbox.addresses == ["listed@example.edu"]
