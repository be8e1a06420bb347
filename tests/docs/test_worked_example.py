"""Plays the manual's worked example through a portal, with the numbers that the page gives."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.assignments import Item
from core.db.grading import Submission
from core.db.people import Course, CourseRole, User
from core.db.rubrics import RubricItem
from core.db.similarity import Penalty
from portal.rubrics import markers
from tests.support.assignments import assign, edit_assignment, extend, set_uploaded_at
from tests.support.factories import make_student
from tests.support.handles import AssignmentHandle, SubmissionHandle
from tests.support.marks import marks
from tests.support.pages import own_marks
from tests.support.rubrics import acting_as, item_url, shown_to
from tests.support.scripts import FAILS_HIDDEN, REJECTED, RIGHT
from tests.support.teams import put_in_team

PAGE = (Path(__file__).parents[2] / "docs/marks.md").read_text()
SCRIPTS_THAT_PASS = {"Both": RIGHT, "`sample`": FAILS_HIDDEN, "Rejected": REJECTED}
NO_SCORE = "–"


def table(first_heading):
    """Reads the page's table that starts with this heading, as a dictionary for each row."""
    lines = re.search(rf"(?m)^\| {first_heading} \|.*\n(\|.*\n)+", PAGE)[0].splitlines()
    headings, _, *rows = [line.strip("| ").split(" | ") for line in lines]
    return [dict(zip(headings, row, strict=True)) for row in rows]


SETTINGS = {row["Setting"]: row["Value"] for row in table("Setting")}
UPLOADS = table("Number")
STEPS = {row["Step"]: row for row in table("Step")}
TEAMS = {name: SETTINGS[f"Team {name}"].split(", ") for name in ("Owls", "Foxes")}
STUDENTS = [*TEAMS["Owls"], *TEAMS["Foxes"], SETTINGS["In no team"]]
TERMS = {
    "points:copy:sample": SETTINGS["Points for the visible dataset, `sample`"],
    "points:copy:hidden": SETTINGS["Points for the hidden dataset, `hidden`"],
    "due_at": SETTINGS["Due"].replace(" ", "T"),
    "late_percent": SETTINGS["Late penalty for each day"].removesuffix("%"),
    "team_size": "3",
}


@dataclass
class Example:
    """The example's assignment, with its graded submissions and each student's browser."""

    assignment: AssignmentHandle
    submissions: list[SubmissionHandle]
    browsers: dict


@pytest.fixture
def example(portal, instructor):
    for name in STUDENTS:
        make_student(portal, name.lower(), name)
    browsers = {name: portal.visitor(name.lower()) for name in STUDENTS}
    assignment = assign(instructor, hidden_results="withheld", counts="best", **TERMS)
    for team, members in TEAMS.items():
        put_in_team(instructor, assignment, team, *map(str.lower, members))
    extended_to = SETTINGS["Ben's extension"].replace(" ", "T")
    extend(instructor, assignment, portal.user_id("ben"), extended_to)

    zone = ZoneInfo(portal.get(Course, portal.course.id).time_zone)
    submissions = []
    for row in UPLOADS:
        submission = browsers[row["Sent by"]].hand_in("copy", SCRIPTS_THAT_PASS[row["Passes"]])
        # Half way through the minute, since the page says that all of the due minute is on time.
        moment = datetime.fromisoformat(row["Uploaded"]).replace(second=30, tzinfo=zone)
        set_uploaded_at(portal, submission, moment)
        submissions.append(submission)
    portal.work()
    return Example(assignment, submissions, browsers)


def test_each_submission_has_the_people_and_the_score_on_the_page(portal, example):
    with portal.services.session() as db:
        teacher = db.get(User, portal.user_id("instructor"))
        seat = Seat(teacher, db.get(Course, portal.course.id), CourseRole.INSTRUCTOR)
        visibility = ResultVisibility(db, seat)
        for row, handle in zip(UPLOADS, example.submissions, strict=True):
            submission = db.get(Submission, handle.id)
            people = sorted(db.get(User, credit.user_id).name for credit in submission.credits)
            assert ", ".join(people) == row["Is for"]
            scored = visibility.score(submission)
            if scored is None:
                assert (row["Days late"], row["Score"]) == (NO_SCORE, NO_SCORE)
            else:
                score, _ = scored
                assert score.days_late == int(row["Days late"])
                assert score.points == float(row["Score"])


