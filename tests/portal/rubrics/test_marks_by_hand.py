"""What a marking gives, and to whom, through a term's changes."""

from datetime import timedelta

import pytest

from core.course.hand_marks import MarkingState
from core.db.assignments import Assignment, Extension, Item, Override
from core.db.grading import Run
from core.db.people import Membership
from core.db.rubrics import Marking, Rubric, RubricItem, Tick
from core.db.similarity import Penalty
from core.results.report import Verdict
from tests.support.factories import make_assignment, make_item, make_student, make_team
from tests.support.pages import previewed, soup
from tests.support.rubrics import (
    DUE,
    graded,
    late_by,
    make_marking,
    make_rubric,
    mark_of,
    part,
    release,
    shown_to,
    ticks_of,
)
from tests.support.written_reports import make_report

AUTOMATIC = "Automatic points"


def with_a_report_part(portal, item):
    design = part("Design", 5, ("No combiner", -1))
    return make_rubric(portal, item, design, part("Report", 4, is_for_report=True))


def test_each_part_stays_within_its_range(portal, item):
    deductions = part("Design", 2, ("a", -1.5), ("b", -1.5))
    credits = part("Style", 3, ("c", 2.5), ("d", 2.5), starts_full=False)
    rubric = make_rubric(
        portal, item, deductions, credits, part("Tests", 1), part("Extra", 1, starts_full=False)
    )
    make_marking(portal, item, graded(portal, "student", item), ticks=ticks_of(rubric, *"abcd"))
    mark, parts = mark_of(portal, item, "student")
    assert parts == [(AUTOMATIC, 10), ("Design", 0), ("Style", 3), ("Tests", 1), ("Extra", 0)]
    assert mark.points == 14


@pytest.mark.parametrize(("asked", "given"), [(1.5, 1.5), (8, 4), (-8, -4)])
def test_an_adjustment_takes_no_late_penalty_and_stays_in_range(portal, item, rubric, asked, given):
    submission = graded(portal, "student", item, days_late=1)
    make_marking(portal, item, submission, adjustment=asked, adjustment_reason="Neat")
    mark, parts = mark_of(portal, item, "student")
    assert parts[-2:] == [("Late penalty", -3), ("Adjustment", given)]
    assert mark.points == 12 + given


def test_a_half_finished_marking_gives_nothing_and_says_so(portal, item, rubric, instructor):
    make_marking(portal, item, graded(portal, "student", item), is_complete=False)
    release(portal, item)
    mark, parts = mark_of(portal, item, "student")
    assert (mark.points, mark.is_unfinished) == (10, True)
    assert parts == [(AUTOMATIC, 10), ("Marks by hand", None)]
    shown = shown_to(portal, item, "student")
    assert (shown.text, shown.marking_id) == ("10 of 10 before marks by hand", None)
    assert shown.parts[-1].note == "Not marked yet"
    page = soup(instructor.get(portal.course.student_url(portal.user_id("student"))))
    assert "Half marked" in page.select_one(".mark-detail").text
    assert "Mark so far" in page.select_one(".mark-parts tfoot").text


def test_a_marking_counts_for_the_team_with_its_extension(either_portal):
    portal = either_portal
    assignment = make_assignment(portal, due_at=DUE, late_percent=20, team_size=2)
    item = make_item(portal, assignment)
    rubric = with_a_report_part(portal, item)
    both = [portal.user_id("student"), portal.user_id("classmate")]
    team = make_team(portal, assignment, "Red", both)
    extended = {"due_at": DUE + timedelta(days=1), "reason": "Ill"}
    portal.add(Extension(assignment_id=assignment.id, user_id=both[1], **extended))
    graded(portal, "student", item, ["sample", "hidden"], team=team)
    submission = graded(portal, "student", item, days_late=2, team=team)
    report = make_report(portal, item, both, uploaded_at=late_by(3))
    make_marking(portal, item, submission, report.id, ticks_of(rubric, "No combiner"))
    release(portal, item)
    for login in ("student", "classmate"):
        mark, parts = mark_of(portal, item, login)
        assert parts == [
            (AUTOMATIC, 10),
            ("Design", 4),
            ("Report", 4),
            ("Late penalty on automatic points", -2),
            ("Late penalty on marks by hand", -0.8),
            ("Late penalty on the report", -1.6),
        ]
        assert (mark.attempts, mark.days_late) == (2, 2)
        assert shown_to(portal, item, login).text == "13.6 of 19"


def test_only_a_report_or_only_code_can_be_marked(portal, item):
    with_a_report_part(portal, item)
    report = make_report(portal, item, [portal.user_id("student")], uploaded_at=late_by(0))
    assert mark_of(portal, item, "student")[0].is_unfinished
    assert mark_of(portal, item, "classmate")[0].by_hand.state is MarkingState.NOTHING_TO_MARK
    make_marking(portal, item, report_id=report.id)
    make_marking(portal, item, graded(portal, "classmate", item))
    assert mark_of(portal, item, "student")[1] == [(AUTOMATIC, None), ("Design", 0), ("Report", 4)]
    assert mark_of(portal, item, "student")[0].points == 4
    assert mark_of(portal, item, "classmate")[1] == [(AUTOMATIC, 10), ("Design", 5), ("Report", 0)]


def test_a_marking_stays_with_what_was_read_when_other_work_comes_to_count(portal, item):
    with_a_report_part(portal, item)
    first = graded(portal, "student", item, ["hidden"])
    marking = make_marking(portal, item, first)
    second = graded(portal, "student", item, days_late=1)
    mark, parts = mark_of(portal, item, "student")
    assert (mark.counted.id, mark.by_hand.marking.id) == (second.id, marking.id)
    assert (mark.by_hand.state, mark.points) == (MarkingState.OUTDATED, 8 + 5)
    assert parts[-1] == ("Late penalty on automatic points", -2)

    make_marking(portal, item, graded(portal, "classmate", item))
    make_report(portal, item, [portal.user_id("classmate")])
    mark, _ = mark_of(portal, item, "classmate")
    assert (mark.by_hand.state, mark.points) == (MarkingState.OUTDATED, 15)


