"""Lists the work that met a fault of the system's, each with a link to what it was for."""

from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.db.assignments import Item
from core.db.grading import CourseProblem, Diagnosis, ProblemVersion, Run, Submission
from core.db.similarity import SimilarityReport
from core.db.tryouts import Tryout
from core.db.work import Work
from portal.operations.faults import FAULT_TABLES, can_be_retried, is_cleared, is_listed
from portal.web.urls import url_for


@dataclass(frozen=True)
class Fault:
    """A row of work that failed, in an admin's words."""

    row: Work
    title: str
    address: str
    problem: CourseProblem

    @property
    def name(self) -> str:
        """What the buttons that retry and clear it send."""
        return f"{self.row.task_name} {self.row.id}"

    @property
    def can_be_retried(self) -> bool:
        return can_be_retried(self.row)


def latest_faults(db: Session, most: int, cleared: bool = False) -> list[Fault]:
    """Lists the newest faults: those that need attention, or else those that were cleared."""
    rows: list[Work] = []
    for table in FAULT_TABLES:
        which = is_cleared(table) if cleared else is_listed(table)
        rows += db.scalars(select(table).where(which).order_by(table.id.desc()).limit(most))
    rows.sort(key=lambda row: row.created_at, reverse=True)
    return [_described(db, row) for row in rows[:most]]


def count_faults(db: Session, cleared: bool = False) -> int:
    """Counts the faults that need attention, or else those that were cleared."""
    count = 0
    for table in FAULT_TABLES:
        which = is_cleared(table) if cleared else is_listed(table)
        count += db.scalar(select(func.count(table.id)).where(which)) or 0
    return count


def _described(db: Session, row: Work) -> Fault:
    match row:
        case Run():
            return _of_submission(row, "Grading", row.submission)
        case Diagnosis():
            return _of_submission(row, "Diagnosing", row.run.submission)
        case Tryout():
            return _of_submission(row, "A tryout of", row.submission)
        case ProblemVersion():
            title = (
                f"Making the data of version {row.number}" if row.number else "Verifying a draft"
            )
            return Fault(row, title, url_for("editor", row.problem), row.problem)
        case SimilarityReport():
            item = db.get_one(Item, row.item_id)
            title = f"The similarity report of {item.assignment.title}"
            return Fault(row, title, url_for("similarity_report", item), item.problem)
    raise TypeError(f"The list of faults has no words for a {type(row).__name__}.")


def _of_submission(row: Work, doing: str, submission: Submission) -> Fault:
    title = f"{doing} submission {submission.id} by {submission.user.name}"
    return Fault(row, title, url_for("submission", submission), submission.problem)
