"""Makes rows directly, with sensible defaults, and returns what it made.

Each takes a `Database`, such as the `portal` fixture. Further keyword arguments are columns.
No rule of the portal is applied: to test a form or admission, go through a `Visitor`.
"""

import functools
from datetime import UTC, datetime

from pwdlib.hashers.argon2 import Argon2Hasher

from core.course.credits import credits_for
from core.db.assignments import Assignment, HiddenResults, Item, Team, TeamPlace
from core.db.base import now
from core.db.grading import CourseProblem, ProblemVersion, Run, Submission
from core.db.people import Course, CourseRole, Membership, User
from core.db.work import WorkState
from core.results.report import DatasetReport, Report, Verdict
from problems.stored import outline_of, store_problem
from tests.support.handles import (
    CourseHandle,
    ItemHandle,
    ProblemHandle,
    SubmissionHandle,
    TeamHandle,
)
from tests.support.scripts import RIGHT
from tests.support.visitor import PASSWORD
from worker.tasks.run_record import report_columns


@functools.cache
def password_hash():
    """A hash of `PASSWORD` that is cheap to check, since nearly every test signs in."""
    return Argon2Hasher(time_cost=1, memory_cost=64, parallelism=1).hash(PASSWORD)


def make_user(database, login, **columns):
    """Makes the account LOGIN@example.edu, as which `portal.visitor(login)` signs in."""
    usual = {"name": login, "email": f"{login}@example.edu", "password_hash": password_hash()}
    user = User(**usual | columns)
    database.add(user)
    return user


def make_course(database, title, **columns):
    course = Course(title=title, **columns)
    database.add(course)
    return CourseHandle(course.id)


def enrol(database, user_id, role=CourseRole.STUDENT, course=None, **columns):
    """Gives an account a place in a course, and returns the membership."""
    course = course or database.course
    membership = Membership(course_id=course.id, user_id=user_id, role=role, **columns)
    database.add(membership)
    return membership


def make_student(database, login, name=None, course=None, **membership):
    """Makes an account, enrols it as a student, and returns the user."""
    user = make_user(database, login, name=name or login)
    enrol(database, user.id, course=course, **membership)
    return user


def make_problem(database, slug, problem, course=None):
    """Publishes a loaded problem as version 1, open for practice and without verifying it."""
    course = course or database.course
    files = store_problem(problem, database.services.blobs)
    owner = CourseProblem(course_id=course.id, slug=slug, draft=files, is_for_practice=True)
    version = ProblemVersion(
        problem=owner,
        is_bundled=True,
        outline=outline_of(problem.manifest),
        number=1,
        title=slug,
        files=files,
    )
    database.add(version)
    return ProblemHandle(course, owner.id, slug)


def make_assignment(database, title="A1", course=None, **columns):
    """Makes an open assignment with released results and no item. `make_item` adds one."""
    course = course or database.course
    usual = {"opens_at": datetime(2020, 1, 1, tzinfo=UTC), "hidden_results": HiddenResults.RELEASED}
    assignment = Assignment(course_id=course.id, title=title, **usual | columns)
    database.add(assignment)
    return database.assignment(id=assignment.id)


def make_item(database, assignment, problem=None, points=None):
    """Puts a problem into an assignment. By default it is `copy`, for 4 and 6 points."""
    if problem is None:
        problem = database.problem
        points = points or {"sample": 4, "hidden": 6}
    item = Item(assignment_id=assignment.id, problem_id=problem.id, points=points or {})
    database.add(item)
    return ItemHandle(database.assignment(id=assignment.id), item.id)


def make_team(database, assignment, name, user_ids=()):
    team = Team(assignment_id=assignment.id, name=name)
    database.add(team)
    size = database.get(Assignment, assignment.id).team_size
    shared = {"assignment_id": assignment.id, "team_size": size, "team_id": team.id}
    places = [TeamPlace(number=at, user_id=each, **shared) for at, each in enumerate(user_ids)]
    database.add(*places)
    return TeamHandle(assignment, team.id)


def make_submission(database, user_id, item=None, team=None, scripts=RIGHT, **columns):
    """Makes a submission whose run waits for `portal.work()`. Without an item it is practice."""
    if item is None:
        problem_id, people = database.problem.id, []
    else:
        problem_id, people = database.get(Item, item.id).problem_id, [user_id]
    if team:
        people = [place.user_id for place in database.all(TeamPlace, team_id=team.id)]
    submission = Submission(
        problem_id=problem_id,
        user_id=user_id,
        item_id=item.id if item else None,
        team_id=team.id if team else None,
        credits=credits_for(people),
        scripts={name: database.services.blobs.put(text) for name, text in scripts.items()},
        names={name: name for name in scripts},
        **columns,
    )
    with database.services.session.begin() as db:
        version = db.get(CourseProblem, problem_id).current
        submission.runs = [Run(version=version, is_current=True, owner=submission.owner)]
        db.add(submission)
    return SubmissionHandle(submission.id)


def make_graded_run(database, submission, failed=()):
    """Ends a submission's run without running anything, and returns it.

    It passes every dataset but those named in `failed`, which get a wrong answer.
    """
    run = database.run_of(submission)
    datasets = []
    for name, outline in database.get(ProblemVersion, run.version_id).outline.items():
        verdict = Verdict.WRONG_ANSWER if name in failed else Verdict.ACCEPTED
        datasets.append(DatasetReport(name=name, visible=outline["visible"], verdict=verdict))
    report = report_of_datasets(datasets)
    database.change(
        Run,
        {"id": run.id},
        state=WorkState.DONE,
        finished_at=now(),
        verdict=report.verdict,
        visible_verdict=report.while_withheld().verdict,
        **report_columns(report),
    )
    return database.run_of(submission)


def report_of_datasets(datasets):
    """A report that is accepted if all these datasets are, and otherwise a wrong answer."""
    is_right = all(each.verdict is Verdict.ACCEPTED for each in datasets)
    verdict = Verdict.ACCEPTED if is_right else Verdict.WRONG_ANSWER
    return Report(verdict=verdict, datasets=tuple(datasets))
