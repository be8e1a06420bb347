"""The demo's term, grown to an invented class of 300 with long names and 12 gradebook columns."""

import random
from dataclasses import dataclass
from datetime import timedelta
from itertools import cycle, product

from core.db.assignments import Assignment, Item
from core.db.base import now
from core.db.grading import ProblemVersion
from core.db.notices import Mail
from core.db.people import Course, User
from core.db.rubrics import Rubric, RubricItem, RubricPart
from core.db.similarity import CaseRuling, Decision, SimilarPair
from core.db.work import WorkState
from portal.demo.term import seed_term
from tests.support import large_class
from tests.support.factories import (
    make_assignment,
    make_graded_run,
    make_problem,
    make_submission,
    make_team,
)
from tests.support.handles import AssignmentHandle, SubmissionHandle, TeamHandle
from tests.support.java_uploads import starter
from tests.support.problems import bundled, script, solution_files
from tests.support.rubrics import make_marking, make_rubric
from tests.support.written_reports import ask_for_report, make_report

NAMES = {
    "student": "María de los Ángeles Guadalupe Testington-Placeholder",
    "classmate": "Oluwadamilola Mockton",
    "instructor": "Dr Wilhelmina Sampleby",
    "assistant": "Venkatanarasimharajuvaripeta Example",
    "admin": "Ada Admin",
}
COURSE = "CS 4320 Big Data Systems and Distributed Processing (invented class)"
_BUNDLED = ("word-count", "strike-rate", "negative-reviews", "movielens-top-ten-java")
_LABS = ("Sorting", "Sessions from the access logs of a very large web shop", "Joins", "Top ten")
_PROJECT = ("Cleaning", "Recommending films to people who have rated almost none", "Ranking")
_OTHERS = 283
"""With the usual two and the demo's fifteen, they make 300."""
_GIVEN = (*large_class.GIVEN, "Aarav", "Beatriz", "Femi", "Hana", "Ivan", "Noor", "Priya", "Yusuf")
_FAMILY = (
    *large_class.FAMILY,
    *("Fable", "Notional", "Dummett", "Fictus", "Standin", "Supposa", "Nemo", "Madeup"),
    *("Proxima", "Figment", "Trialle", "Irreal", "Erfunden", "Okanone", "Yarnell"),
)
_CRASHES = "import sys\nfor row in sys.stdin:\n    word, count = row.split(',')"


@dataclass(frozen=True)
class Toured:
    """What the tour's addresses are made of. All submissions are the student's."""

    portal: object
    warm_up: AssignmentHandle
    joins: AssignmentHandle
    labs: AssignmentHandle
    project: AssignmentHandle
    team: TeamHandle
    results: dict[str, SubmissionHandle]
    idle_student_id: int


def fill_course(portal, folder):
    """Fills the first course. Only the results that the tour opens are really graded."""
    portal.change(Course, {"id": portal.course.id}, title=COURSE, time_zone="Atlantic/Reykjavik")
    for login, name in NAMES.items():
        portal.change(User, {"id": portal.user_id(login)}, name=name)
    _add_the_demos_term(portal)
    warm_up, joins = portal.assignment(), portal.assignment(team_size=3)
    results = _grade_some_work(portal, warm_up.item)
    _decide_on_pairs(portal, warm_up.item)

    idle_student_id, *class_ids = large_class.make_class(portal, _OTHERS, _names())
    for item in portal.all(Item)[:3]:  # nobody has begun those in Java
        version = portal.first(ProblemVersion, problem_id=item.problem_id)
        large_class.invent_results(portal, item, version, class_ids, seed=item.id)
    labs = _add_assignment(portal, folder, "Labs", _LABS, class_ids, due_in_days=-4)
    title = "Term project: a recommender from raw ratings to a ranked list, in teams"
    project = _add_assignment(portal, folder, title, _PROJECT, class_ids, 5, team_size=2)
    large_class.make_pairs_of_students(portal, project, class_ids[:260])
    pair = [portal.user_id("student"), portal.user_id("classmate")]
    team = make_team(portal, project, "The Extraordinarily Well Partitioned Reducers", pair)

    _mark_by_hand(portal, warm_up.item, labs.item)
    results["system-error"] = _add_faults(portal)
    make_assignment(portal, "Not begun", opens_at=None)
    portal.visitor("instructor").post(f"{portal.course.url}/new-problem", title="Half written")
    portal.change(ProblemVersion, state=WorkState.DONE)
    return Toured(portal, warm_up, joins, labs, project, team, results, idle_student_id)


