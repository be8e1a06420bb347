"""Every column that names a user, and what a merge does with it. A test checks the list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import func, select, update
from sqlalchemy.orm import InstrumentedAttribute, Session, aliased

from core.db.assignments import Extension, Override, PauseLift, TeamInvitation, TeamPlace
from core.db.drafts import TypedForm
from core.db.grading import Credit, RefusedUpload, Submission, Upload
from core.db.marking import Comment, FeedbackReading, MarkingClaim, MarkingShare, SecondLook
from core.db.notices import Announcement, AuditEntry, AuditSubject, Mail
from core.db.people import ApiToken, BrowserSession, Membership, OneTimeLink, User
from core.db.rubrics import Marking
from core.db.similarity import Decision, Penalty
from core.db.similarity_merge import move_person
from core.db.tables import WORK_TABLES
from core.db.written_reports import HeldReport, ReportCredit, WrittenReport

Column = InstrumentedAttribute[Any]


def _keep_one(db: Session, kept: Any, other: Any) -> None:
    db.delete(other)


def _keep_later_extension(db: Session, kept: Extension, other: Extension) -> None:
    if other.due_at > kept.due_at:
        kept.due_at = other.due_at
        kept.reason = other.reason
    db.delete(other)


def _join_credits(db: Session, kept: Credit | ReportCredit, other: Credit | ReportCredit) -> None:
    kept.counts = kept.counts or other.counts
    kept.sets_terms = kept.sets_terms or other.sets_terms
    db.delete(other)


def _forget_idempotency_key(
    db: Session, kept: Submission | Upload, other: Submission | Upload
) -> None:
    other.idempotency_key = None


@dataclass(frozen=True, eq=False)
class Move:
    """A column whose rows go to the account that stays."""

    column: Column
    noun: str | None = None
    """What the preview calls one of them. None if it is not worth a mention."""
    one_per: Column | None = None
    """A person has at most one row for each value of this."""
    settle: Callable[[Session, Any, Any], None] = _keep_one
    """Deals with two rows that would then clash. The first is that of the account that stays."""


MOVES = (
    Move(Membership.user_id, "course", Membership.course_id),
    Move(Submission.user_id, "submission", Submission.idempotency_key, _forget_idempotency_key),
    Move(Credit.user_id, None, Credit.submission_id, _join_credits),
    Move(Upload.user_id, None, Upload.idempotency_key, _forget_idempotency_key),
    Move(RefusedUpload.user_id),
    Move(TeamPlace.user_id, "team place", TeamPlace.assignment_id),
    Move(TeamInvitation.user_id, "team invitation", TeamInvitation.team_id),
    Move(Extension.user_id, "extension", Extension.assignment_id, _keep_later_extension),
    Move(Override.user_id, "override", Override.item_id),
    Move(PauseLift.user_id),
    Move(Announcement.author_id, "announcement"),
    Move(AuditEntry.actor_id),
    Move(AuditSubject.user_id),
    Move(Mail.user_id),
    Move(TypedForm.user_id),
    Move(WrittenReport.user_id, "report"),
    Move(ReportCredit.user_id, None, ReportCredit.report_id, _join_credits),
    Move(HeldReport.user_id),
    Move(Marking.marker_id),
    Move(MarkingShare.marker_id),
    Move(MarkingShare.student_id, None, MarkingShare.item_id),
    Move(MarkingClaim.marker_id, None, MarkingClaim.item_id),
    Move(Comment.author_id, "comment"),
    Move(SecondLook.user_id, "second look"),
    Move(SecondLook.answerer_id),
    Move(FeedbackReading.user_id, None, FeedbackReading.item_id),
)
MOVED_WITH_REPORTS = (Penalty.user_id, Decision.reviewer_id)
"""`move_person` moves these, with the authors and people inside stored similarity reports."""
ENDED = (BrowserSession.user_id, ApiToken.user_id, OneTimeLink.user_id)
"""These are deleted, since they must not open what the other account can."""


def move_rows(db: Session, kept: User, other: User) -> None:
    """Gives `kept` every row of `other`, after settling the rows that would clash."""
    move_person(db, other.id, kept.id)
    for move in MOVES:
        for kept_row, other_row in clashes(db, move.column, kept, other):
            move.settle(db, kept_row, other_row)
        db.flush()
        theirs = update(move.column.class_).where(move.column == other.id)
        db.execute(theirs.values({move.column: kept.id}))
    for table in WORK_TABLES:
        theirs = update(table).filter_by(owner=f"user:{other.id}")
        db.execute(theirs.values(owner=f"user:{kept.id}"))


def clashes(db: Session, column: Column, kept: User, other: User) -> list[tuple[Any, Any]]:
    """Finds the pairs of rows, one of each account, of which a person may have only one."""
    one_per = next(move.one_per for move in MOVES if move.column is column)
    if one_per is None:
        return []
    table = column.class_
    twin = aliased(table)
    query = select(table, twin).join(twin, getattr(twin, one_per.key) == one_per)
    query = query.where(column == kept.id, getattr(twin, column.key) == other.id)
    return [(ours, theirs) for ours, theirs in db.execute(query.order_by(table.id))]


def count_rows(db: Session, column: Column, user: User) -> int:
    """Counts the rows that name the user in this column."""
    return db.scalar(select(func.count()).where(column == user.id)) or 0
