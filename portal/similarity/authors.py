"""Names the authors in a report, which knows each by a key such as "user:7" or "team:3"."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.db.assignments import Item, Team
from core.db.people import Membership, User
from core.db.similarity import TEAM, USER, SimilarPair
from portal.access.members import members_query
from portal.search.words import fold_text


def student_names(db: Session, item: Item) -> dict[int, str]:
    """Names everyone in the course, by the id of their account.

    People who share a name have their student id or email too.
    """
    query = select(User.id, User.name).join(Membership)
    names = dict(db.execute(query.where(Membership.course_id == item.assignment.course_id)).all())
    name_counts = Counter(map(fold_text, names.values()))
    namesakes = [user_id for user_id, name in names.items() if name_counts[fold_text(name)] > 1]
    for member in members_among(db, item, namesakes):
        identifier = member.student_id or member.email or f"account {member.user_id}"
        names[member.user_id] = f"{member.user.name} ({identifier})"
    return names


def names_of(db: Session, item: Item, keys: Iterable[str]) -> dict[str, str]:
    """Names each of these authors, by key."""
    teams = select(Team.id, Team.name).filter_by(assignment_id=item.assignment_id)
    known = {f"{USER}:{user_id}": name for user_id, name in student_names(db, item).items()}
    known |= {f"{TEAM}:{team_id}": f"Team {name}" for team_id, name in db.execute(teams)}
    return {key: known.get(key) or _name_from_key(key) for key in keys}


def members_among(db: Session, item: Item, user_ids: Iterable[int]) -> list[Membership]:
    """Finds these people's memberships of the course, even if they have been dropped since."""
    members = members_query(item.assignment.course)
    return list(db.scalars(members.where(Membership.user_id.in_(user_ids))))


def case_title(db: Session, row: SimilarPair) -> str:
    """Names a pair's case for a message, such as "the case of Ana and Team Owls"."""
    names = names_of(db, row.report.item, (row.a, row.b))
    return f"the case of {names[row.a]} and {names[row.b]}"


def _name_from_key(key: str) -> str:
    """Names an outside source, or an account or a team that is gone."""
    author_type, _, name = key.partition(":")
    if author_type == USER:
        return f"Former account {name}"
    if author_type == TEAM:
        return f"Former team {name}"
    return name
