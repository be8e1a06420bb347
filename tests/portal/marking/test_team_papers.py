"""Each student is marked on their own code and their own report, whoever has changed teams."""

import pytest

from core.db.rubrics import Marking
from tests.support.factories import make_team
from tests.support.forms import PageForm
from tests.support.marking import class_to_mark, texts
from tests.support.marks import marks
from tests.support.pages import heading, said
from tests.support.rubrics import part, release, shown_to
from tests.support.written_reports import make_report

PARTS = (("Design", 5, ("No combiner", -1)), ("Report", 3, ("Vague", -2)))


def former_team(portal, **terms):
    """Two students share a submission. What either hands in from now on is theirs alone."""
    design, report = PARTS
    parts = (part(*design), part(*report, is_for_report=True))
    work = class_to_mark(portal, *parts, team_size=2, **terms)
    pair = [portal.user_id("student"), portal.user_id("classmate")]
    work.hand_in("student", team=make_team(portal, work.item.assignment, "Pair", pair))
    return work, pair


def move(work, marker, login):
    paper = work.paper_url(login)
    return PageForm(marker, paper, f"{paper}/other-work").send({"action": "move"})


def test_one_submission_is_marked_with_each_ones_own_report(either_portal):
    portal, instructor = either_portal, either_portal.visitor("instructor")
    work, pair = former_team(portal)
    make_report(portal, work.item, pair[:1], b"By the student")
    make_report(portal, work.item, pair[1:], b"By the classmate")
    work.mark(instructor, "classmate", "Vague")
    assert "By the student" in work.next_for(instructor).text
    work.mark(instructor, "student", "No combiner")
    assert marks(instructor) == {"classmate": "16", "student": "17"}


def test_nobody_gets_the_points_of_a_report_that_is_not_theirs(portal, instructor):
    work, pair = former_team(portal)
    make_report(portal, work.item, pair[1:], b"By the classmate")
    work.mark(instructor, "classmate", remark="A fine report")
    release(portal, work.item)
    assert shown_to(portal, work.item, "student").marking_id is None
    work.mark(instructor, "student")
    assert marks(instructor) == {"classmate": "18", "student": "15"}
    for words in ("A fine report", "By the classmate"):
        assert words in portal.visitor("classmate").get(work.feedback_url).text
        assert words not in portal.visitor("student").get(work.feedback_url).text


@pytest.mark.parametrize("new_work", ["code", "report"])
@pytest.mark.parametrize("is_complete", [True, False])
def test_new_work_is_marked_and_the_old_marking_stays_for_who_left(
    portal, instructor, new_work, is_complete
):
    work, pair = former_team(portal, counts="last")
    make_report(portal, work.item, pair)
    work.mark(instructor, "student", "Vague", complete="on" if is_complete else None)
    if new_work == "code":
        work.hand_in("student")
    else:
        make_report(portal, work.item, pair[:1], b"Rewritten")

    moved = move(work, instructor, "student")
    assert "This is the new work" in said(moved, "status")
    assert "Other work counts now" not in moved.text
    assert texts(moved, "#marking-state")[0].startswith("Half marked")
    assert heading(work.next_for(instructor, after=pair[1])) == "Pair"
    work.panel(instructor, "student").send(dict.fromkeys(work.ticks("Vague")) | {"done": "on"})
    assert marks(instructor) == {"classmate": "16" if is_complete else "10", "student": "18"}
    assert portal.count(Marking) == 2
