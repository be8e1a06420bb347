"""An invented course to try the portal with. Its submissions are really graded."""

import secrets
from collections.abc import Collection, Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.db.people import Course, CourseRole, Membership, User
from core.jobs.frameworks import Framework
from core.services import Services
from portal.accounts.passwords import set_password
from portal.accounts.users import find_user
from portal.demo.term import seed_term
from portal.problems.bundled import add_bundled, addable_slugs

TITLE = "Big Data (invented demo course)"
ACCOUNTS = {
    "student@example.edu": ("Demo Student", CourseRole.STUDENT),
    "instructor@example.edu": ("Demo Instructor", CourseRole.INSTRUCTOR),
    "admin@example.edu": ("Demo Admin", None),
}


def seed_demo(services: Services, frameworks: Collection[Framework] = ()) -> dict[str, str]:
    """Adds whatever the demo lacks, and returns a new password for each account's address.

    `frameworks` are those of a worker that may not have reported yet.
    """
    passwords = {email: secrets.token_hex(8) for email in ACCOUNTS}
    with services.session.begin() as db:
        by_course_role = _seed_accounts(db, passwords)
        instructor = by_course_role[CourseRole.INSTRUCTOR]
        taught = select(Course).join(Membership).filter_by(user_id=instructor.id)
        existing = db.scalar(taught.order_by(Course.id).limit(1))
        course = existing or Course(title=TITLE)
        db.add(course)
        db.flush()
        for slug in addable_slugs(db, course, frameworks):
            add_bundled(db, services.blobs, course, slug)  # the sweeper wakes a worker
        if existing is None:
            for course_role, user in by_course_role.items():
                db.add(Membership(course=course, user=user, role=course_role))
            seed_term(db, services.blobs, course, instructor, by_course_role[CourseRole.STUDENT])
    return passwords


def _seed_accounts(db: Session, passwords: Mapping[str, str]) -> dict[CourseRole, User]:
    """Creates the missing accounts and sets each password. Returns all but the admin."""
    by_course_role = {}
    for email, (name, course_role) in ACCOUNTS.items():
        user = find_user(db, email) or User(email=email, name=name, is_admin=course_role is None)
        db.add(user)
        db.flush()
        set_password(db, user, passwords[email])
        if course_role:
            by_course_role[course_role] = user
    return by_course_role
