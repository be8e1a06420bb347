"""How marking is shared out, what markers say on the work, and what students ask in return.

Every row goes with its item, submission or report, so deleting those need not know of them.
"""

from datetime import datetime

from sqlalchemy import CheckConstraint, ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.db.assignments import Item
from core.db.base import Row
from core.db.people import User

_IS_OPEN = text("answered_at IS NULL")
_CODE_OR_REPORT = "(submission_id IS NULL) <> (report_id IS NULL)"
# SQLite would give a deleted row's id to the next, which a page left open would then change.
_IDS_ARE_NOT_REUSED = {"sqlite_autoincrement": True}


def _goes_with(table: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


class MarkingShare(Row):
    """Gives one student, or one section with whoever joins it later, to a marker."""

    __tablename__ = "marking_shares"
    __table_args__ = (
        UniqueConstraint("item_id", "student_id"),
        UniqueConstraint("item_id", "section"),
        CheckConstraint("(student_id IS NULL) <> (section IS NULL)", name="student_or_section"),
    )

    item_id: Mapped[int] = mapped_column(_goes_with("items"))
    marker_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    student_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    section: Mapped[str | None]
    """Empty for the students who are in none."""


class MarkingClaim(Row):
    """Says that a marker has a submission open, or a report that came without code.

    The unique columns are what keeps one piece of work from being handed to two markers.
    """

    __tablename__ = "marking_claims"
    __table_args__ = (
        UniqueConstraint("item_id", "marker_id"),
        CheckConstraint(_CODE_OR_REPORT, name="code_or_report"),
    )

    item_id: Mapped[int] = mapped_column(_goes_with("items"))
    marker_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    submission_id: Mapped[int | None] = mapped_column(_goes_with("submissions"), unique=True)
    report_id: Mapped[int | None] = mapped_column(_goes_with("written_reports"), unique=True)
    expires_at: Mapped[datetime]

    marker: Mapped[User] = relationship(lazy="joined")


class Comment(Row):
    """What a marker says about some lines of a submission, or about a written report."""

    __tablename__ = "comments"
    __table_args__ = (CheckConstraint(_CODE_OR_REPORT, name="code_or_report"), _IDS_ARE_NOT_REUSED)

    item_id: Mapped[int] = mapped_column(_goes_with("items"), index=True)
    author_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    submission_id: Mapped[int | None] = mapped_column(_goes_with("submissions"), index=True)
    report_id: Mapped[int | None] = mapped_column(_goes_with("written_reports"), index=True)
    file: Mapped[str] = mapped_column(default="")
    """The name under which the file is graded. Empty in a report."""
    first: Mapped[int] = mapped_column(default=0)
    last: Mapped[int] = mapped_column(default=0)
    """Lines, counted from 1 through all of a notebook's cells. In a report a page, or 0 for all."""
    place: Mapped[str]
    """The same in words, such as "Cell 2, lines 1 to 3"."""
    text: Mapped[str]

    author: Mapped[User] = relationship(lazy="joined")


class SecondLookRule(Row):
    """Whether students may ask for a second look at an item. Without a row they always may."""

    __tablename__ = "second_look_rules"

    item_id: Mapped[int] = mapped_column(_goes_with("items"), unique=True)
    is_allowed: Mapped[bool]
    until: Mapped[datetime | None]


class SecondLook(Row):
    """A student's request that a marking be looked at again, and its answer."""

    __tablename__ = "second_looks"
    __table_args__ = (
        Index(
            "one_open_request_of_a_marking",
            "marking_id",
            unique=True,
            sqlite_where=_IS_OPEN,
            postgresql_where=_IS_OPEN,
        ),
        _IDS_ARE_NOT_REUSED,
    )

    item_id: Mapped[int] = mapped_column(_goes_with("items"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    marking_id: Mapped[int | None] = mapped_column(ForeignKey("markings.id", ondelete="SET NULL"))
    about: Mapped[str]
    """The title that the rubric part had then. Empty for the marking as a whole."""
    reason: Mapped[str]
    points_before: Mapped[float | None]
    points_after: Mapped[float | None]
    """The asker's mark for the item when they asked, and when they were answered."""
    answered_at: Mapped[datetime | None]
    answerer_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    answer: Mapped[str] = mapped_column(default="")

    item: Mapped[Item] = relationship()
    user: Mapped[User] = relationship(foreign_keys=[user_id], lazy="joined")
    answerer: Mapped[User | None] = relationship(foreign_keys=[answerer_id], lazy="joined")

    @property
    def is_open(self) -> bool:
        return self.answered_at is None

    @property
    def outcome(self) -> str:
        """What became of the asker's mark, in words that follow "The mark"."""
        before, after = (f"{each or 0:.10g}" for each in (self.points_before, self.points_after))
        return f"stays at {after}" if before == after else f"went from {before} to {after}"


class FeedbackReading(Row):
    """When a student last opened their feedback on an item."""

    __tablename__ = "feedback_readings"
    __table_args__ = (UniqueConstraint("user_id", "item_id"),)

    item_id: Mapped[int] = mapped_column(_goes_with("items"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    read_at: Mapped[datetime]