def test_each_step_gives_the_marks_on_the_page(portal, instructor, example):
    assignment, eli = example.assignment, portal.user_id("eli")
    checked = []

    def check(step):
        row = STEPS[step]
        for name, browser in example.browsers.items():
            shown = own_marks(browser.get(assignment.url))
            assert shown == [f"{row[name]} of {row['Out of']}"], f"{name} at step {step}"
        checked.append(step)

    def numbers_in(step):
        return re.findall(r"\d+(?:\.\d+)?", STEPS[step]["What happens"])

    check("A")
    seen_by_staff = marks(instructor)
    for name in STUDENTS:
        assert seen_by_staff[name] == STEPS["B"][name]

    for step, counts in (("B", "best"), ("C", "last"), ("D", "best")):
        edit_assignment(instructor, assignment, hidden_results="released", counts=counts, **TERMS)
        check(step)

    for step, ticks in (("E", {}), ("F", {"take": "on"}), ("G", {"give": "on"})):
        moved = instructor.post(assignment.teams_url, who="dev@example.edu", name="Owls", **ticks)
        assert moved.status_code == 200, moved.text
        check(step)

    [points] = numbers_in("H")
    instructor.post(assignment.item.override_url(eli), points=points, reason="Marked on paper")
    check("H")

    for percent in numbers_in("I"):
        portal.add(Penalty(item_id=assignment.item.id, user_id=eli, percent=float(percent)))
    check("I")

    assert checked == list(STEPS)
    mark_by_hand(portal, instructor, example)


def mark_by_hand(portal, instructor, example):
    """Goes on from the last step above, with the page's rubric."""
    item = example.assignment.item
    steps = {row["Then"]: row for row in table("Then")}

    def check(step):
        row = steps.pop(step)
        for name in ("Ana", "Cleo", "Eli"):
            assert shown_to(portal, item, name.lower()).text == row[f"{name} sees"], step

    def named_in(step):
        """The ids of the rubric items that a step quotes, and its last number."""
        words = steps[step]["What happens"]
        ids = [portal.first(RubricItem, text=each).id for each in re.findall(r'"(.*?)"', words)]
        return ids, re.findall(r"-?\d+(?:\.\d+)?", words)[-1]

    def mark(number, ticked_ids, is_complete, adjustment=0):
        with acting_as(portal, "assistant") as (db, seat):
            submission = example.submissions[int(number) - 1]
            marking = markers.start_marking(db, seat, db.get(Item, item.id), submission.id, None)
            markers.set_ticks(db, seat, marking, ticked_ids)
            markers.adjust(db, seat, marking, adjustment, "Dead code")
            markers.set_complete(db, seat, marking, is_complete)

    for row in table("Rubric part"):
        typed = {
            "title:new": row["Rubric part"],
            "out_of:new": row["Out of"],
            "start:new": "zero" if row["Starts from"] == "0" else "full",
            "more:new": row["Rubric items"].replace("; ", "\n"),
        }
        assert instructor.post(item_url(item, "rubric"), **typed).status_code == 200
    check("J")
    ticked_ids, number = named_in("K")
    mark(number, ticked_ids, is_complete=True)
    check("K")
    instructor.post(item_url(item, "release"), action="release")
    check("L")
    ticked_ids, number = named_in("M")
    mark(number, ticked_ids, is_complete=False)
    check("M")
    mark(number, ticked_ids, is_complete=True, adjustment=float(named_in("N")[1]))
    check("N")
    [changed_id], points = named_in("O")
    instructor.post(item_url(item, "rubric"), **{f"points:{changed_id}": points})
    check("O")
    assert not steps

    parts = [[each.label, each.figure] for each in shown_to(portal, item, "cleo").parts]
    assert parts == [list(row.values()) for row in table("Part of Cleo's mark")]
