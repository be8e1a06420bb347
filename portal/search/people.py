"""Finds people by typed words."""

from sqlalchemy import ColumnElement, bindparam, case, select, true
from sqlalchemy.orm import Session

from core.db.people import Course, Membership, User
from portal.search.words import has_words, words_of


def person_matches(db: Session, search: str, course: Course | None = None) -> ColumnElement[bool]:
    """Builds a condition on `User` for those whose name, email and ids hold every searched word.

    With a course, only its members are looked at, by the addresses and ids that it knows.
    An empty search matches everyone.
    """
    words = words_of(search)
    if not words:
        return true()
    email = case((Membership.trusts_email, User.email)) if course else User.email
    ids = (Membership.student_id, Membership.former_id, Membership.login_id)
    people = select(User.id, User.name, email, Membership.roster_email, *ids)
    people = people.outerjoin(Membership, Membership.user_id == User.id)
    if course:
        people = people.where(Membership.course_id == course.id)
    found = {
        user_id
        for user_id, *texts in db.execute(people)
        if has_words(" ".join(filter(None, texts)), words)
    }
    # Written into the statement, since the databases limit how many parameters one may have.
    return User.id.in_(bindparam(None, sorted(found), expanding=True, literal_execute=True))
