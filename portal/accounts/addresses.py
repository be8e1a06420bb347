"""Records the email address that a course gives for one of its people.

Whoever reads an account's mail can choose its password, and staff can type any address. So each
course trusts only an address that it gave itself, or that an admin did.
"""

from collections import defaultdict
from collections.abc import Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.people import CourseRole, Membership, OneTimeLink, User
from portal.accounts.links import revoke_links
from portal.accounts.passwords import confine_account_password
from portal.credentials.scope import memberships_of


def record_addresses(db: Session, seat: Seat, addresses: Mapping[Membership, str]) -> None:
    """Records the addresses that a course's staff give for its members.

    An address becomes the account's if that has none, and is otherwise kept for this course alone.
    None of them may be the address of another account.
    """
    db.flush()
    if not addresses:
        return
    in_course = select(Membership.user_id).filter_by(course_id=seat.course.id).correlate(None)
    memberships_by_user = defaultdict(list)
    for each in db.scalars(select(Membership).where(Membership.user_id.in_(in_course))):
        memberships_by_user[each.user_id].append(each)
    unused = select(OneTimeLink).filter_by(course_id=None).where(OneTimeLink.user_id.in_(in_course))
    admin_links = {link.user_id: link for link in db.scalars(unused)}
    for member, email in addresses.items():
        user = member.user
        memberships = memberships_by_user[member.user_id]
        # A mailed link must not take away the password with which staff do their work.
        is_staff = user.is_admin or any(each.role is not CourseRole.STUDENT for each in memberships)
        if user.email is None and not is_staff:
            user.email = email
            for each in memberships:
                each.trusts_email = email in (each.roster_email, (each.login_id or "").lower())
            if not seat.user.is_admin:
                _confine_holder(db, member, admin_links.get(user.id))
        member.trusts_email = user.email == email
        member.roster_email = None if member.trusts_email else email


def replace_address(db: Session, admin: User, user: User, email: str) -> None:
    """Changes an account's address, on an admin's word.

    Whoever read the old address must gain nothing from the new one.
    """
    if user.is_password_mailed and user is not admin:
        confine_account_password(db, user)
    revoke_links(db, user)
    user.email = email
    confirm_address(db, user)


def confirm_address(db: Session, user: User) -> None:
    """Makes every course trust the account's address, on an admin's word."""
    for member in memberships_of(db, user):
        member.trusts_email = True
        if member.roster_email == user.email:
            member.roster_email = None


def doubting_courses(db: Session, user: User) -> list[str]:
    """Lists the titles of the user's courses that did not give the account's address."""
    return [each.course.title for each in memberships_of(db, user) if not each.trusts_email]


def _confine_holder(db: Session, member: Membership, link: OneTimeLink | None) -> None:
    """Limits the account's password, and an unused link for it, to courses that it is in already.

    Whoever holds the account today must not get into a course that enrols the address later.
    """
    confine_account_password(db, member.user)
    if link:
        link.course_id = member.user.created_in_course_id or member.course_id
