"""An admin's merge of two accounts, with its preview of marks and its entry in the audit log."""

from sqlalchemy.orm import Session

from core.db.people import User
from portal.accounts.merging.merge import assignments_of_both, lock_both, merge
from portal.audit.log import Topic, named, record
from portal.credentials.scope import memberships_of
from portal.preview.marks import MarkPreview
from portal.web.forms import Form, FormInput
from portal.web.stamps import compare_stamp
from portal.web.urls import url_for


def merge_accounts(
    db: Session, admin: User, kept: User, other: User, form: FormInput[Form], preview: MarkPreview
) -> str:
    """Merges `other` into `kept`, unless either changed while the form was open.

    Returns what to tell the admin. The caller commits.
    """
    other_id = other.id  # it cannot be read once the account is deleted
    both = f"{named(other)} into {named(kept)}"
    back = url_for("merge_accounts", user_id=kept.id, other_id=other_id)
    with preview.of(assignments_of_both(db, kept, other), f"Merge {both}", back) as moved:
        lock_both(db, kept, other)
        compare_stamp(form.typed, shown_accounts(db, kept, other))
        merge(db, kept, other)
    about = {kept.id, *moved.user_ids} - {other_id}
    record(db, admin, Topic.ACCOUNTS, f"Merged {both}. {moved.summary}", about)
    return f"Merged {both}."


def shown_accounts(db: Session, kept: User, other: User) -> dict[str, str]:
    """Describes the two accounts as the page shows them, for its stamp."""
    return {
        "The account to keep": _described(db, kept),
        "The account to delete": _described(db, other),
    }


def _described(db: Session, user: User) -> str:
    course_roles = [f"{each.role} in {each.course.title}" for each in memberships_of(db, user)]
    facts = [named(user), *course_roles]
    if user.is_admin:
        facts.append("admin")
    return ", ".join(facts)
