"""Works out what a copy of a course would hold. The preview and the copy both go by this."""

from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from sqlalchemy.orm import Session

from core.course.participation import windows_of
from core.course.terms import Window
from core.db.assignments import Assignment, HiddenResults
from core.db.base import now
from core.db.grading import CourseProblem
from core.db.people import Course, CourseRole, Membership, User
from portal.access.assignments import assignments_of
from portal.access.members import members_query
from portal.assignments.editing import problems_to_choose
from portal.course_copy.forms import CopyForm
from portal.course_copy.shifting import Shift
from portal.web.stamps import ShownValues
from portal.web.times import as_typed


@dataclass(frozen=True)
class AssignmentPlan:
    """An assignment with the terms that its copy gets."""

    original: Assignment
    shifted_opening: datetime | None
    due_at: datetime | None
    closes_at: datetime | None
    windows: list[Window]
    would_be_open: bool
    """Its shifted opening has passed, so that students would see it the moment they joined."""

    @property
    def opens_at(self) -> datetime | None:
        return None if self.would_be_open else self.shifted_opening

    @property
    def hidden_results(self) -> HiddenResults:
        """Last term's release is no release to this term's class."""
        old = self.original.hidden_results
        return HiddenResults.WITHHELD if old is HiddenResults.RELEASED else old


@dataclass(frozen=True)
class CopyPlan:
    """All that a copy would hold."""

    form: CopyForm
    weeks: int
    assignments: list[AssignmentPlan]
    problems: list[CourseProblem]
    staff: list[Membership]

    @property
    def for_practice(self) -> list[str]:
        """The slugs of the problems that students can use as soon as they are enrolled."""
        assigned = {item.problem_id for each in self.assignments for item in each.original.items}
        return [
            problem.slug
            for problem in self.problems
            if problem.is_for_practice and problem.is_open
            if problem.published and problem.id not in assigned
        ]

    @property
    def shown(self) -> ShownValues:
        """What the preview shows, so that no other dates are copied than those that were seen."""
        zone = self.form.time_zone
        shown = {"Open for practice": ", ".join(self.for_practice)}
        for number, each in enumerate(self.assignments, 1):
            ends = (end for window in each.windows for end in window)
            moments = (each.opens_at, each.due_at, each.closes_at, *ends)
            times = [as_typed(moment, zone).replace("T", " ") or "not set" for moment in moments]
            shown[f"Assignment {number}"] = ", ".join([each.original.title, *times])
        return shown


def plan_copy(db: Session, course: Course, form: CopyForm) -> CopyPlan:
    """Shifts every assignment's dates, and picks out the staff who were ticked."""
    shift = Shift.between(form.old_start, form.new_start, course.time_zone, form.time_zone)
    return CopyPlan(
        form=form,
        weeks=shift.weeks,
        assignments=[_shifted(each, shift) for each in assignments_of(db, course)],
        problems=problems_to_choose(db, course.id),
        staff=[each for each in staff_of(db, course) if str(each.user_id) in form.staff],
    )


def staff_of(db: Session, course: Course) -> list[Membership]:
    """Lists the staff who can be taken along: those neither dropped nor disabled."""
    is_staff = (Membership.role != CourseRole.STUDENT) & ~Membership.is_dropped
    return list(db.scalars(members_query(course).where(is_staff, ~User.is_disabled)))


def usual_choices(db: Session, course: Course) -> dict[str, str]:
    """Gives what the form starts with: the course's earliest date, and its instructors."""
    choices = {"title": course.title, "time_zone": course.time_zone}
    choices["old_start"] = _earliest_day(db, course).isoformat()
    for member in staff_of(db, course):
        if member.role is CourseRole.INSTRUCTOR:
            choices[f"staff:{member.user_id}"] = "on"
    return choices


def _earliest_day(db: Session, course: Course) -> date:
    moments = [
        moment
        for each in assignments_of(db, course)
        for moment in (each.opens_at, each.due_at, each.closes_at)
        if moment
    ]
    return min(moments, default=course.created_at).astimezone(ZoneInfo(course.time_zone)).date()


def _shifted(assignment: Assignment, shift: Shift) -> AssignmentPlan:
    def moved(moment: datetime | None, is_end: bool) -> datetime | None:
        return shift.moved(moment, is_end) if moment else None

    opening = moved(assignment.opens_at, is_end=False)
    return AssignmentPlan(
        original=assignment,
        shifted_opening=opening,
        due_at=moved(assignment.due_at, is_end=True),
        closes_at=moved(assignment.closes_at, is_end=True),
        windows=[
            (shift.moved(start, is_end=False), shift.moved(end, is_end=True))
            for start, end in windows_of(assignment)
        ],
        would_be_open=opening is not None and opening <= now(),
    )
