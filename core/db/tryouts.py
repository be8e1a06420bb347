"""Runs of a student's code on their own input."""

from datetime import timedelta

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.db.grading import ProblemVersion, Submission
from core.db.work import Lane, Work

TRYOUTS_KEPT = timedelta(hours=1)


class Tryout(Work):
    """One run of a submission's code, edited or not, that counts for nothing.

    Its `owner` is the one person who may see it. It names no blob, so deleting it leaves nothing.
    """

    __tablename__ = "tryouts"
    task_name = "tryout"
    usual_lane = Lane.TRYOUT

    submission_id: Mapped[int] = mapped_column(
        ForeignKey("submissions.id", ondelete="CASCADE"), index=True
    )
    version_id: Mapped[int] = mapped_column(ForeignKey("problem_versions.id", ondelete="CASCADE"))
    seconds: Mapped[float] = mapped_column(default=0)
    """Its time in a slot."""
    request: Mapped[str | None] = mapped_column(deferred=True)
    """A `TryoutRequest`. None once the row is kept only to count towards its owner's rate."""
    answer: Mapped[str | None] = mapped_column(deferred=True)
    """A `TryoutAnswer`."""

    submission: Mapped[Submission] = relationship()
    version: Mapped[ProblemVersion] = relationship()
