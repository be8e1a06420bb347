"""The demo course's invented students, assignments and submissions."""

import random
import tomllib
from collections.abc import Iterator, Mapping
from datetime import timedelta
from importlib.resources import files
from itertools import product

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course import teams
from core.course.credits import credits_for
from core.course.participation import Participation
from core.course.seat import Seat
from core.db.assignments import Assignment, Extension, HiddenResults, Item, Override
from core.db.base import now
from core.db.grading import CourseProblem, Run, Submission
from core.db.notices import Announcement
from core.db.people import Course, CourseRole, Membership, User
from core.db.similarity import SimilarityReport
from core.db.work import Lane
from core.results.report import Verdict
from core.storage.blobs import BlobStore
from core.uploads.mend import SHEBANG
from portal.audit.log import Topic, named, record
from portal.demo.marking import seed_marking
from problems.stored import stored_problem

_FIRST_NAMES = ("Anika", "Bruno", "Chen", "Dara", "Elif")
_LAST_NAMES = ("Example", "Mockton", "Sampleby")
_REASON = "An invented reason"
_VISITORS_SCRIPTS = {
    "mapper.py": """import sys

# Words are whatever stands between spaces.
while text := sys.stdin.readline():
    sys.stdout.writelines(f"{token}\\t1\\n" for token in text.split())
""",
    "reducer.py": """import itertools
import operator
import sys

pairs = (row.rstrip("\\n").partition("\\t") for row in sys.stdin)
for token, group in itertools.groupby(pairs, operator.itemgetter(0)):
    sys.stdout.write(f"{token}\\t{sum(int(pair[2]) for pair in group)}\\n")
""",
}


def seed_term(
    db: Session, blobs: BlobStore, course: Course, instructor: User, student: User
) -> None:
    """Fills a new course with students, and three assignments: past due, for teams, in Java.

    `student` is the account that visitors sign in with. It gets feedback on the first.
    """
    students = _enrol_students(db, course)
    warm_up = _add_assignment(db, course, "Warm-up", -2, ["word-count"], has_leaderboard=True)
    joins = _add_assignment(
        db,
        course,
        "Averages and joins",
        12,
        ["strike-rate", "negative-reviews"],
        team_size=3,
        students_form_teams=True,
    )
    # Nobody has submitted to it, so the demo is whole even where no worker has Java.
    _add_assignment(
        db, course, "Films in Java", 26, ["movielens-top-ten-java", "movielens-favourites-java"]
    )
    rng = random.Random(1)
    for user, attempts in zip(students, _warm_up_attempts(), strict=False):
        _submit(db, blobs, rng, warm_up.items[0], user, None, attempts)
    _add_teams_with_wrong_answers(db, blobs, rng, joins, students)
    _submit(db, blobs, rng, warm_up.items[0], student, None, [_as_scripts(_VISITORS_SCRIPTS)])
    seed_marking(db, blobs, warm_up.items[0], instructor, [student, *students])
    db.add(SimilarityReport(item_id=warm_up.items[0].id))
    due_at = now() + timedelta(days=3)
    db.add(
        Extension(assignment_id=warm_up.id, user_id=students[-1].id, due_at=due_at, reason=_REASON)
    )
    seat = Seat(instructor, course, CourseRole.INSTRUCTOR)
    _override_mark(db, seat, warm_up.items[0], students[-2])
    welcome = "Welcome. This course, its people and their work are **invented**."
    db.add(Announcement(course_id=course.id, author_id=instructor.id, text=welcome))


def _enrol_students(db: Session, course: Course) -> list[User]:
    students = []
    for number, (last, first) in enumerate(product(_LAST_NAMES, _FIRST_NAMES)):
        user = User(
            name=f"{first} {last}",
            email=f"{first}.{last}@example.edu".lower(),
            created_in_course_id=course.id,
        )
        db.add(
            Membership(
                course=course,
                user=user,
                role=CourseRole.STUDENT,
                student_id=f"{101 + number:05}",
                section="A" if number % 2 == 0 else "B",
            )
        )
        students.append(user)
    return students


def _add_teams_with_wrong_answers(
    db: Session, blobs: BlobStore, rng: random.Random, assignment: Assignment, students: list[User]
) -> None:
    item = assignment.items[0]
    solutions = stored_problem(item.problem.current.files, blobs).solutions()
    wrong = [each.scripts for each in solutions if each.verdict is Verdict.WRONG_ANSWER]
    for number, name in enumerate(("Shufflers", "Key Players", "Reducers")):
        team = teams.team_named(db, assignment, name)
        members = students[3 * number : 3 * number + 3]
        for user in members:
            teams.join(db, assignment, team, user.id)
        _submit(db, blobs, rng, item, members[0], team.id, [wrong[number % len(wrong)]])


def _override_mark(db: Session, seat: Seat, item: Item, student: User) -> None:
    own = {"item_id": item.id, "user_id": student.id}
    db.add(Override(points=2, reason=_REASON, keeps_marks_by_hand=True, **own))
    detail = f"Set the mark of {named(student)} in {item.label} to 2."
    record(db, seat, Topic.MARKS, f"{detail} Reason: {_REASON}.", about=[student])


def _warm_up_attempts() -> Iterator[list[Mapping[str, bytes]]]:
    """Yields each student's attempts: a wrong one if `class.toml` has a slip, then a right one."""
    listed = tomllib.loads((files("portal.demo") / "class.toml").read_text(encoding="utf-8"))
    for solution in listed["solution"]:
        slip = solution.pop("slip", None)
        attempts = []
        if slip:
            right, wrong = slip
            mistaken = {role: text.replace(right, wrong) for role, text in solution.items()}
            attempts.append(_as_scripts(mistaken))
        attempts.append(_as_scripts(solution))
        yield attempts


def _as_scripts(texts: Mapping[str, str]) -> Mapping[str, bytes]:
    return {role: SHEBANG + b"\n" + text.encode() for role, text in texts.items()}


def _add_assignment(
    db: Session, course: Course, title: str, due_in_days: int, slugs: list[str], **more: object
) -> Assignment:
    midnight = now().replace(hour=23, minute=59, second=59, microsecond=999_999)
    problems = db.scalars(select(CourseProblem).filter_by(course_id=course.id)).all()
    assignment = Assignment(
        course=course,
        title=title,
        opens_at=midnight - timedelta(days=12),
        due_at=midnight + timedelta(days=due_in_days),
        late_percent=10,
        hidden_results=HiddenResults.RELEASED,
        items=[Item(problem=each) for slug in slugs for each in problems if each.slug == slug],
        **more,
    )
    db.add(assignment)
    db.flush()
    return assignment


def _submit(
    db: Session,
    blobs: BlobStore,
    rng: random.Random,
    item: Item,
    user: User,
    team_id: int | None,
    attempts: list[Mapping[str, bytes]],
) -> None:
    """Queues a student's attempts for grading, dated 40 minutes apart on a recent day."""
    version = item.problem.current
    people = Participation(db, item.assignment).partners(user.id)
    started = now() - timedelta(days=rng.triangular(0.5, 8, 2))
    for number, scripts in enumerate(attempts):
        db.add(
            Submission(
                created_at=started + timedelta(minutes=40 * number),
                problem=item.problem,
                item_id=item.id,
                user=user,
                team_id=team_id,
                credits=credits_for(people),
                scripts={role: blobs.put(text) for role, text in scripts.items()},
                names={role: role for role in scripts},
                runs=[Run(version=version, is_current=True, lane=Lane.REGRADE)],
            )
        )
