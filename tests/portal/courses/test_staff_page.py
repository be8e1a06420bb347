"""The staff's course page says how far the class is, and what waits for them."""

import random

from core.course.class_progress import class_progress
from core.course.markbook import Markbook
from core.course.marking_progress import marking_progress
from core.course.participation import Participation
from core.db.assignments import Assignment, Override
from core.db.marking import SecondLook
from tests.support.factories import make_assignment, make_item, make_student, make_submission
from tests.support.own_work import after, graded, texts
from tests.support.rubrics import make_marking, make_rubric, release
from tests.support.written_reports import make_report


def test_staff_see_who_has_handed_in_and_what_waits(either_portal):
    portal = either_portal
    instructor, assistant = portal.visitor("instructor"), portal.visitor("assistant")
    assignment = make_assignment(portal, closes_at=after(days=-1), hidden_results="withheld")
    item = make_item(portal, assignment)
    make_rubric(portal, item)
    make_student(portal, "dropped", is_dropped=True)
    own, *_ = (graded(portal, item, who) for who in ("student", "student", "dropped", "assistant"))
    portal.give_up(make_submission(portal, portal.user_id("classmate"), item))

    def chores(visitor):
        return texts(visitor.get(portal.course.url), ".chores .button")

    assert texts(instructor.get(portal.course.url), ".handed-in") == ["1 of 2 handed in"]
    assert chores(instructor) == ["Regrade", "Mark", "Release them"]
    assert chores(assistant) == ["Mark"]
    marking = make_marking(portal, item, own)
    portal.change(Assignment, hidden_results="released")
    assert (chores(instructor), chores(assistant)) == (["Regrade", "Release"], [])
    release(portal, item)
    asker = {"user_id": portal.user_id("student"), "marking_id": marking.id}
    portal.add(SecondLook(item_id=item.id, about="", reason="Why?", **asker))
    assert chores(assistant) == ["Answer"]


def test_only_an_admin_is_offered_to_copy_the_course(portal, instructor):
    copy = f'href="{portal.course.url}/copy"'
    assert copy in portal.visitor("admin").get(portal.course.url).text
    assert copy not in instructor.get(portal.course.url).text


def test_the_quick_counts_are_those_of_the_markbook(portal):
    rng = random.Random(3)
    item = make_item(portal, make_assignment(portal))
    make_rubric(portal, item)
    students = {make_student(portal, f"s{number}").id: f"s{number}" for number in range(24)}
    for user_id, login in students.items():
        sent = [graded(portal, item, login) for _ in range(rng.randrange(3))]
        report = make_report(portal, item, [user_id]) if rng.random() < 0.5 else None
        if (sent or report) and rng.random() < 0.6:
            work = (rng.choice(sent) if sent else None, report.id if report else None)
            make_marking(portal, item, *work, is_complete=rng.random() < 0.7)
        if rng.random() < 0.2:
            portal.add(Override(item_id=item.id, user_id=user_id, points=1, reason="viva"))
    with portal.services.session() as db:
        book = Markbook(db, Participation(db, db.get(Assignment, item.assignment.id)))
        exact = marking_progress(db, book)[item.id]
        quick = class_progress(db, [item.id], set(students))[item.id]
        assert quick.handed_in == sum(
            bool(book.mark(book.items[0], each).counted) for each in students
        )
    assert quick.marked == exact.marked > 0
    assert quick.unmarked == len(exact.unmarked + exact.partial) > 0
