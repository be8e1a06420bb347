"""What the sender does with each answer of a mail server, and how it shares the connection."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select

from core.db.base import now
from core.db.notices import Mail, MailConnection, MailType
from core.db.people import OneTimeLink
from core.db.work import Lane, PausedLane, WorkState
from tests.support.mail import (
    HANG_UP,
    end_the_waits,
    free_port,
    mail_server,
    mail_settings,
    mailing_portal,
)
from tests.support.portal import open_portal, seed_data
from tests.support.server import serving
from tests.support.waiting import wait_for
from worker.mail.sending import MAIL_WAITS, send_waiting_mail
from worker.runtime.dispatch import SLOT_POOLS

ANN, BOB = "ann@example.edu", "bob@example.edu"


@pytest.fixture
def mailing(tmp_path, local):
    with mailing_portal(tmp_path, local, login="portal:secret@") as opened:
        yield opened


@pytest.fixture(params=["sqlite", "postgresql"])
def either_mailing(request, tmp_path, local):
    url = request.getfixturevalue("postgres")() if request.param == "postgresql" else None
    with mailing_portal(tmp_path, local, database_url=url) as opened:
        yield opened


def queue(portal, *addresses, **columns):
    with portal.services.session.begin() as db:
        text = {"subject": "Hello", "body": "Text"}
        db.add_all(Mail(address=address, **text | columns) for address in addresses)


def states(portal):
    with portal.services.session() as db:
        return list(db.scalars(select(Mail.state).order_by(Mail.id)))


@pytest.mark.parametrize(
    ("command", "reply"),
    [("RCPT", "452 4.2.2 Mailbox full"), ("DATA", "451 4.7.1 Greylisted"), ("DATA", HANG_UP)],
)
def test_a_mail_that_is_put_off_is_sent_later_and_holds_up_no_other(command, reply, mailing):
    portal, inbox = mailing
    inbox.replies[command, ANN] = reply
    queue(portal, ANN, BOB)
    portal.work()
    assert (inbox.addresses, states(portal)) == ([BOB], ["queued", "done"])
    assert ("connection" if reply == HANG_UP else reply) in portal.first(Mail).error

    inbox.replies.clear()
    portal.work()
    assert inbox.addresses == [BOB]
    end_the_waits(portal)
    portal.work()
    assert (inbox.addresses, portal.first(Mail).error) == ([BOB, ANN], None)


def test_a_mail_is_given_up_only_after_five_days_of_tries(mailing):
    portal, inbox = mailing
    inbox.replies["RCPT"] = "450 Try later"
    queue(portal, ANN)
    waited = timedelta()

    def skip_the_wait(_):
        nonlocal waited
        waited += max(timedelta(), portal.first(Mail).due_at - now())
        portal.change(Mail, due_at=now())

    send_waiting_mail(portal.services, sleep=skip_the_wait)
    mail = portal.first(Mail)
    assert (mail.state, mail.deferrals) == ("failed", len(MAIL_WAITS))
    assert waited > timedelta(days=4.9)
    assert "five days" in mail.error


@pytest.mark.parametrize(
    ("command", "reply"), [("RCPT", "550 5.1.1 No such user"), ("DATA", "554 5.7.1 Spam")]
)
def test_a_refused_mail_is_not_tried_again(command, reply, mailing):
    portal, inbox = mailing
    inbox.replies[command, ANN] = reply
    queue(portal, ANN, BOB)
    portal.work()
    assert (states(portal), inbox.connections) == (["failed", "done"], 1)
    assert reply in portal.first(Mail).error


@pytest.mark.parametrize("code", [451, 554])
def test_a_reply_that_quotes_the_link_does_not_show_it_to_staff(code, mailing):
    portal, inbox = mailing
    portal.visitor().post("/forgot", email="instructor@example.edu")
    link = re.search(r"https://\S+/welcome/(\S+)", portal.first(Mail).body)
    inbox.replies["DATA"] = f"{code} Blocked URL <{link[0]}> in the text"
    portal.work()
    page = portal.visitor("assistant").get(f"{portal.course.url}/mail").text
    assert "Blocked URL" in page
    assert link[1] not in page


def test_a_notice_that_was_held_up_says_when_it_was_written(mailing):
    portal, inbox = mailing
    queue(portal, ANN, course_id=portal.course.id, created_at=datetime(2020, 3, 1, 12, tzinfo=UTC))
    portal.work()
    assert "This mail of 1 Mar 2020, 20:00" in inbox[0].get_content()


def test_odd_addresses_and_subjects_stop_no_other_mail(mailing):
    portal, inbox = mailing
    queue(portal, "chloé@example.edu")
    queue(portal, BOB, subject="Größe\nBcc: ann@example.edu", body="Grüße")
    portal.work()
    assert (states(portal), inbox.addresses) == (["failed", "done"], [BOB])
    assert "beyond ASCII" in portal.first(Mail).error
    assert (inbox[0]["Subject"], inbox[0].get_content().strip()) == (f"Größe Bcc: {ANN}", "Grüße")


@pytest.mark.parametrize(
    ("command", "reply", "advice"),
    [
        ("AUTH", "535", "MAPGRADE_SMTP_URL"),
        ("MAIL", "530 5.7.0 Authentication required", "MAPGRADE_SMTP_URL"),
        ("MAIL", "550 5.7.1 Not you", "MAPGRADE_MAIL_FROM"),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user", "MAPGRADE_MAIL_FROM"),
        ("DATA", "554 5.2.252 SendAsDenied", "MAPGRADE_MAIL_FROM"),
        ("DATA", "550 5.4.5 Daily sending limit exceeded", "MAPGRADE_MAIL_FROM"),
        ("RCPT", "421 4.4.2 Submission rate exceeded", "takes no mail now"),
    ],
)
def test_a_refused_login_or_sender_loses_no_mail(command, reply, advice, mailing):
    portal, inbox = mailing
    inbox.replies[command] = reply
    if command == "AUTH":
        inbox.password = "changed"
    queue(portal, ANN, BOB, deferrals=len(MAIL_WAITS))
    for _ in range(10):
        end_the_waits(portal)
        portal.work()
        portal.work()  # within the wait, so it must not connect
    assert (states(portal), inbox.connections) == (["queued", "queued"], 10)
    problem = portal.first(MailConnection).error
    assert reply in problem
    assert advice in problem
    assert "secret" not in problem

    inbox.replies, inbox.password = {}, "secret"
    end_the_waits(portal)
    portal.work()
    assert (sorted(inbox.addresses), portal.first(MailConnection).error) == ([ANN, BOB], None)


def test_mail_waits_for_a_server_that_is_down(tmp_path, local):
    port = free_port()
    with open_portal(tmp_path, local, **mail_settings(port)) as portal:
        queue(portal, ANN)
        for _ in range(10):
            portal.work()
            end_the_waits(portal)
        assert "cannot connect" in portal.first(MailConnection).error
        with mail_server(port) as inbox:
            portal.work()
        assert inbox.addresses == [ANN]


def test_a_server_without_tls_gets_neither_the_password_nor_the_mail(tmp_path, local):
    port = free_port()
    settings = mail_settings(port) | {"smtp_url": f"smtp://portal:secret@127.0.0.1:{port}"}
    with mail_server(port) as inbox, open_portal(tmp_path, local, **settings) as portal:
        queue(portal, ANN)
        portal.work()
        assert (inbox, states(portal)) == ([], ["queued"])
        assert "STARTTLS" in portal.first(MailConnection).error


def test_a_link_that_expired_or_was_replaced_is_never_sent(either_mailing):
    portal, inbox = either_mailing
    stranger = portal.visitor()
    inbox.replies["RCPT"] = "452 Mailbox full"
    stranger.post("/forgot", email="classmate@example.edu")
    portal.work()
    portal.change(OneTimeLink, expires_at=now())
    for _ in range(2):
        stranger.post("/forgot", email="student@example.edu")
    inbox.replies.clear()
    end_the_waits(portal)
    portal.work()
    assert inbox.addresses == ["student@example.edu"]
    assert states(portal) == ["failed", "failed", "done"]
    expired = portal.first(Mail)
    assert expired.body == ""
    assert "expired" in expired.error
    assert "452" in expired.error


def test_mail_goes_at_the_set_pace_through_one_connection_and_a_reset_goes_first(mailing):
    portal, inbox = mailing
    invited = [f"new{number}@example.edu" for number in range(6)]
    queue(portal, *invited, kind=MailType.INVITATION)
    pauses = []

    def pause(seconds):
        pauses.append((len(inbox), seconds))
        if len(inbox) == 2:
            queue(portal, BOB)
            portal.visitor().post("/forgot", email="student@example.edu")

    send_waiting_mail(portal.services, sleep=pause)
    assert inbox.addresses == [*invited[:2], "student@example.edu", BOB, *invited[2:]]
    assert (pauses, inbox.connections) == ([(sent, 60 / 25) for sent in range(9)], 1)


def test_of_several_workers_only_one_talks_to_the_server(either_mailing):
    portal, inbox = either_mailing
    addresses = [f"new{number}@example.edu" for number in range(5)]
    queue(portal, *addresses)
    others_have_left = threading.Semaphore(0)
    together = threading.Barrier(4)

    def pause(_):
        if not inbox:
            for _ in range(3):
                assert others_have_left.acquire(timeout=60)

    def worker(_):
        together.wait()
        send_waiting_mail(portal.services, sleep=pause)
        others_have_left.release()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(worker, range(4)))
    assert (inbox.addresses, inbox.connections) == (addresses, 1)


def test_a_worker_whose_lease_has_gone_to_another_sends_no_more(mailing):
    portal, inbox = mailing
    queue(portal, ANN, BOB)

    def stall(_):
        if inbox:
            portal.change(MailConnection, due_at=now())
            portal.work()
            queue(portal, "late@example.edu")

    send_waiting_mail(portal.services, sleep=stall)
    assert (inbox.addresses, states(portal)[2]) == ([ANN, BOB], "queued")


def test_pausing_the_lane_or_stopping_the_worker_ends_a_batch(mailing):
    portal, inbox = mailing
    queue(portal, ANN, BOB, ANN)
    send_waiting_mail(portal.services, is_stopping=lambda: bool(inbox), sleep=lambda _: None)

    def pause_the_lane(_):
        if len(inbox) == 2:
            with portal.services.session.begin() as db:
                db.add(PausedLane(lane=Lane.MAIL))

    send_waiting_mail(portal.services, sleep=pause_the_lane)
    assert states(portal) == ["done", "done", "queued"]
    assert portal.first(MailConnection).state is WorkState.QUEUED


def test_mail_shares_its_slot_with_no_other_lane():
    assert [pool.lanes for pool in SLOT_POOLS if Lane.MAIL in pool.lanes] == [(Lane.MAIL,)]


def test_a_real_worker_sends_mail(tmp_path):
    port = free_port()
    settings = mail_settings(port) | {"public_url": "http://grader.example.edu", "engine": "local"}
    variables = {f"MAPGRADE_{name.upper()}": value for name, value in settings.items()}
    with mail_server(port) as inbox, serving(seed_data(tmp_path), **variables) as server:
        with server.client() as stranger:
            stranger.post("/forgot", email="student@example.edu")
        wait_for(lambda: inbox)
    assert inbox.addresses == ["student@example.edu"]
