"""An override replaces the whole mark, or only its automatic points."""

from tests.support.forms import PageForm
from tests.support.marks import exported
from tests.support.refusals import refusal
from tests.support.rubrics import (
    graded,
    item_url,
    make_marking,
    make_rubric,
    mark_of,
    release,
    shown_to,
)


def override_form(portal, instructor, item):
    user_id = portal.user_id("student")
    return PageForm(instructor, portal.course.student_url(user_id), item.override_url(user_id))


def test_an_override_from_before_the_rubric_costs_no_marks_by_hand(portal, item, instructor):
    submission = graded(portal, "student", item, ["hidden"], days_late=1)
    form = override_form(portal, instructor, item)
    instructor.confirm(form.send({"points": "10", "reason": "Our data was wrong"}))
    make_rubric(portal, item)
    assert shown_to(portal, item, "student").text == "10 of 10 before marks by hand"
    assert exported(instructor)[-1]["A1: copy, marking"] == "Not marked yet"
    handed_out = instructor.post(item_url(item, "marking/next"))
    assert handed_out.url.path.endswith(f"/students/{portal.user_id('student')}")

    make_marking(portal, item, submission)
    assert shown_to(portal, item, "student").points == 10
    release(portal, item)
    assert shown_to(portal, item, "student").text == "14 of 18"
    assert mark_of(portal, item, "student")[1] == [
        ("Automatic points", 4),
        ("Design", 5),
        ("Style", 0),
        ("Late penalty", -1.8),
        ("Override", 6.8),
    ]
    assert override_form(portal, instructor, item)["automatic"] == "on"


def test_staff_choose_what_an_override_replaces(portal, item, instructor):
    submission = graded(portal, "student", item, ["hidden"])
    from_before = override_form(portal, instructor, item)
    make_rubric(portal, item)
    make_marking(portal, item, submission)
    assert from_before.send({"points": "10", "reason": "x"}).status_code == 409

    def send(**typed):
        return override_form(portal, instructor, item).send({"reason": "x"} | typed)

    assert "out of 10 before marks by hand" in refusal(send(points="11", automatic="on"))
    instructor.confirm(send(points="10", automatic="on"))
    assert mark_of(portal, item, "student")[0].points == 15
    instructor.confirm(send(automatic=None))
    assert mark_of(portal, item, "student")[0].points == 10
    assert "sets the whole mark of 1 student" in instructor.get(item_url(item, "rubric")).text
