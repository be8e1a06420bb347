"""Joins two accounts' addresses, ids and passwords, without widening what a password opens."""

from sqlalchemy.orm import Session

from core.db.people import Membership, User
from portal.accounts import passwords
from portal.credentials.scope import has_password, memberships_of


def address_after(kept: User, other: User) -> str | None:
    """Gives the address that the merged account will have.

    An admin's account never takes the other's, which a course may have given.
    """
    return kept.email if kept.email or kept.is_admin else other.email


def join_sign_in(db: Session, kept: User, other: User) -> None:
    """Gives `kept` the ways in which `other` signs in. No row changes hands yet."""
    ours = memberships_of(db, kept)
    theirs = memberships_of(db, other)
    address = address_after(kept, other)
    given = {member: member.email for member in ours + theirs}
    _join_account_passwords(db, kept, other, address)
    readdressed = theirs if address == kept.email else ours + theirs
    for member in readdressed:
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
    """Gives `kept` the other's account password if it has none, or else confines that password."""
    # A password that was set by mail says nothing about who reads another address.
    can_be_taken = not other.is_password_mailed or other.email == address
    if other.password_hash and can_be_taken and not kept.password_hash:
        kept.password_hash = other.password_hash
        kept.is_password_mailed = other.is_password_mailed
    else:
        passwords.confine_account_password(db, other)


def _note_address(member: Membership, given: str | None, address: str | None) -> None:
    """Records whether a course trusts the merged account's address, and keeps the one it gave."""
    member.trusts_email = address in (None, given, (member.login_id or "").lower())
    if given != address:
        member.roster_email = given


def _join_memberships(ours: Membership, theirs: Membership) -> None:
    """Fills in what `ours` lacks from `theirs`, in one course, so that either roster finds it."""
    ours.is_dropped = ours.is_dropped and theirs.is_dropped
    ours.trusts_email = ours.trusts_email or theirs.trusts_email
    if not has_password(ours):
        ours.password_hash = theirs.password_hash
    _join_student_ids(ours, theirs)
    if theirs.canvas_id and not ours.canvas_id:
        ours.login_id = theirs.login_id or ours.login_id  # the export to Canvas needs its own
    for column in ("canvas_id", "login_id", "section", "team", "roster_email"):
        setattr(ours, column, getattr(ours, column) or getattr(theirs, column))


def _join_student_ids(ours: Membership, theirs: Membership) -> None:
    """Keeps the two best of their ids: the first as the student id, the next as the former id."""
    if _has_real_id(theirs) and not _has_real_id(ours):
        best_first = [theirs.student_id, ours.student_id]
    else:
        best_first = [ours.student_id, theirs.student_id]
    best_first += [ours.former_id, theirs.former_id]
    ids = list(dict.fromkeys(each for each in best_first if each))
    ours.student_id = ids[0] if ids else None
    ours.former_id = ids[1] if len(ids) > 1 else None


def _has_real_id(member: Membership) -> bool:
    """Whether they have a student id that is not just their login or their id in Canvas."""
    return member.student_id not in (None, member.login_id, member.canvas_id)
