"""Finds accounts by typed words, in every course."""

from sqlalchemy import ColumnElement, bindparam, select, true
from sqlalchemy.orm import Session

from core.db.people import Membership, User
from portal.search.words import has_words, words_of


def person_matches(db: Session, search: str) -> ColumnElement[bool]:
    """Builds a condition on `User` for those whose name, email and ids hold every searched word.

    An empty search matches everyone.
    """
    words = words_of(search)
    if not words:
        return true()
    ids = (Membership.student_id, Membership.former_id, Membership.login_id)
    people = select(User.id, User.name, User.email, Membership.roster_email, *ids)
    people = people.outerjoin(Membership, Membership.user_id == User.id)
    found = {
        user_id
        for user_id, *texts in db.execute(people)
        if has_words(" ".join(filter(None, texts)), words)
    }
    # Written into the statement, since the databases limit how many parameters one may have.
    return User.id.in_(bindparam(None, sorted(found), expanding=True, literal_execute=True))
