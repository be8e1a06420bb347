"""Releasing marks by hand, and that nothing of them shows before."""

import re

import pytest

from core.db.assignments import Assignment, HiddenResults, Override
from core.db.notices import AuditEntry, Mail
from core.db.people import User
from core.db.rubrics import Marking, Rubric
from tests.support.api import api_of
from tests.support.factories import make_assignment, make_item, make_student
from tests.support.forms import PageForm
from tests.support.pages import own_marks, said, soup, without_keys
from tests.support.portal import open_portal
from tests.support.rubrics import (
    DUE,
    graded,
    item_url,
    make_marking,
    make_rubric,
    release,
    shown_to,
    ticks_of,
)
from tests.support.written_reports import ask_for_report, make_report
from worker.mail.result_mail import add_result_mails


@pytest.fixture
def portal(tmp_path, local):
    """A portal that queues mail. Nothing here sends it."""
    mail = {"smtp_url": "smtp://127.0.0.1:9", "public_url": "http://testserver"}
    with open_portal(tmp_path, local, mail_from="portal@example.edu", **mail) as opened:
        opened.change(User, wants_mail=True)
        yield opened


def release_form(visitor, item):
    return PageForm(visitor, item_url(item, "release"), item_url(item, "release"))


class Student:
    """All that one student can be told: every page that links lead to, the API, and result mail."""

    def __init__(self, portal, login, item, submissions):
        self.portal = portal
        self.browser = portal.visitor(login)
        self.api, _ = api_of(portal, login)
        self.item = item
        self.submissions = submissions

    def everything(self):
        portal = self.portal
        told = {}
        waiting = {portal.course.url, self.item.assignment.url, item_url(self.item, "feedback")}
        waiting |= {each.url for each in self.submissions}
        while waiting:
            address = waiting.pop()
            page = self.browser.get(address)
            is_page = page.headers.get("content-type", "").startswith("text/html")
            told[address] = (page.status_code, without_keys(page) if is_page else None)
            links = re.findall(r'href="(/(?:courses|submissions)/[^"#&]+)["#]', page.text)
            waiting |= set(links) - told.keys() if is_page else set()
        for path in ("/api/v1/problems", *(each.api_url for each in self.submissions)):
            told[path] = self.api.get(path).json()
        with portal.services.session() as db:
            run_id = portal.run_of(self.submissions[-1]).id
            [mail] = add_result_mails(db, portal.services.settings, run_id)
            return told | {"mail": (mail.subject, mail.body)}


@pytest.mark.parametrize("is_released", [False, True], ids=["not released", "results withheld"])
def test_students_see_exactly_what_they_would_if_nobody_had_marked(portal, is_released):
    hidden = HiddenResults.WITHHELD if is_released else HiddenResults.RELEASED
    terms = {"due_at": DUE, "late_percent": 20, "has_leaderboard": True, "hidden_results": hidden}
    item = make_item(portal, make_assignment(portal, **terms))
    rubric = make_rubric(portal, item)
    ask_for_report(portal, item)
    report = make_report(portal, item, [portal.user_id("student")])
    own = [
        graded(portal, "student", item, ["hidden"]),
        graded(portal, "student", item, days_late=1),
    ]
    other = graded(portal, "classmate", item)
    portal.add(Override(item_id=item.id, user_id=portal.user_id("classmate"), points=9, reason="x"))
    students = [Student(portal, "student", item, own), Student(portal, "classmate", item, [other])]
    before = [each.everything() for each in students]
    assert all(len(told) > 8 for told in before)

    words = {"remark": "Secret", "adjustment": 1, "adjustment_reason": "Secret"}
    make_marking(portal, item, own[0], report.id, ticks_of(rubric, "No combiner"), **words)
    make_marking(portal, item, own[1], ticks=ticks_of(rubric, "Clear names"), is_complete=False)
    make_marking(portal, item, other, **words)
    if is_released:
        release(portal, item)
    assert [each.everything() for each in students] == before

    release(portal, item)
    portal.change(Assignment, hidden_results=HiddenResults.RELEASED)
    after = students[0].everything()
    assert "13 of 18" in after["mail"][1]
    assert "13 of 18" in after[item.assignment.url][1]


def test_releasing_lists_the_unfinished_and_mails_the_marked(portal, item, rubric, instructor):
    for login in ("ana", "ben", "idle"):
        make_student(portal, login)
    work = {
        who: graded(portal, who, item, ["hidden"]) for who in ("student", "classmate", "ana", "ben")
    }
    make_marking(portal, item, work["student"], ticks=ticks_of(rubric, "Clear names"))
    make_marking(portal, item, work["ana"], is_complete=False)
    make_marking(portal, item, work["ben"])
    graded(portal, "ben", item)
    portal.change(User, {"name": "ben"}, wants_mail=False)
    page = soup(instructor.get(item_url(item, "release")))
    groups = {each["id"]: each.li.text for each in page.select("section[id]:has(.names)")}
    assert groups == {"unmarked": "classmate", "partial": "ana", "outdated": "ben"}

    done = release_form(instructor, item).send({"action": "release"})
    assert "2 of 4 students marked. 1 student will get mail." in said(done, "status")
    assert said(done, "status") == portal.last(AuditEntry).detail
    [mail] = portal.all(Mail)
    assert mail.address == "student@example.edu"
    assert mail.body.endswith(
        "Your mark for this problem: 10 of 18\n"
        "  Automatic points: 4 of 10\n  Design: 5 of 5\n  Style: 1 of 3\n"
    )
    assert instructor.post(item_url(item, "release"), action="release").status_code == 422


def test_taking_back_hides_the_marks_and_keeps_the_markings(
    portal, item, rubric, instructor, student
):
    make_marking(portal, item, graded(portal, "student", item))
    release_form(instructor, item).send({"action": "release", "mail": None})
    assert (own_marks(student.get(item.assignment.url)), portal.count(Mail)) == (["15 of 18"], 0)
    release_form(instructor, item).send({"action": "take_back"})
    assert own_marks(student.get(item.assignment.url)) == ["10 of 10 before marks by hand"]
    assert portal.first(Marking).is_complete


def test_a_stale_page_does_not_release_what_it_never_showed(portal, item, rubric, instructor):
    make_marking(portal, item, graded(portal, "student", item))
    form = release_form(instructor, item)
    graded(portal, "classmate", item)
    refused = form.send({"action": "release"})
    assert refused.status_code == 409
    assert "The number not marked yet is now 1" in said(refused, "alert")
    assert not portal.first(Rubric).is_released
    form.on(refused).send({"action": "release"})
    assert portal.first(Rubric).is_released


def test_withheld_results_hold_a_release_up_and_staff_are_told(portal, item, rubric, instructor):
    portal.change(Assignment, hidden_results=HiddenResults.WITHHELD)
    make_marking(portal, item, graded(portal, "student", item))
    assert "2 students cannot be shown" in instructor.get(item_url(item, "release")).text
    done = release_form(instructor, item).send({"action": "release"})
    assert "2 students will see nothing until" in said(done, "status")
    assert (shown_to(portal, item, "student").marking_id, portal.count(Mail)) == (None, 0)
