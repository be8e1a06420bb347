"""Joins two accounts' addresses, ids and passwords, without widening what a password opens."""

from sqlalchemy.orm import Session

from core.db.people import Membership, User
from portal.accounts import passwords
from portal.credentials.scope import has_password, memberships_of


def address_after(kept: User, other: User) -> str | None:
    """An admin's account takes no address that a course gave."""
    return kept.email if kept.email or kept.is_admin else other.email


def join_sign_in(db: Session, kept: User, other: User) -> None:
    """Gives `kept` the ways in which `other` signs in. No row changes hands yet."""
    ours, theirs = memberships_of(db, kept), memberships_of(db, other)
    address = address_after(kept, other)
    given = {member: member.email for member in (*ours, *theirs)}
    _join_account_passwords(db, kept, other, address)
    for member in theirs if address == kept.email else (*ours, *theirs):
        _note_address(member, given[member], address)
    other.email = None
    db.flush()  # an address is unique
    kept.email = address
    by_course = {member.course_id: member for member in ours}
    for member in theirs:
        if member.course_id in by_course:
            _join_memberships(by_course[member.course_id], member)
    passwords.end_all_access(db, other)


def _join_account_passwords(db: Session, kept: User, other: User, address: str | None) -> None:
    # One that was mailed says nothing about who reads another address.
    can_be_taken = not other.is_password_mailed or other.email == address
    if other.password_hash and can_be_taken and not kept.password_hash:
        kept.password_hash, kept.is_password_mailed = other.password_hash, other.is_password_mailed
    else:
        passwords.confine_account_password(db, other)


def _note_address(member: Membership, given: str | None, address: str | None) -> None:
    member.trusts_email = address in (None, given, (member.login_id or "").lower())
    if given != address:
        member.roster_email = given


def _join_memberships(ours: Membership, theirs: Membership) -> None:
    """Two in one course. What `ours` lacks is filled in, so that either roster finds it again."""
    ours.is_dropped = ours.is_dropped and theirs.is_dropped
    ours.trusts_email = ours.trusts_email or theirs.trusts_email
    if not has_password(ours):
        ours.password_hash = theirs.password_hash
    first, second = sorted((ours, theirs), key=lambda each: not _has_real_id(each))
    ids = (first.student_id, second.student_id, ours.former_id, theirs.former_id)
    ours.student_id, ours.former_id, *_ = [*dict.fromkeys(filter(None, ids)), None, None]
    if theirs.canvas_id and not ours.canvas_id:
        ours.login_id = theirs.login_id or ours.login_id  # the export to Canvas needs its own
    for column in ("canvas_id", "login_id", "section", "team", "roster_email"):
        setattr(ours, column, getattr(ours, column) or getattr(theirs, column))


def _has_real_id(member: Membership) -> bool:
    return member.student_id not in (None, member.login_id, member.canvas_id)
