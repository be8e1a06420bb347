"""What the People page lists, and the values with which its forms are stamped."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.db.people import Course, CourseRole, Membership
from portal.access.members import members_query
from portal.people.forms import DROPPED
from portal.search.class_list import Person, narrowed
from portal.search.lists import ListFilter, Page, page_of
from portal.web.stamps import ShownValues

PAGE_SIZE = 100
_ROLES_IN_ORDER = [CourseRole.INSTRUCTOR, CourseRole.ASSISTANT, CourseRole.STUDENT, DROPPED]


@dataclass(frozen=True)
class PeopleFilter(ListFilter):
    """What staff narrowed People to. An empty field narrows nothing."""

    section: str = ""
    course_role: str = ""
    """A course role, or "dropped"."""


def page_of_people(everyone: list[Person], asked: PeopleFilter) -> Page[Person]:
    """Finds the page that was asked for: staff first, and those who were dropped last."""
    found = narrowed(everyone, asked.search, asked.section)
    found = [each for each in found if asked.course_role in ("", role_or_dropped(each))]
    found.sort(key=lambda each: _ROLES_IN_ORDER.index(role_or_dropped(each)))
    return page_of(found, asked.page, PAGE_SIZE)


def memberships_of(db: Session, course: Course, people: Sequence[Person]) -> list[Membership]:
    """Loads these people's memberships, with their accounts, in the same order."""
    places = {each.user_id: place for place, each in enumerate(people)}
    members = db.scalars(members_query(course).where(Membership.user_id.in_(places)))
    return sorted(members, key=lambda member: places[member.user_id])


def role_or_dropped(member: Membership | Person) -> str:
    """Gives a member's course role, or "dropped" if they are."""
    return DROPPED if member.is_dropped else member.role


def shown_course_role(member: Membership) -> ShownValues:
    """Gives what the forms that change a member's course role, or drop them, show."""
    return {"place": role_or_dropped(member)}


def shown_id_and_section(member: Membership) -> ShownValues:
    """Gives what the form that changes a member's id and section shows."""
    return {"student_id": member.student_id, "section": member.section}
