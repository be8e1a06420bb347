"""Which courses a password opens, and so the sessions and tokens that were made with it.

Whoever holds a link can choose the password. So a link that a course's staff hand out sets a
course password, which opens only that course, as a student. The account password opens the rest.
"""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, joinedload

from core.db.people import ApiToken, BrowserSession, Course, CourseRole, Membership, Scope, User

# Built once, because every waiting page asks for it again and again.
_MEMBER = select(Membership).filter_by(
    course_id=bindparam("course"), user_id=bindparam("user"), is_dropped=False
)


def holder_of(credential: BrowserSession | ApiToken | None) -> User | None:
    """Gives a session's or a token's user, limited to its scope. None if it opens nothing."""
    if credential is None or credential.user.is_disabled:
        return None
    if credential.user.is_admin and not credential.has_account_password:
        return None
    credential.user.scope = credential.scope
    return credential.user


def role_in(db: Session, user: User, course: Course) -> CourseRole | None:
    """Finds the user's course role, or None if this request may not enter the course.

    An admin is an instructor everywhere.
    """
    if user.is_admin:
        return CourseRole.INSTRUCTOR
    member = db.scalar(_MEMBER, {"course": course.id, "user": user.id})
    return member.role if member and _opens(user.scope, member) else None


def courses_of(db: Session, user: User) -> list[Course]:
    """Lists the courses that this request may enter, newest first."""
    if user.is_admin:
        return list(db.scalars(select(Course).order_by(Course.id.desc())))
    return [each.course for each in _enrolled(db, user) if _opens(user.scope, each)]


def count_locked_courses(db: Session, user: User) -> int:
    """Counts the user's courses that need a password which this request was not made with."""
    if user.is_admin:
        return 0
    return len([each for each in _enrolled(db, user) if not _opens(user.scope, each)])


def memberships_of(db: Session, user: User) -> list[Membership]:
    """Lists the user's memberships, dropped ones included, newest course first."""
    query = select(Membership).filter_by(user_id=user.id).options(joinedload(Membership.course))
    return list(db.scalars(query.order_by(Membership.course_id.desc())))


def takes_account_password(member: Membership) -> bool:
    """Whether the account password opens this course for them."""
    if member.user.is_admin:
        return True
    if member.password_hash:
        return False
    return member.trusts_email or not member.user.is_password_mailed


def has_password(member: Membership) -> bool:
    """Whether any password opens this course for them."""
    if member.password_hash:
        return True
    return bool(member.user.password_hash) and takes_account_password(member)


def full_scope(db: Session, user: User) -> Scope:
    """Gives the scope that all of the account's passwords would open together."""
    separate = [each for each in memberships_of(db, user) if not takes_account_password(each)]
    return Scope(True, frozenset(each.course_id for each in separate))


def scope_union(one: Scope, other: Scope) -> Scope:
    """Gives the passwords that are in either scope."""
    return Scope(
        one.has_account_password or other.has_account_password, one.course_ids | other.course_ids
    )


def scope_intersection(one: Scope, other: Scope) -> Scope | None:
    """Gives the passwords that are in both scopes, or None if there is none."""
    both = Scope(
        one.has_account_password and other.has_account_password, one.course_ids & other.course_ids
    )
    return None if both.is_empty else both


def describe_scope(db: Session, user: User, scope: Scope) -> str:
    """Words a scope for the audit log, such as "the account and the course Big Data"."""
    parts = ["the account"] if scope.has_account_password else []
    for member in memberships_of(db, user):
        if member.course_id in scope.course_ids:
            parts.append(f"the course {member.course.title}")
    return " and ".join(parts)


def covers(wide: Scope, narrow: Scope) -> bool:
    """Whether `wide` has every password that `narrow` has."""
    return scope_union(wide, narrow) == wide


def _enrolled(db: Session, user: User) -> list[Membership]:
    return [each for each in memberships_of(db, user) if not each.is_dropped]


def _opens(scope: Scope, member: Membership) -> bool:
    """Whether the passwords in `scope` let this member into their course."""
    if member.role is CourseRole.STUDENT and member.course_id in scope.course_ids:
        return True
    return scope.has_account_password and takes_account_password(member)