@pytest.mark.parametrize(("counts", "by_hand"), [("best", 5), ("last", 3)])
def test_an_upload_never_changes_which_marking_counts(portal, item, rubric, counts, by_hand):
    portal.change(Assignment, counts=counts)
    better = graded(portal, "student", item, ["sample"], days_late=-3)
    later = graded(portal, "student", item, ["hidden"], days_late=-2)
    make_marking(portal, item, later, ticks=ticks_of(rubric, "Holds every row in memory"))
    make_marking(portal, item, better)
    assert mark_of(portal, item, "student")[0].by_hand.points == by_hand
    newest = graded(portal, "student", item)
    make_marking(portal, item, newest, ticks=ticks_of(rubric, "Clear names"), is_complete=False)
    mark, _ = mark_of(portal, item, "student")
    assert (mark.counted.id, mark.by_hand.points) == (newest.id, by_hand)


def test_an_override_replaces_the_whole_mark_and_a_penalty_comes_last(
    portal, item, rubric, instructor
):
    user_id = portal.user_id("student")
    make_marking(portal, item, graded(portal, "student", item))
    portal.add(Penalty(item_id=item.id, user_id=user_id, percent=50))
    assert mark_of(portal, item, "student")[1][-1] == ("Similarity penalty", -7.5)
    assert instructor.post(item.override_url(user_id), points="19", reason="x").status_code == 422
    instructor.post(item.override_url(user_id), points="17", reason="Oral exam")
    mark, parts = mark_of(portal, item, "student")
    assert (mark.points, parts[-2:]) == (8.5, [("Override", 2), ("Similarity penalty", -8.5)])
    shown = shown_to(portal, item, "student")  # not released, so nothing may tell of the 5
    assert (shown.text, [each.points for each in shown.parts]) == ("8.5 of 18", [10, 7, -8.5])


def test_an_overridden_mark_waits_for_no_marker(portal, item, rubric):
    graded(portal, "student", item)
    portal.add(Override(item_id=item.id, user_id=portal.user_id("student"), points=3, reason="x"))
    assert not mark_of(portal, item, "student")[0].is_unfinished


def test_a_move_between_teams_gives_and_takes_the_marking(portal, item, rubric, instructor):
    make_student(portal, "ana")
    ids = {login: portal.user_id(login) for login in ("student", "classmate", "ana")}
    red = make_team(portal, item.assignment, "Red", [ids["student"], ids["classmate"]])
    blue = make_team(portal, item.assignment, "Blue", [ids["ana"]])
    make_marking(portal, item, graded(portal, "student", item, team=red))
    ticks = ticks_of(rubric, "No combiner")
    make_marking(portal, item, graded(portal, "ana", item, team=blue), ticks=ticks)
    move = {"who": "classmate@example.edu", "name": "Blue", "give": "on", "take": "on"}
    preview = instructor.propose(item.assignment.teams_url, **move)
    assert [(row[0], *row[-2:]) for row in previewed(preview)] == [("classmate", "15", "14")]
    instructor.confirm(preview)
    assert [mark_of(portal, item, login)[0].points for login in ids] == [15, 14, 14]


def test_a_dropped_student_keeps_their_marking_and_is_not_waited_for(
    portal, item, rubric, instructor
):
    make_marking(portal, item, graded(portal, "student", item))
    graded(portal, "classmate", item)
    export = f"{portal.course.url}/export"
    assert "1 student not marked yet" in instructor.get(export).text
    portal.change(Membership, {"role": "student"}, is_dropped=True)
    assert "not marked yet" not in instructor.get(export).text
    assert mark_of(portal, item, "student")[0].points == 15


def test_an_assignment_goes_with_its_rubric_unless_a_student_has_work(
    portal, item, rubric, instructor
):
    make_marking(
        portal, item, graded(portal, "instructor", item), ticks=ticks_of(rubric, "No combiner")
    )
    kept = make_item(portal, make_assignment(portal, "A2"))
    make_rubric(portal, kept)
    report = make_report(portal, kept, [portal.user_id("student")])
    make_marking(portal, kept, report_id=report.id)
    instructor.post(f"{item.assignment.url}/delete")
    assert instructor.post(f"{kept.assignment.url}/delete").status_code == 422
    assert portal.ids(Item) == [kept.id]
    assert [portal.count(table) for table in (Rubric, RubricItem, Marking, Tick)] == [1, 4, 1, 0]


def test_a_regrade_that_rejects_the_marked_submission_leaves_its_marking(portal, item, rubric):
    earlier = graded(portal, "student", item, ["hidden"])
    marked = graded(portal, "student", item, days_late=1)
    make_marking(portal, item, marked)
    portal.change(Run, {"submission_id": marked.id}, verdict=Verdict.REJECTED, passed="")
    mark, _ = mark_of(portal, item, "student")
    assert (mark.counted.id, mark.by_hand.state) == (earlier.id, MarkingState.OUTDATED)
    assert mark.points == 4 + 4


def test_of_equal_best_scores_a_marker_reads_the_later(portal, item):
    first, tidied = (graded(portal, "student", item, days_late=days) for days in (-2, -1))
    graded(portal, "student", item, ["hidden"])
    assert mark_of(portal, item, "student")[0].counted.id == first.id
    make_rubric(portal, item)
    assert mark_of(portal, item, "student")[0].work.submission_id == tidied.id
    assert shown_to(portal, item, "student").counted_id == tidied.id
