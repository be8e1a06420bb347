"""Finds what a student has in a course, for the page that asks before they are dropped."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.course.markbook import Markbook, total
from core.course.own_teams import team_of
from core.course.participation import Participation
from core.db.assignments import Assignment, Team
from core.db.people import CourseRole, Membership
from portal.access.assignments import assignments_of


@dataclass(frozen=True)
class WhatStays:
    """A student's mark and team in one assignment, both of which outlast a drop."""

    assignment: Assignment
    points: float | None
    out_of: float
    team: Team | None


def what_stays(db: Session, member: Membership) -> list[WhatStays]:
    """Lists the assignments in which the member has a mark or a team. Staff have none."""
    if member.role is not CourseRole.STUDENT:
        return []
    found = []
    for assignment in assignments_of(db, member.course):
        book = Markbook(db, Participation(db, assignment), [member.user_id])
        points = total(book.marks(member.user_id))
        team = team_of(db, assignment, member.user_id)
        if points is not None or team:
            found.append(WhatStays(assignment, points, book.out_of(), team))
    return found
