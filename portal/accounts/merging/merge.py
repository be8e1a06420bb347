"""Says what a merge would do, and does it."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from core.db.assignments import Assignment, Extension
from core.db.locks import lock_row
from core.db.people import Membership, User
from core.db.similarity import Penalty
from core.text.display import counted, listed
from portal.accounts.merging.obstacles import obstacles
from portal.accounts.merging.rows import MOVES, clashes, count_rows, move_rows
from portal.accounts.merging.sign_in import address_after, join_sign_in
from portal.accounts.passwords import remove_course_passwords
from portal.credentials.scope import has_password, memberships_of
from portal.web.exceptions import FormError


def assignments_of_both(db: Session, kept: User, other: User) -> list[Assignment]:
    """Lists the assignments in which a merge may move a mark, a teammate's included."""
    courses = select(Membership.course_id).where(Membership.user_id.in_([kept.id, other.id]))
    return list(db.scalars(select(Assignment).where(Assignment.course_id.in_(courses))))


def effects(db: Session, kept: User, other: User) -> list[str]:
    """Says in sentences what the merge would do, apart from moving marks."""
    counts = [(count_rows(db, move.column, other), move.noun) for move in MOVES if move.noun]
    counts.append((count_rows(db, Penalty.user_id, other), "penalised similarity case"))
    moving = listed([counted(number, noun) for number, noun in counts if number])
    sentences = [f"What moves: {moving}."] if moving else []
    for ours, theirs in clashes(db, Membership.user_id, kept, other):
        if has_password(ours) and has_password(theirs):
            sentences.append(
                f"Both have a password for {ours.course.title}. "
                "Only the password of the account that is kept will open it."
            )
    for ours, _ in clashes(db, Extension.user_id, kept, other):
        title = db.get_one(Assignment, ours.assignment_id).title
        sentences.append(f"Both have an extension in {title}. The later one stays.")
    if address := address_after(kept, other):
        sentences.append(f"The account’s address will be {address}.")
        members = [*memberships_of(db, kept), *memberships_of(db, other)]
        giving = {each.course for each in members if each.email == address}
        if doubting := sorted({each.course.title for each in members if each.course not in giving}):
            sentences.append(
                f"A password that is set by mail will not open {listed(doubting)} until you "
                "confirm that address on the account’s page."
            )
    return [*sentences, "The other account is deleted, and its sessions, tokens and links end."]


def lock_both(db: Session, kept: User, other: User) -> None:
    """Locks both accounts, in the order of their ids so that two merges cannot deadlock."""
    for user_id in sorted((kept.id, other.id)):
        if not lock_row(db, User, user_id):
            raise FormError("One of these accounts has just been merged into another.", 409)
    db.expire_all()


def merge(db: Session, kept: User, other: User) -> None:
    """Hands all that `other` has to `kept`, and deletes it. The caller locks, and commits."""
    if reasons := obstacles(db, kept, other):
        raise FormError(f"Nothing was merged. {' '.join(reasons)}", 409)
    activations = [each.activated_at for each in (kept, other) if each.activated_at]
    kept.activated_at = min(activations, default=None)
    kept.wants_mail = kept.wants_mail or other.wants_mail
    join_sign_in(db, kept, other)
    move_rows(db, kept, other)
    # The database refuses this if any row still names the account.
    db.execute(delete(User).filter_by(id=other.id))
    db.expire_all()
    if kept.is_admin:
        remove_course_passwords(db, kept)
