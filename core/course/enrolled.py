"""Who a course's students are today."""

from sqlalchemy import Select, select

from core.db.people import CourseRole, Membership


def enrolled_student_ids(course_id: int) -> Select[int]:
    """Builds the query for the accounts of a course's students, without those who were dropped."""
    return select(Membership.user_id).filter_by(
        course_id=course_id, role=CourseRole.STUDENT, is_dropped=False
    )
