"""Who stands behind an author's key."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.db.assignments import Item, Team
from core.db.people import Membership, User
from core.db.similarity import TEAM, USER
from portal.access.members import members_query
from portal.search.words import fold_text


def student_names(db: Session, item: Item) -> dict[int, str]:
    """By account, the name of everyone in the course. Namesakes have their id or email too."""
    query = select(User.id, User.name).join(Membership)
    names = dict(db.execute(query.where(Membership.course_id == item.assignment.course_id)).all())
    holders = Counter(map(fold_text, names.values()))
    namesakes = [number for number, name in names.items() if holders[fold_text(name)] > 1]
    for member in members_among(db, item, namesakes):
        identifier = member.student_id or member.email or f"account {member.user_id}"
        names[member.user_id] = f"{member.user.name} ({identifier})"
    return names


def names_of(db: Session, item: Item, keys: Iterable[str]) -> dict[str, str]:
    """What to call each author, by key."""
    teams = select(Team.id, Team.name).filter_by(assignment_id=item.assignment_id)
    known = {f"{USER}:{number}": name for number, name in student_names(db, item).items()}
    known |= {f"{TEAM}:{number}": f"Team {name}" for number, name in db.execute(teams)}
    return {key: known.get(key) or _without_a_row(key) for key in keys}


def members_among(db: Session, item: Item, user_ids: Iterable[int]) -> list[Membership]:
    """These people's places in the course, whoever has been dropped or changed teams since."""
    members = members_query(item.assignment.course)
    return list(db.scalars(members.where(Membership.user_id.in_(user_ids))))


def _without_a_row(key: str) -> str:
    kind, _, name = key.partition(":")
    return {USER: f"Former account {name}", TEAM: f"Former team {name}"}.get(kind, name)
