"""What the forms on a student's page show, which their stamps are compared with."""

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from core.course.extensions import extension_of
from core.course.overrides import is_shared, override_out_of, overrides_of
from core.course.participation import Participation
from core.course.rubrics import rubric_of
from core.db.assignments import Assignment, Item
from core.db.people import Membership
from portal.web.filters import points
from portal.web.stamps import ShownValues
from portal.web.times import as_typed


def team_of(db: Session, participation: Participation, student: Membership) -> list[Membership]:
    """Lists the student, and then any teammates that they have today."""
    others = set(participation.partners(student.user_id)) - {student.user_id}
    if not others:
        return [student]
    query = select(Membership).filter_by(course_id=student.course_id).order_by(Membership.id)
    query = query.where(Membership.user_id.in_(others)).options(joinedload(Membership.user))
    return [student, *db.scalars(query)]


def shown_extension(db: Session, assignment: Assignment, student: Membership) -> ShownValues:
    """Gives the values of the extension form."""
    extension = extension_of(db, assignment, student.user_id)
    if extension is None:
        return {"due_at": "", "reason": ""}
    due_at = as_typed(extension.due_at, assignment.course.time_zone)
    return {"due_at": due_at, "reason": extension.reason}


def shown_override(db: Session, item: Item, members: list[Membership]) -> ShownValues:
    """Gives the values of the override form for the first of `members`, who are a team.

    The box for the whole team is ticked only if all of them have this override.
    """
    team = [each.user_id for each in members]
    overrides = overrides_of(db, item, team)
    own = overrides.get(team[0])
    keeps = own is not None and own.keeps_marks_by_hand
    has_rubric = rubric_of(db, item) is not None
    return {
        "Whether the problem has marks by hand": "yes" if has_rubric else "no",
        "automatic": keeps and has_rubric,
        "points": points(own.points) if own else "",
        "reason": own.reason if own else "",
        "team": is_shared(overrides, team),
        "bonus": own is not None and not 0 <= own.points <= override_out_of(db, item, keeps),
    }
