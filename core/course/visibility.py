"""What one person is shown of a run. Until release, hidden datasets leave no trace in it."""

from sqlalchemy.orm import Session

from core.course.participation import Participation
from core.course.seat import Seat
from core.course.withholding import Withholding
from core.db.assignments import Assignment
from core.db.grading import Submission
from core.db.work import State
from core.report import Report, Verdict


class ResultVisibility:
    def __init__(self, db: Session, seat: Seat) -> None:
        self._seat = seat
        self.withholding = Withholding(db, seat.course.id)

    def participation(self, assignment: Assignment) -> Participation:
        return self.withholding.participation(assignment)

    def withholds(self, submission: Submission) -> bool:
        """Practice is never withheld: its verdicts were shown as they came."""
        return submission.item_id is not None and self.withholds_problem(submission.problem_id)

    def withholds_problem(self, problem_id: int) -> bool:
        seat = self._seat
        return not seat.is_staff and self.withholding.withholds(problem_id, seat.user.id)

    def verdict(self, submission: Submission) -> Verdict | None:
        run = submission.run
        if self.withholds(submission) and run.verdict is not Verdict.SYSTEM_ERROR:
            return run.visible_verdict
        return run.verdict

    def status(self, submission: Submission) -> Verdict | State:
        return self.verdict(submission) or submission.run.state

    def is_diagnosing(self, submission: Submission) -> bool:
        """Whether a verdict is shown, and its cause is still being looked for."""
        has_verdict = self.verdict(submission) not in (None, Verdict.SYSTEM_ERROR)
        return has_verdict and submission.run.is_diagnosing

    def report(self, submission: Submission, with_hidden_details: bool = False) -> Report | None:
        run = submission.run
        stored = run.staff_report if with_hidden_details and self._seat.is_staff else run.report
        if not stored:
            return None
        report = Report.model_validate_json(stored)
        return report.without_hidden() if self.withholds(submission) else report
