"""Similarity reports, what they are compared against, and what people decide about them."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.db.assignments import Item
from core.db.base import Row, now
from core.db.people import User
from core.db.work import Lane, Work

USER = "user"
TEAM = "team"
SOURCE = "source"
"""An author's key is one of these, a colon, and an id or a name."""


def is_outside_source(author: str) -> bool:
    """Whether the author with this key is from an archive."""
    return author.startswith(f"{SOURCE}:")


class SimilarityReport(Work):
    """One comparison of all the work that was submitted to an item."""

    __tablename__ = "similarity_reports"
    __table_args__ = (UniqueConstraint("item_id", "closing"),)
    task_name = "similarity"
    usual_lane = Lane.REGRADE

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"))
    closing: Mapped[datetime | None]
    """The closing time that started it. None if a person did."""
    progress: Mapped[float] = mapped_column(default=0)
    overview: Mapped[dict[str, Any]] = mapped_column(default=dict)

    item: Mapped[Item] = relationship()


class SimilarPair(Row):
    """Two authors whose work a report found alike."""

    __tablename__ = "similar_pairs"

    report_id: Mapped[int] = mapped_column(
        ForeignKey("similarity_reports.id", ondelete="CASCADE"), index=True
    )
    a: Mapped[str]
    b: Mapped[str]
    """The keys of the two authors, which only name them. Decisions do not go by these."""
    score: Mapped[float]
    flagged: Mapped[bool]
    pair: Mapped[dict[str, Any]] = mapped_column(deferred=True)
    scripts: Mapped[dict[str, Any]] = mapped_column(deferred=True)
    """For each of the two authors, the blob of each script."""

    report: Mapped[SimilarityReport] = relationship()


class CaseRuling(StrEnum):
    """What staff concluded about a similar pair."""

    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"
    UNDECIDED = "undecided"
    """Reopened, with its note kept."""


class Decision(Row):
    """What was decided in one case. It follows the people or outside source to later reports."""

    __tablename__ = "decisions"

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), index=True)
    pair_id: Mapped[int] = mapped_column(ForeignKey("similar_pairs.id", ondelete="CASCADE"))
    """The pair on which it was last decided."""
    ruling: Mapped[CaseRuling]
    note: Mapped[str]
    reviewer_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    decided_at: Mapped[datetime] = mapped_column(default=now)

    reviewer: Mapped[User] = relationship(lazy="joined")
    pair: Mapped[SimilarPair] = relationship(lazy="joined")


class Penalty(Row):
    """A percentage off one student's mark, in one case.

    Of several on one item, the largest counts.
    """

    __tablename__ = "penalties"
    __table_args__ = (UniqueConstraint("decision_id", "user_id"),)

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    decision_id: Mapped[int | None] = mapped_column(ForeignKey("decisions.id"))
    """None if it was set before penalties had cases, and its own cannot be told."""
    percent: Mapped[float]

    user: Mapped[User] = relationship()
    decision: Mapped[Decision | None] = relationship()


class Archive(Row):
    """Solutions from outside the class, or starter code that counts for nothing."""

    __tablename__ = "archives"
    __table_args__ = (UniqueConstraint("problem_id", "title"),)

    problem_id: Mapped[int] = mapped_column(ForeignKey("problems.id"))
    title: Mapped[str]
    is_starter: Mapped[bool]
    blob: Mapped[str]
    """A zip with a folder for each author."""
    authors: Mapped[int]
