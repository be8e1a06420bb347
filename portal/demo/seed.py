"""An invented course to try the portal with. Its submissions are really graded."""

import random
import secrets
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
from core.services import Services
from core.storage.blobs import BlobStore
from core.uploads.mend import SHEBANG
from portal.accounts.passwords import set_password
from portal.accounts.users import find_user
from portal.audit.log import Topic, named, record
from portal.problems.bundled import add_bundled, addable_slugs
from problems.stored import stored_problem

TITLE = "Big Data (invented demo course)"
ACCOUNTS = {
    "student@example.edu": ("Demo Student", CourseRole.STUDENT),
    "instructor@example.edu": ("Demo Instructor", CourseRole.INSTRUCTOR),
    "admin@example.edu": ("Demo Admin", None),
}
_FIRST_NAMES = ("Anika", "Bruno", "Chen", "Dara", "Elif")
_LAST_NAMES = ("Example", "Mockton", "Sampleby")


def seed_demo(services: Services) -> dict[str, str]:
    """Adds whatever is missing, and returns a new password for each account."""
    passwords = {email: secrets.token_hex(8) for email in ACCOUNTS}
    with services.session.begin() as db:
        users = {}
        for email, (name, role) in ACCOUNTS.items():
            db.add(user := find_user(db, email) or User(email=email, name=name, is_admin=not role))
            db.flush()
            set_password(db, user, passwords[email])
            users[role] = user
        known = select(Course).join(Membership).filter_by(user_id=users[CourseRole.INSTRUCTOR].id)
        existing = db.scalar(known.order_by(Course.id).limit(1))
        db.add(course := existing or Course(title=TITLE))
        db.flush()
        for slug in addable_slugs(db, course):
            add_bundled(db, services.blobs, course, slug)  # the sweeper wakes a worker
        if existing is None:
            db.add_all(
                Membership(course=course, user=users[role], role=role) for role in users if role
            )
            _seed_term(db, services.blobs, course, users[CourseRole.INSTRUCTOR])
    return passwords


def _seed_term(db: Session, blobs: BlobStore, course: Course, instructor: User) -> None:
    students = [
        User(
            name=f"{first} {last}",
            email=f"{first}.{last}@example.edu".lower(),
            created_in_course_id=course.id,
        )
        for last, first in product(_LAST_NAMES, _FIRST_NAMES)
    ]
    for number, user in enumerate(students):
        details = {"student_id": f"{101 + number:05}", "section": "AB"[number % 2]}
        db.add(Membership(course=course, user=user, role=CourseRole.STUDENT, **details))
    warm_up = _assignment(db, course, "Warm-up", -2, ["word-count"], has_leaderboard=True)
    joins = _assignment(
        db,
        course,
        "Averages and joins",
        12,
        ["strike-rate", "negative-reviews"],
        team_size=3,
        students_form_teams=True,
    )

    rng = random.Random(1)
    for user, attempts in zip(students, _warm_up_attempts(), strict=False):
        _submit(db, blobs, rng, warm_up.items[0], user, None, attempts)
    solutions = stored_problem(joins.items[0].problem.current.files, blobs).solutions()
    wrong = [each.scripts for each in solutions if each.verdict is Verdict.WRONG_ANSWER]
    for number, name in enumerate(("Shufflers", "Key Players", "Reducers")):
        team, members = teams.team_named(db, joins, name), students[3 * number : 3 * number + 3]
        for user in members:
            teams.join(db, joins, team, user.id)
        _submit(db, blobs, rng, joins.items[0], members[0], team.id, [wrong[number % len(wrong)]])
    db.add(SimilarityReport(item_id=warm_up.items[0].id))

    reason = "An invented reason"
    db.add(
        Extension(
            assignment_id=warm_up.id,
            user_id=students[-1].id,
            due_at=now() + timedelta(days=3),
            reason=reason,
        )
    )
    db.add(Override(item_id=warm_up.items[0].id, user_id=students[-2].id, points=2, reason=reason))
    detail = f"Set the mark of {named(students[-2])} in {warm_up.items[0].label} to 2."
    seat = Seat(instructor, course, CourseRole.INSTRUCTOR)
    record(db, seat, Topic.MARKS, f"{detail} Reason: {reason}.", about=[students[-2]])
    welcome = "Welcome. This course, its people and their work are **invented**."
    db.add(Announcement(course_id=course.id, author_id=instructor.id, text=welcome))


def _warm_up_attempts() -> Iterator[list[Mapping[str, bytes]]]:
    listed = tomllib.loads((files("portal.demo") / "class.toml").read_text(encoding="utf-8"))
    for solution in listed["solution"]:
        edits = [solution.pop("slip")] if "slip" in solution else []
        yield [
            {
                role: SHEBANG + b"\n" + text.replace(*edit).encode()
                for role, text in solution.items()
            }
            for edit in [*edits, ("", "")]
        ]


def _assignment(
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
