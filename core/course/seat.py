"""A person as a member of a course."""

from dataclasses import dataclass

from core.db.people import Course, Role, User


@dataclass(frozen=True)
class Seat:
    """One person's place in one course."""

    user: User
    course: Course
    role: Role
    """An admin is an instructor everywhere."""

    @property
    def is_staff(self) -> bool:
        return self.role is not Role.STUDENT

    @property
    def is_instructor(self) -> bool:
        return self.role is Role.INSTRUCTOR
