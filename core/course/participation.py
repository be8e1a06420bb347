"""Who works with whom in one assignment, and on what terms."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, bindparam, or_, select
from sqlalchemy.orm import Session

from core.course.credits import counts_for
from core.course.terms import TIME_TO_CHOOSE, Terms, Window
from core.db.assignments import Assignment, Extension, HiddenResults, TeamPlace
from core.db.base import now
from core.db.grading import Submission

# Built once, because every upload asks for them.
_PLACES = select(TeamPlace.user_id, TeamPlace.team_id).filter_by(assignment_id=bindparam("id"))
_EXTENSIONS = select(Extension.user_id, Extension.due_at).filter_by(assignment_id=bindparam("id"))


class Participation:
    """An assignment's teams and extensions as they are today.

    They are read in two queries, whatever the size of the class.
    """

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
        """The terms that an upload by this person would meet now."""
        return self._terms_of(self.partners(user_id))

    def terms_for(self, submission: Submission) -> Terms:
        """The assignment's terms, with the extensions of those whom it was for at upload."""
        return self._terms_of(each.user_id for each in submission.credits if each.sets_terms)

    def _terms_of(self, people: Iterable[int]) -> Terms:
        extensions = [self._extensions[each] for each in people if each in self._extensions]
        return self.usual_terms.extended_to(max(extensions)) if extensions else self.usual_terms

    def is_open_to_anybody(self, moment: datetime) -> bool:
        """Whether the assignment's times let somebody upload, if only by an extension."""
        every = [self.usual_terms, *map(self.usual_terms.extended_to, self._extensions.values())]
        return any(
            terms.has_opened(moment) and terms.in_a_window(moment) and not terms.has_closed(moment)
            for terms in every
        )

    def withholds_hidden(self, user_id: int) -> bool:
        """Whether this assignment keeps hidden datasets' results from the person now."""
        if self.assignment.hidden_results is HiddenResults.AFTER_CLOSING:
            return not self.terms(user_id).has_closed(now() - TIME_TO_CHOOSE)
        return self.assignment.hidden_results is HiddenResults.WITHHELD

    def attempts_of(self, user_id: int) -> ColumnElement[bool]:
        """A condition on submissions: those that use up this person's attempts.

        Their team's are among them, or a newcomer would bring the whole team fresh attempts.
        """
        if user_id not in self.team_of:
            return counts_for(user_id)
        return or_(counts_for(user_id), Submission.team_id == self.team_of[user_id])


def windows_of(assignment: Assignment) -> tuple[Window, ...]:
    """Reads the periods in which the assignment takes uploads from their stored form."""
    ends = (interval.split("/") for interval in assignment.windows)
    return tuple(
        (datetime.fromisoformat(start), datetime.fromisoformat(end)) for start, end in ends
    )
