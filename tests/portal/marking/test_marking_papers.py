"""The marker's page saves what was ticked, for the work that was read, and overwrites nobody."""

from datetime import timedelta

import pytest
from sqlalchemy import delete

from core.db.base import now
from core.db.marking import Comment
from core.db.rubrics import Marking, RubricItem
from tests.support.factories import make_team
from tests.support.forms import PageForm
from tests.support.marking import FROM_SCRIPT, class_to_mark, texts
from tests.support.marks import marks
from tests.support.pages import heading, is_preview, previewed, said
from tests.support.problems import copy_scripts
from tests.support.refusals import refusal
from tests.support.rubrics import item_url, part, release
from tests.support.scripts import RIGHT
from tests.support.written_reports import make_report


def test_a_class_is_marked_without_javascript(portal, instructor):
    work = class_to_mark(portal)
    work.hand_in("student", failed=["hidden"])
    work.hand_in("classmate")
    first = work.next_for(instructor)
    assert heading(first) == "classmate"
    typed = work.ticks("No combiner", "Clear names") | {"adjustment": "0,5", "reason": "Neat"}
    second = PageForm(instructor, first, work.paper_url("classmate")).send(typed | {"done": "on"})
    assert (heading(second), said(second, "status")) == ("student", "Marked classmate.")

    half = work.panel(instructor, "student").send(work.ticks("Useful comments"))
    assert texts(half, "#by-hand") == ["7 of 8"]
    overview = instructor.get(work.url)
    assert texts(overview, ".chips a") == ["1 half marked", "1 marked"]
    assert texts(overview, ".markers tbody tr") == ["assistant 0 0", "instructor 1 1"]
    assert texts(instructor.get(f"{work.url}?show=partial"), ".papers th a") == ["student"]
    assert "1 of 2 students marked" in instructor.get(f"{portal.course.url}/marking").text

    last = work.panel(instructor, "student").send({"done": "on"})
    assert "Everything that has been handed in is marked" in said(last, "status")
    assert marks(instructor) == {"classmate": "15.5", "student": "11"}


def test_a_stale_tab_overwrites_no_other_marker(portal, instructor):
    work = class_to_mark(portal)
    work.hand_in("student")
    stale = work.panel(instructor, "student")
    work.mark(portal.visitor("assistant"), "student")  # full marks for design, with nothing ticked
    refused = stale.send(work.ticks("No combiner") | {"complete": "on", "remark": "Mine"})
    assert refused.status_code == 409
    assert work.stored_ticks() == {"student": []}
    again = stale.on(refused)
    assert again["remark"] == "Mine"
    assert again.send().status_code == 200
    assert work.stored_ticks() == {"student": ["No combiner"]}


def test_a_save_whose_answer_was_lost_can_be_sent_again(portal, instructor):
    work = class_to_mark(portal)
    work.hand_in("student")
    panel = work.panel(instructor, "student")
    del panel.tag.select_one("[name=form_key]")["name"]
    typed = work.ticks("No combiner") | {"remark": " Two\r\nlines ", "adjustment": "-1,50"}
    for _ in range(2):
        saved = panel.send(typed | {"reason": "Slow"}, headers=FROM_SCRIPT)
        assert texts(saved, "#by-hand") == ["2.5 of 8"]
    assert portal.count(Marking) == 1


def test_ticks_go_to_the_work_that_the_page_showed_and_to_nobody_else(portal, instructor):
    work = class_to_mark(portal, counts="last")
    read, others = work.hand_in("student"), work.hand_in("classmate")
    panel = work.panel(instructor, "student")
    work.hand_in("student")
    assert "does not count for student" in refusal(panel.send({"submission": others.id}))
    saved = panel.send(work.ticks("No combiner") | {"complete": "on"})
    assert [each.submission_id for each in portal.all(Marking)] == [read.id]
    assert "Other work counts now" in saved.text


def test_a_tick_of_a_removed_rubric_item_is_refused(portal, instructor):
    work = class_to_mark(portal)
    work.hand_in("student")
    panel = work.panel(instructor, "student")
    portal.execute(delete(RubricItem).filter_by(text="No combiner"))
    assert "has been removed" in refusal(panel.send(work.ticks("No combiner")))
    assert portal.count(Marking) == 0


def test_a_team_is_one_paper_and_a_report_alone_is_one_too(portal, instructor):
    parts = part("Code", 4), part("Report", 6, ("No figures", -2), is_for_report=True)
    work = class_to_mark(portal, *parts, team_size=2)
    work.add_students("writer")
    pair = [portal.user_id("student"), portal.user_id("classmate")]
    make_team(portal, work.item.assignment, "Pair", pair)
    make_report(portal, work.item, pair)
    assert texts(instructor.get(work.url), ".papers th a") == ["Pair", "writer"]
    page = work.mark(instructor, "student", "No figures")
    assert "The combiner halves the shuffle." in page.text
    assert texts(instructor.get(work.paper_url("classmate")), "#by-hand") == ["4 of 10"]
    assert portal.count(Marking) == 1


