"""Whose hidden results are withheld, and on which problems. Pages, the API and mail ask here."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.participation import Participation
from core.db.assignments import Assignment, HiddenResults, Item


class Withholding:
    """Says whose hidden results one course withholds. Each assignment is read only once."""

    def __init__(self, db: Session, course_id: int) -> None:
        self._db = db
        self._course_id = course_id
        self._participations: dict[int, Participation] = {}

    def participation(self, assignment: Assignment) -> Participation:
        if assignment.id not in self._participations:
            self._participations[assignment.id] = Participation(self._db, assignment)
        return self._participations[assignment.id]

    def withholds(self, problem_id: int, user_id: int) -> bool:
        """Whether any assignment that holds the problem withholds from this person.

        Assignments share a problem's hidden datasets, so one would give away another's results.
        """
        return bool(self.withheld_by(problem_id, user_id))

    def withholds_from_any(self, problem_id: int, user_ids: Iterable[int]) -> bool:
        """Whether the problem's hidden results are withheld from any of these people."""
        if not self._unreleased[problem_id]:
            return False
        return any(self.withholds(problem_id, each) for each in user_ids)

    def withheld_by(self, problem_id: int, user_id: int) -> list[Assignment]:
        """Lists the assignments that keep the problem's hidden results from this person."""
        return [
            assignment
            for assignment in self._unreleased[problem_id]
            if self.participation(assignment).withholds_hidden(user_id)
        ]

    @cached_property
    def _unreleased(self) -> dict[int, list[Assignment]]:
        """By problem, the assignments that may withhold."""
        query = select(Item.problem_id, Assignment).join(Assignment).order_by(Assignment.id)
        query = query.where(
            Assignment.course_id == self._course_id,
            Assignment.hidden_results != HiddenResults.RELEASED,
        )
        found: dict[int, list[Assignment]] = defaultdict(list)
        for problem_id, assignment in self._db.execute(query):
            found[problem_id].append(assignment)
        return found
