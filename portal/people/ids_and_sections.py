"""Corrects a member's id and section by hand. The caller commits.

An id signs its student in, finds them in the next roster, and names them in exports. So typing one
may do no more than importing it could. It changes this course's membership, and never the account.
"""

from sqlalchemy import update
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.locks import lock_row
from core.db.people import Course, CourseRole, Membership
from core.text.display import listed
from portal.audit.log import Topic, named, record
from portal.people.forms import IdAndSectionForm
from portal.people.shown import shown_id_and_section
from portal.roster.columns.cells import clean_id
from portal.roster.importing.identity import plain_id
from portal.search.class_list import Person, class_list
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from portal.web.stamps import refuse_if_stale


def takes_id(member: Membership) -> bool:
    """Whether they may be given an id. It is a way to sign in, so staff get none."""
    return member.role is CourseRole.STUDENT and not member.user.is_admin


def change_id_and_section(
    db: Session, seat: Seat, member: Membership, form: FormInput[IdAndSectionForm]
) -> str:
    """Saves both, unless somebody else changed either meanwhile, and says what was done."""
    lock_row(db, Course, seat.course.id)  # as an import does, so that no id is given out twice
    refuse_if_stale(db, form.typed, member, lambda: shown_id_and_section(member))
    typed = form.validated()
    student_id = clean_id(typed.student_id) or None
    section = typed.section or None
    who = named(member)  # before the id, by which it may go, has changed
    changes = []
    relieved: list[Person] = []
    if student_id != member.student_id:
        changes.append(_from_to("id", member.student_id, student_id))
        relieved = _set_id(db, member, student_id)
    if section != member.section:
        changes.append(_from_to("section", member.section, section))
        member.section = section
    if not changes:
        return f"Nothing changed for {member.user.name}."
    done = f"changed {listed(changes)}."
    if relieved:
        done += f" That id no longer signs in {listed([each.name for each in relieved])}."
    about = [member.user_id, *(each.user_id for each in relieved)]
    record(db, seat, Topic.ROLES, f"For {who}, {done}", about)
    return f"For {member.user.name}, {done}"


def _set_id(db: Session, member: Membership, student_id: str | None) -> list[Person]:
    """Replaces or removes the id. Returns those who had the new one as their former id.

    They lose it, or it would stand for two people.
    """
    if student_id is None:
        if not (member.email or member.user.email or member.login_id):
            raise FormError(f"{member.user.name} has no email address, so needs an id to sign in.")
        member.student_id = member.former_id = None
        return []
    others = class_list(db, member.course, Membership.id != member.id)
    _check_may_have(member, student_id, others)
    relieved = [each for each in others if _is_same(each.former_id, student_id)]
    theirs = Membership.user_id.in_([each.user_id for each in relieved])
    db.execute(
        update(Membership)
        .filter_by(course_id=member.course_id)
        .where(theirs)
        .values(former_id=None)
    )
    member.former_id = member.student_id
    member.student_id = student_id
    return relieved


def _check_may_have(member: Membership, student_id: str, others: list[Person]) -> None:
    if not takes_id(member):
        raise FormError(
            f"{member.user.name} is on the staff or an admin, so cannot be given an id."
        )
    if "@" in student_id:
        raise FormError("An id cannot hold an @, since it would pass for somebody’s email address.")
    for other in others:
        for what, taken in (("id", other.student_id), ("login", other.login_id)):
            if _is_same(taken, student_id):
                whose = f"{other.name}, who was dropped" if other.is_dropped else other.name
                raise FormError(
                    f"{taken} is the {what} of {whose}. Give another id. "
                    "If both are one person, an admin can merge their accounts."
                )


def _is_same(known: str | None, student_id: str) -> bool:
    """Whether a roster would take the two for one id."""
    return known is not None and plain_id(known) == plain_id(student_id)


def _from_to(what: str, old: str | None, new: str | None) -> str:
    return f"the {what} from {f'“{old}”' if old else 'none'} to {f'“{new}”' if new else 'none'}"
