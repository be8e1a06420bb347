"""A person as a member of a course."""

from dataclasses import dataclass

from core.db.people import Course, CourseRole, User


@dataclass(frozen=True)
class Seat:
    """A user in one course, with the course role that they act in.

    Unlike a `Membership` it is not stored, and an admin has one in every course.
    """

    user: User
    course: Course
    role: CourseRole
    """An admin is an instructor everywhere."""

    @property
    def is_staff(self) -> bool:
        return self.role is not CourseRole.STUDENT

    @property
    def is_instructor(self) -> bool:
        return self.role is CourseRole.INSTRUCTOR
