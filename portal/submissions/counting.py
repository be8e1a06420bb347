"""Whether a submission is the one that counts, and where its marks by hand are."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.rubrics import rubric_of
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.assignments import Item
from core.db.grading import Submission
from core.db.people import CourseRole, Membership
from portal.history.counted import counted_in
from portal.web.urls import url_for


@dataclass(frozen=True)
class Standing:
    """A submission's part in its people's marks, as one person may see it."""

    words: str | None = None
    counts: bool = False
    by_hand_url: str | None = None
    """A student's feedback once it is released, or for staff the marker's page."""


def standing_of(
    db: Session, seat: Seat, submission: Submission, visibility: ResultVisibility
) -> Standing:
    item = submission.item
    if item is None:
        return Standing("Practice, for no mark")
    if not visibility.verdict(submission):
        return Standing()
    if seat.is_staff:
        return _for_staff(db, submission, item, visibility)
    mark = visibility.mark(item)
    if mark is None:
        return Standing()
    feedback = url_for("feedback", item) if mark.marking_id else None
    if mark.override_reason is not None:
        return Standing("Staff have set your mark", by_hand_url=feedback)
    if mark.counted_id == submission.id:
        return Standing("It counts", counts=True, by_hand_url=feedback)
    is_settled = mark.is_certain or visibility.score(submission) is None
    return Standing("It does not count" if is_settled else None, by_hand_url=feedback)


def _for_staff(
    db: Session, submission: Submission, item: Item, visibility: ResultVisibility
) -> Standing:
    credited = [each.user_id for each in submission.credits if each.counts]
    query = select(Membership.user_id).where(Membership.user_id.in_(credited))
    query = query.filter_by(course_id=item.assignment.course_id, role=CourseRole.STUDENT)
    students = list(db.scalars(query.order_by(Membership.user_id)))
    if not students:
        return Standing("It is for no student, and gets no mark")
    book = Markbook(db, visibility.participation(item.assignment), students)
    counted = [each for each in students if submission.id in counted_in([book], [each])]
    marking = url_for("mark_student", item, user_id=students[0]) if rubric_of(db, item) else None
    if not counted:
        return Standing("It does not count", by_hand_url=marking)
    words = "It counts"
    if len(counted) < len(students):
        words += f" for {len(counted)} of its {len(students)} students"
    return Standing(words, counts=True, by_hand_url=marking)
