"""What one person is shown of results and marks. Withheld results leave no trace in it."""

from sqlalchemy.orm import Session

from core.course.admission import FREE_VERDICTS
from core.course.markbook import Markbook
from core.course.participation import Participation
from core.course.points import hidden_ids, total_of, worth_of
from core.course.seat import Seat
from core.course.shown_mark import ON_VISIBLE_DATA, ShownMark, shown_mark
from core.course.terms import Score, score
from core.course.withholding import Withholding
from core.db.assignments import Assignment, Item
from core.db.base import now
from core.db.grading import Submission
from core.db.work import WorkState
from core.results.report import Report, Verdict


class ResultVisibility:
    """Gives verdicts, reports and marks as one person may see them.

    Pages, mail and the API all ask this, so they tell a person the same.
    """

    def __init__(self, db: Session, seat: Seat) -> None:
        self._db = db
        self._seat = seat
        self._markbooks: dict[int, Markbook] = {}
        self.withholding = Withholding(db, seat.course.id)

    def participation(self, assignment: Assignment) -> Participation:
        return self.withholding.participation(assignment)

    def withholds(self, submission: Submission) -> bool:
        """Whether the submission's hidden results are kept from this person.

        Practice is never withheld: its verdicts were shown as they came.
        """
        return submission.item_id is not None and self.withholds_problem(submission.problem_id)

    def withholds_problem(self, problem_id: int) -> bool:
        """Whether the problem's hidden results are kept from this person. Staff see all."""
        seat = self._seat
        return not seat.is_staff and self.withholding.withholds(problem_id, seat.user.id)

    def verdict(self, submission: Submission) -> Verdict | None:
        """The verdict that this person is shown, or None while there is none."""
        run = submission.run
        if self.withholds(submission) and run.verdict is not Verdict.SYSTEM_ERROR:
            return run.visible_verdict
        return run.verdict

    def status(self, submission: Submission) -> Verdict | WorkState:
        """The verdict that is shown or, until there is one, the run's state in the queue."""
        return self.verdict(submission) or submission.run.state

    def label(self, submission: Submission) -> str:
        """Its status in words. Only what has passed every dataset is plainly accepted."""
        status = self.status(submission)
        words = status.replace("_", " ").capitalize()
        if status is Verdict.ACCEPTED and self.is_partial(submission):
            return f"{words} {ON_VISIBLE_DATA}"
        return words

    def is_partial(self, submission: Submission) -> bool:
        """Whether it has hidden datasets whose results are withheld."""
        return self.withholds(submission) and bool(hidden_ids(submission.run.version))

    def score(self, submission: Submission) -> tuple[Score, float] | None:
        """What this one submission scores, and out of what. None unless it is a graded attempt."""
        item, run = submission.item, submission.run
        if item is None or self.verdict(submission) in (
            None,
            Verdict.CHECKS_PASSED,
            *FREE_VERDICTS,
        ):
            return None
        with_hidden = not self.withholds(submission)
        terms = self.participation(item.assignment).terms_for(submission)
        worth = worth_of(item, run.version, with_hidden)
        scored = score(terms, submission.created_at, run.passed.split(), worth)
        return scored, total_of(item, with_hidden)

    def mark(self, item: Item | None) -> ShownMark | None:
        """The person's own mark. None for staff, for practice, and before the assignment opens."""
        if item is None or self._seat.is_staff:
            return None
        if not self.participation(item.assignment).usual_terms.has_opened(now()):
            return None
        book = self._markbook(item.assignment)
        mark = book.mark(item, self._seat.user.id)
        return shown_mark(item, mark, self.withholds_problem(item.problem_id), book.rubric(item))

    def mark_beside(self, submission: Submission) -> ShownMark | None:
        """The person's mark for the submission's problem, once it has a verdict."""
        return self.mark(submission.item) if self.verdict(submission) else None

    def _markbook(self, assignment: Assignment) -> Markbook:
        if assignment.id not in self._markbooks:
            items = assignment.items
            withheld = [item.id for item in items if self.withholds_problem(item.problem_id)]
            user_ids = [self._seat.user.id]
            participation = self.participation(assignment)
            book = Markbook(self._db, participation, user_ids, withheld, is_for_students=True)
            self._markbooks[assignment.id] = book
        return self._markbooks[assignment.id]

    def is_diagnosing(self, submission: Submission) -> bool:
        """Whether a verdict is shown, and its cause is still being looked for."""
        has_verdict = self.verdict(submission) not in (None, Verdict.SYSTEM_ERROR)
        return has_verdict and submission.run.is_diagnosing

    def report(self, submission: Submission, with_hidden_details: bool = False) -> Report | None:
        """The report without any withheld results. Only staff can have hidden details."""
        run = submission.run
        stored = run.staff_report if with_hidden_details and self._seat.is_staff else run.report
        if not stored:
            return None
        report = Report.model_validate_json(stored)
        return report.while_withheld() if self.withholds(submission) else report
