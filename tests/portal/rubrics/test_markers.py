"""The steps by which staff make and change a marking."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from core.course.errors import RuleError
from core.course.hand_marks import MarkingState, StudentWork
from core.course.markbook import Markbook
from core.db.assignments import Item
from core.db.notices import AuditEntry
from core.db.rubrics import Marking, RubricItem, Tick
from portal.rubrics import markers
from tests.support.factories import make_assignment, make_item, make_team
from tests.support.rubrics import (
    acting_as,
    graded,
    make_marking,
    make_rubric,
    mark_of,
    release,
    shown_to,
    ticks_of,
)
from tests.support.written_reports import make_report


def change(portal, marking, step, *arguments, by="assistant"):
    with acting_as(portal, by) as (db, seat):
        return step(db, seat, db.get(Marking, marking.id), *arguments)


def start(portal, item, submission_id, report_id=None, by="assistant"):
    with acting_as(portal, by) as (db, seat):
        return markers.start_marking(db, seat, db.get(Item, item.id), submission_id, report_id)


def logged(portal):
    return [each.detail for each in portal.all(AuditEntry, topic="marks")]


def test_the_log_has_the_completing_and_each_later_change(portal, item, rubric, monkeypatch):
    marking = start(portal, item, graded(portal, "student", item).id)
    combiner, names = ticks_of(rubric, "No combiner", "Clear names")
    release(portal, item)
    with monkeypatch.context() as patch:
        patch.delattr(Markbook, "__init__")  # no step may work out marks
        change(portal, marking, markers.set_ticks, [combiner])
        assert logged(portal) == []
        for _ in range(2):
            change(portal, marking, markers.set_complete, True)
            change(portal, marking, markers.set_ticks, [combiner, names], by="instructor")
        change(portal, marking, markers.adjust, 0.5, "Neat  trick", by="instructor")
    assert [each.partition("A1, copy: ")[2] for each in logged(portal)] == [
        "completed it, with “No combiner” (-1) ticked.",
        "ticked “Clear names” (+1).",
        "changed the adjustment from 0 to 0.5 (Neat trick).",
    ]
    assert "student (student@example.edu)" in logged(portal)[0]
    assert portal.get(Marking, marking.id).marker_id == portal.user_id("instructor")
    assert shown_to(portal, item, "student").text == "15.5 of 18"


def test_what_a_marker_may_not_do_is_refused(portal, item, rubric):
    submission = graded(portal, "student", item)
    marking = make_marking(portal, item, submission)
    elsewhere = make_item(portal, make_assignment(portal, "A2"))
    [foreign_tick] = ticks_of(make_rubric(portal, elsewhere), "No combiner")
    foreign_report = make_report(portal, item, [portal.user_id("classmate")])
    foreign_work = StudentWork(graded(portal, "classmate", item).id, None)
    release(portal, item)
    for words, step, *arguments in (
        ("has been removed", markers.set_ticks, [foreign_tick]),
        ("Give a reason", markers.adjust, 1, " "),
        ("from -8 to 8", markers.adjust, 9, "Wonderful"),
        ("from -8 to 8", markers.adjust, float("nan"), "Wonderful"),
        ("stays complete", markers.set_complete, False),
        ("other people", markers.move_marking, foreign_work),
        ("other people", markers.keep_marking, foreign_work),
    ):
        with pytest.raises(RuleError, match=words):
            change(portal, marking, step, *arguments)
    for words, *work in (
        ("nothing to mark", None, None),
        ("not handed in for", graded(portal, "student", elsewhere).id, None),
        ("not by the same people", submission.id, foreign_report.id),
    ):
        with pytest.raises(RuleError, match=words):
            start(portal, item, *work)
    with pytest.raises(RuleError, match="Only staff"):
        start(portal, item, submission.id, by="student")
    assert (logged(portal), mark_of(portal, item, "student")[0].points) == ([], 15)


def test_two_markers_at_once_make_one_marking_and_one_rubric_item(either_portal):
    portal = either_portal
    item = make_item(portal, make_assignment(portal))
    rubric = make_rubric(portal, item)
    report = make_report(portal, item, [portal.user_id("student")])

    def mark(by, text):
        marking = start(portal, item, None, report.id, by)
        change(portal, marking, markers.set_ticks, ticks_of(rubric, text), by=by)
        with acting_as(portal, by) as (db, seat):
            row = db.get(Item, item.id)
            markers.add_rubric_item(db, seat, row, rubric.parts[0].id, "Two passes", -1)

    with ThreadPoolExecutor() as pool:
        list(pool.map(mark, ("assistant", "instructor"), ("No combiner", "Clear names")))
    assert [portal.count(table) for table in (Marking, Tick, RubricItem)] == [1, 1, 5]


def test_a_kept_marking_stands_until_yet_other_work_counts(portal, item, rubric):
    marking = make_marking(portal, item, graded(portal, "student", item, ["hidden"]))
    graded(portal, "student", item, days_late=2)
    change(portal, marking, markers.keep_marking, mark_of(portal, item, "student")[0].work)
    mark, _ = mark_of(portal, item, "student")
    assert (mark.by_hand.state, mark.points) == (MarkingState.MARKED, 6 + 5)
    graded(portal, "student", item, days_late=1)
    assert mark_of(portal, item, "student")[0].by_hand.state is MarkingState.OUTDATED


def test_a_moved_marking_takes_the_new_lateness(portal, item, rubric):
    first = graded(portal, "student", item, ["hidden"])
    marking = make_marking(portal, item, first, ticks=ticks_of(rubric, "No combiner"))
    work = StudentWork(graded(portal, "student", item, days_late=1).id, None)
    for _ in range(2):
        assert change(portal, marking, markers.move_marking, work).id == marking.id
    mark, _ = mark_of(portal, item, "student")
    assert (mark.by_hand.state, mark.points) == (MarkingState.MARKED, 8 + 3.2)
    assert len(logged(portal)) == 1


def test_moving_a_marking_leaves_a_former_teammate_theirs(portal, item, rubric):
    both = [portal.user_id("student"), portal.user_id("classmate")]
    team = make_team(portal, item.assignment, "Red", both)
    shared = graded(portal, "student", item, ["hidden"], team=team)
    marking = make_marking(portal, item, shared, ticks=ticks_of(rubric, "No combiner"))
    work = StudentWork(graded(portal, "student", item).id, None)
    copy = change(portal, marking, markers.move_marking, work)
    change(portal, copy, markers.set_ticks, [])
    assert mark_of(portal, item, "student")[0].points == 10 + 5
    assert mark_of(portal, item, "classmate")[0].points == 4 + 4
    with pytest.raises(RuleError, match="a marking of its own"):
        change(portal, marking, markers.move_marking, work)
