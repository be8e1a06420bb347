"""Gathers a person's courses, each with its next deadline."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.participation import Participation
from core.db.assignments import Assignment
from core.db.base import now
from core.db.people import Course, CourseRole, Membership, User
from portal.courses.timetable import Period, Timed, for_the_class, soonest
from portal.credentials.scope import courses_of, memberships_of


@dataclass(frozen=True)
class ListedCourse:
    """A course in one person's list."""

    course: Course
    role: CourseRole | None
    """None for an admin who is not enrolled."""
    class_size: int | None
    """Only staff are told."""
    open_count: int
    soonest: Timed | None


def listed_courses(db: Session, user: User) -> list[ListedCourse]:
    """Lists the courses that this request may enter: those with something open, then the rest."""
    courses = courses_of(db, user)
    ids = [course.id for course in courses]
    roles = {each.course_id: each.role for each in memberships_of(db, user) if not each.is_dropped}
    studied = {key for key, role in roles.items() if role is CourseRole.STUDENT}
    sizes = select(Membership.course_id, func.count()).where(Membership.course_id.in_(ids))
    sizes = sizes.filter_by(role=CourseRole.STUDENT, is_dropped=False)
    size_of = dict(db.execute(sizes.group_by(Membership.course_id)).all())

    open_in: dict[int, list[Timed]] = defaultdict(list)
    opened = select(Assignment).where(Assignment.course_id.in_(ids), Assignment.opens_at <= now())
    for assignment in db.scalars(opened):
        if assignment.course_id in studied:
            timed = Timed(assignment, Participation(db, assignment).terms(user.id), now())
        else:
            timed = for_the_class(assignment, now())
        if timed.period is Period.OPEN:
            open_in[assignment.course_id].append(timed)
    listed = [
        ListedCourse(
            course=course,
            role=roles.get(course.id),
            class_size=None if course.id in studied else size_of.get(course.id, 0),
            open_count=len(open_in[course.id]),
            soonest=soonest(open_in[course.id]),
        )
        for course in courses
    ]
    return sorted(listed, key=lambda each: not each.open_count)