def _names():
    return random.Random(1).sample([" ".join(each) for each in product(_GIVEN, _FAMILY)], _OTHERS)


def _add_the_demos_term(portal):
    problems = {slug: bundled(slug) for slug in _BUNDLED} | {"movielens-favourites-java": starter()}
    for slug, problem in problems.items():
        columns = {"title": problem.manifest.title}
        if slug != "word-count":
            columns["state"] = WorkState.DONE  # so that no data is made for it
        made = make_problem(portal, slug, problem)
        portal.change(ProblemVersion, {"problem_id": made.id}, **columns)
    with portal.services.session.begin() as db:
        people = [db.get(User, portal.user_id(login)) for login in ("instructor", "student")]
        seed_term(db, portal.services.blobs, db.get(Course, portal.course.id), *people)


def _grade_some_work(portal, item):
    """Has a worker grade the student's attempts and compare the class. The rest is invented."""
    student_id = portal.user_id("student")
    (accepted,) = portal.submissions(user_id=student_id)
    for each in portal.submissions():
        if each != accepted:
            make_graded_run(portal, each)
    paths = solution_files("word-count", "wrong_answer/last-word-missing")
    wrong = {path.name: path.read_bytes() for path in paths}
    attempts = {
        "wrong-answer": wrong,
        "crash": wrong | {"reducer.py": script(_CRASHES)},
        "rejected": {name: text.replace(b"\n", b"\r\n") for name, text in wrong.items()},
    }
    results = {
        name: make_submission(portal, student_id, item, scripts=scripts)
        for name, scripts in attempts.items()
    }
    portal.work()
    return results | {"accepted": accepted}


def _decide_on_pairs(portal, item):
    usual = {"item_id": item.id, "reviewer_id": portal.user_id("instructor")}
    closest = sorted(portal.all(SimilarPair), key=lambda pair: -pair.score)
    for pair, ruling in zip(closest, CaseRuling, strict=False):
        portal.add(Decision(pair_id=pair.id, ruling=ruling, note="Spoke to both.", **usual))


def _add_assignment(portal, folder, title, problems, user_ids, due_in_days, **terms):
    terms |= {"due_at": now() + timedelta(days=due_in_days), "late_percent": 10}
    assignment = make_assignment(portal, title, opens_at=now() - timedelta(days=20), **terms)
    for item in large_class.make_marked_items(portal, folder, assignment, problems, user_ids):
        portal.change(Item, {"id": item.id}, points={"sample": 4, "hidden": 6})
    return portal.assignment(id=assignment.id)


def _mark_by_hand(portal, released, unreleased):
    """Marks a part of the class in both items. The student's report in the second was on time."""
    make_rubric(portal, unreleased)
    ask_for_report(portal, unreleased)
    on_time = portal.get(Assignment, unreleased.assignment.id).due_at - timedelta(hours=1)
    make_report(portal, unreleased, [portal.user_id("student")], uploaded_at=on_time)
    for item, count in ((released, 120), (unreleased, 20)):
        first_part = portal.first(RubricPart, rubric_id=portal.first(Rubric, item_id=item.id).id)
        ticks = cycle(portal.ids(RubricItem, part_id=first_part.id))
        for submission in portal.submissions(item_id=item.id)[-count:]:
            make_marking(portal, item, submission, ticks=[next(ticks)])


def _add_faults(portal):
    """Adds mail that has failed and a run that was given up. Returns that submission."""
    student_id = portal.user_id("student")
    text = {"address": "student@example.edu", "subject": "Word count: accepted", "body": "Accepted"}
    about = {"user_id": student_id, "course_id": portal.course.id, "finished_at": now()}
    portal.add(Mail(state=WorkState.FAILED, error="550 No such mailbox here", **about, **text))
    fault = make_submission(portal, student_id)
    portal.give_up(fault)
    return fault
