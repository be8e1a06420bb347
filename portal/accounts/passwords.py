"""Sets, changes and takes away passwords, and ends what was made with the old ones."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.db.people import ApiToken, BrowserSession, CourseRole, Credential, Membership, Scope, User
from portal.accounts.hashing import hash_of_new
from portal.accounts.links import revoke_links
from portal.credentials.scope import memberships_of, takes_account_password


def set_password(db: Session, user: User, password: str, is_mailed: bool = False) -> Scope:
    """Sets the account password, and returns what it opens.

    It replaces the course password of each course that it opens.
    """
    password_hash = hash_of_new(password)
    if is_mailed:
        # Whoever reads the mail must not shut the owner out of a course that doubts the address.
        confine_account_password(db, user)
    replaced = [each for each in memberships_of(db, user) if each.trusts_email or not is_mailed]
    for member in replaced:
        member.password_hash = None
    user.password_hash = password_hash
    user.is_password_mailed = is_mailed
    _end_access(db, user, Scope(True, frozenset(each.course_id for each in replaced)))
    return Scope()


def set_course_password(db: Session, member: Membership, password: str) -> Scope:
    """Sets the password for one course, and returns what it opens.

    How they get into other courses is not touched.
    """
    password_hash = hash_of_new(password)
    user = member.user
    if memberships_of(db, user) == [member]:
        # The old password would open nothing now, and must not open a course that comes later.
        user.password_hash = None
        _end_credentials(db, user, Scope())
    member.password_hash = password_hash
    user.activate()
    scope = Scope(False, frozenset([member.course_id]))
    _end_access(db, user, scope)
    return scope


def change_password(db: Session, user: User, scope: Scope, password: str) -> None:
    """Changes the passwords in `scope`. The new one opens just what the old one did."""
    password_hash = hash_of_new(password)
    if scope.has_account_password:
        user.password_hash = password_hash
    for member in memberships_of(db, user):
        if member.course_id in scope.course_ids:
            member.password_hash = password_hash
    _end_access(db, user, scope)


def remove_course_password(db: Session, member: Membership) -> bool:
    """Removes the course password of a student who joins the staff. True if they had one."""
    had_one = bool(member.password_hash)
    member.password_hash = None
    _end_access(db, member.user, Scope(False, frozenset([member.course_id])))
    return had_one


def remove_course_passwords(db: Session, user: User) -> bool:
    """Removes the course passwords of an admin, who is staff everywhere. True if they had any."""
    had_any = False
    for member in memberships_of(db, user):
        if remove_course_password(db, member):
            had_any = True
    return had_any


def confine_account_password(db: Session, user: User) -> None:
    """Turns the account password into a course password, wherever it opens a student's course.

    Its holder stays signed in to those courses, and gains nothing from what the account becomes.
    """
    if not user.password_hash:
        return
    opened = [
        member
        for member in memberships_of(db, user)
        if member.role is CourseRole.STUDENT and takes_account_password(member)
    ]
    for member in opened:
        member.password_hash = user.password_hash
    user.password_hash = None
    user.is_password_mailed = False
    course_ids = frozenset(member.course_id for member in opened)
    for credential in _credentials(db, user):
        if credential.has_account_password:
            _rescope(db, credential, Scope(False, credential.scope.course_ids | course_ids))


def end_all_access(db: Session, user: User) -> None:
    """Ends every session, token and link. The passwords stay."""
    for credential in _credentials(db, user):
        db.delete(credential)
    revoke_links(db, user)


def _end_access(db: Session, user: User, lost: Scope) -> None:
    """Ends what was made with the passwords in `lost`: whoever knew them may still hold it."""
    _end_credentials(db, user, lost)
    revoke_links(db, user, lost)


def _end_credentials(db: Session, user: User, lost: Scope) -> None:
    """Takes the passwords in `lost` out of the scope of each session and token."""
    for credential in _credentials(db, user):
        left = Scope(
            credential.has_account_password and not lost.has_account_password,
            credential.scope.course_ids - lost.course_ids,
        )
        _rescope(db, credential, left)


def _rescope(db: Session, credential: Credential, scope: Scope) -> None:
    """Gives a session or a token a new scope, or deletes it if that opens nothing."""
    if scope.is_empty:
        db.delete(credential)
    else:
        credential.scope = scope


def _credentials(db: Session, user: User) -> list[Credential]:
    return [
        *db.scalars(select(BrowserSession).filter_by(user_id=user.id)),
        *db.scalars(select(ApiToken).filter_by(user_id=user.id)),
    ]
