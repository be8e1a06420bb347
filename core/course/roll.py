"""Who works with whom in one assignment, and on what terms."""

from collections import defaultdict
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, and_, bindparam, or_, select
from sqlalchemy.orm import Session

from core.db.assignments import Assignment, Extension, HiddenResults, TeamPlace
from core.db.base import now
from core.db.grading import Submission
from core.marking import TIME_TO_CHOOSE, Terms, Window

# Built once, because every upload asks for them.
_PLACES = select(TeamPlace.user_id, TeamPlace.team_id).filter_by(assignment_id=bindparam("id"))
_EXTENSIONS = select(Extension.user_id, Extension.due_at).filter_by(assignment_id=bindparam("id"))


class Roll:
    """Two queries, whatever the size of the class."""

    def __init__(self, db: Session, assignment: Assignment) -> None:
        self.assignment = assignment
        places = db.execute(_PLACES, {"id": assignment.id})
        self.team_of: dict[int, int] = dict(places.all())
        self._members: dict[int, list[int]] = defaultdict(list)
        for user, team in self.team_of.items():
            self._members[team].append(user)
        extensions = db.execute(_EXTENSIONS, {"id": assignment.id})
        self._extensions: dict[int, datetime] = dict(extensions.all())
        self.usual_terms = Terms(
            ZoneInfo(assignment.course.time_zone),
            assignment.opens_at,
            assignment.due_at,
            assignment.closes_at,
            windows_of(assignment),
            assignment.late_percent,
        )

    def partners(self, user_id: int) -> list[int]:
        """The person's team, or the person alone."""
        return self._members[self.team_of[user_id]] if user_id in self.team_of else [user_id]

    def terms(self, user_id: int) -> Terms:
        extensions = [self._extensions[u] for u in self.partners(user_id) if u in self._extensions]
        return self.usual_terms.extended_to(max(extensions)) if extensions else self.usual_terms

    def terms_for(self, submission: Submission) -> Terms:
        """Those of the people whom it counts for, which its sender may no longer be."""
        members = self._members.get(submission.team_id or 0) or [submission.user_id]
        return self.terms(members[0])

    def withholds_hidden(self, user_id: int) -> bool:
        if self.assignment.hidden_results is HiddenResults.AFTER_CLOSING:
            return not self.terms(user_id).has_closed(now() - TIME_TO_CHOOSE)
        return self.assignment.hidden_results is HiddenResults.WITHHELD

    def work_of(self, user_ids: list[int]) -> ColumnElement[bool]:
        """The submissions that count for these people: their team's, and its members' own."""
        teams = {self.team_of[user] for user in user_ids if user in self.team_of}
        people = {partner for user in user_ids for partner in self.partners(user)}
        alone = and_(Submission.team_id.is_(None), Submission.user_id.in_(people))
        return or_(Submission.team_id.in_(teams), alone)


def windows_of(assignment: Assignment) -> tuple[Window, ...]:
    ends = (interval.split("/") for interval in assignment.windows)
    return tuple(
        (datetime.fromisoformat(start), datetime.fromisoformat(end)) for start, end in ends
    )