def test_a_student_with_nothing_has_a_page_that_says_so(portal, instructor):
    work = class_to_mark(portal)
    assert "nothing to mark" in instructor.get(work.paper_url("student")).text


def settle(work, marker, action):
    paper = work.paper_url("student")
    return PageForm(marker, paper, f"{paper}/other-work").send({"action": action})


def test_the_new_work_starts_from_the_old_ticks_and_unchanged_comments(portal, instructor):
    work = class_to_mark(portal, counts="last")
    work.hand_in("student", scripts=copy_scripts("kept = 1\ngone = 2\n"))
    work.comment(instructor, "student", "Stays", line=2)
    work.comment(instructor, "student", "Goes", line=3)
    work.mark(instructor, "student", "No combiner")
    new = work.hand_in("student", scripts=copy_scripts("first = 0\nkept = 1\nother = 3\n"))
    assert texts(instructor.get(work.url), ".chips .outdated") == ["1 marked on other work"]
    assert texts(instructor.get(work.paper_url("student")), ".changes .removed") == ["-gone = 2"]

    moved = settle(work, instructor, "move")
    assert "1 comment" in said(moved, "status")
    [marking] = portal.all(Marking)
    assert (marking.submission_id, marking.is_complete) == (new.id, False)
    assert work.stored_ticks() == {"student": ["No combiner"]}
    carried = portal.all(Comment, submission_id=new.id)
    assert [(each.text, each.place) for each in carried] == [("Stays", "Line 3")]


def test_keeping_holds_only_for_the_work_that_was_shown(portal, instructor):
    work = class_to_mark(portal, counts="last")
    read = work.hand_in("student")
    work.mark(instructor, "student")
    work.hand_in("student")
    paper = work.paper_url("student")
    stale = PageForm(instructor, paper, f"{paper}/other-work")
    work.hand_in("student")
    assert "changed meanwhile" in refusal(stale.send({"action": "keep"}))
    assert "Other work counts now" not in settle(work, instructor, "keep").text
    assert portal.first(Marking).submission_id == read.id


def test_carrying_a_released_marking_to_late_work_asks_first(portal, instructor):
    due = {"due_at": now() - timedelta(hours=2), "late_percent": 50}
    work = class_to_mark(portal, counts="last", **due)
    work.hand_in("student", scripts=RIGHT, created_at=now() - timedelta(days=1))
    work.mark(instructor, "student")
    release(portal, work.item)
    late = work.hand_in("student")
    asked = settle(work, instructor, "move")
    assert is_preview(asked)
    assert [row[-2:] for row in previewed(asked)] == [("10", "7.5")]
    instructor.confirm(asked)
    marking = portal.first(Marking)
    assert (marking.submission_id, marking.is_complete) == (late.id, True)


@pytest.mark.parametrize("saves_first", [False, True])
def test_a_page_that_lacks_a_new_part_completes_no_marking(portal, instructor, saves_first):
    work = class_to_mark(portal)
    work.hand_in("student")
    stale = work.panel(portal.visitor("assistant"), "student")
    address = item_url(work.item, "rubric")
    new_part = {"title:new": "Tests", "out_of:new": "4"}
    instructor.confirm(PageForm(instructor, address, address).send(new_part))
    refused = stale.send({} if saves_first else work.ticks("No combiner") | {"done": "on"})
    assert refused.status_code == 409
    assert portal.count(Marking) == 0
    assert "Tests" in texts(refused, ".rubric-part .path")
    assert stale.on(refused).send({"done": "on"}).status_code == 200
    assert marks(instructor)["student"] == ("19" if saves_first else "18")


def test_a_long_file_is_read_commented_on_and_compared_to_its_end(portal, instructor, student):
    work = class_to_mark(portal, counts="last")
    start = "x = 1\n" * 1500
    work.hand_in("student", scripts=copy_scripts(f"{start}gone = 2\n"))
    assert work.comment(instructor, "student", "Far down", line=1502).status_code == 200
    work.mark(instructor, "student")
    release(portal, work.item)
    assert "Far down" in texts(student.get(work.feedback_url), ".marker-comment .typed")
    work.hand_in("student", scripts=copy_scripts(start))
    assert texts(instructor.get(work.paper_url("student")), ".changes .removed") == ["-gone = 2"]
