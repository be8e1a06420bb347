"""A course's people as plain rows, for pages that search, sort or count a whole class."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import Session

from core.db.people import Course, CourseRole, Membership, User
from portal.search.words import fold_text, has_words, in_natural_order, words_of

NO_SECTION = " "
"""Stands in a filter for those who are in no section. No section's name is blank."""


class Person(NamedTuple):
    """What a course knows of a member. Reading one costs a fraction of a `Membership`."""

    user_id: int
    name: str
    email: str | None
    """As `Membership.email` gives it."""
    student_id: str | None
    former_id: str | None
    login_id: str | None
    section: str | None
    role: CourseRole
    is_dropped: bool

    @property
    def searched_text(self) -> str:
        texts = (self.name, self.email, self.student_id, self.former_id, self.login_id)
        return " ".join(filter(None, texts))

    @property
    def is_enrolled_student(self) -> bool:
        return self.role is CourseRole.STUDENT and not self.is_dropped


def class_list(db: Session, course: Course, *conditions: ColumnElement[bool]) -> list[Person]:
    """Lists the course's members by name, whatever its case and accents."""
    email = func.coalesce(case((Membership.trusts_email, User.email)), Membership.roster_email)
    query = select(
        User.id,
        User.name,
        email,
        Membership.student_id,
        Membership.former_id,
        Membership.login_id,
        Membership.section,
        Membership.role,
        Membership.is_dropped,
    )
    query = query.join(Membership.user).where(Membership.course_id == course.id, *conditions)
    people = map(Person._make, db.connection().execute(query.order_by(User.id)).all())
    return sorted(people, key=lambda person: fold_text(person.name))


def enrolled_students(db: Session, course: Course) -> list[Person]:
    """Lists the course's students by name, without those who were dropped."""
    return [each for each in class_list(db, course) if each.is_enrolled_student]


def narrowed(people: list[Person], search: str, section: str = "") -> list[Person]:
    """Keeps those in the section whose name, email and ids hold every searched word."""
    if section:
        people = [each for each in people if (each.section or NO_SECTION) == section]
    if words := words_of(search):
        people = [each for each in people if has_words(each.searched_text, words)]
    return people


def sections_of(people: Iterable[Person]) -> list[str]:
    """Lists the sections that these people are in."""
    return sorted({each.section for each in people if each.section}, key=in_natural_order)
