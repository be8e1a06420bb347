"""The reports that students write and hand in beside their code."""

from enum import StrEnum

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.db.assignments import Item
from core.db.base import Row
from core.db.people import User


class ReportFormat(StrEnum):
    """What sort of file a written report is."""

    PDF = "pdf"
    MARKDOWN = "markdown"


class ReportRequest(Row):
    """Says that an item asks for a written report."""

    __tablename__ = "report_requests"

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"), unique=True)
    brief: Mapped[str]
    """A line on what the report should hold. It may be empty."""


class ReportFile(Row):
    """The base of the tables that hold a report's file. Its time is that of its upload."""

    __abstract__ = True

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    """Its sender."""
    name: Mapped[str]
    """The file's name, as it was uploaded."""
    format: Mapped[ReportFormat]
    size: Mapped[int]
    """In bytes."""
    blob: Mapped[str]


class WrittenReport(ReportFile):
    """One version of a report. A person's current one is the last taken that counts for them."""

    __tablename__ = "written_reports"

    team_id: Mapped[int | None] = mapped_column(ForeignKey("teams.id", ondelete="SET NULL"))
    """The team that it was sent for. Who it counts for is in `credits`."""

    item: Mapped[Item] = relationship()
    user: Mapped[User] = relationship()
    credits: Mapped[list["ReportCredit"]] = relationship(order_by="ReportCredit.id")


class ReportCredit(Row):
    """One of the people whom a written report is for, as a `Credit` is for a submission."""

    __tablename__ = "report_credits"
    __table_args__ = (UniqueConstraint("report_id", "user_id"),)

    report_id: Mapped[int] = mapped_column(ForeignKey("written_reports.id"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    counts: Mapped[bool] = mapped_column(default=True)
    """False once staff have taken the report from this person."""
    sets_terms: Mapped[bool] = mapped_column(default=True)
    """It was for this person when it was uploaded, so their extension covers it."""


class HeldReport(ReportFile):
    """A late replacement, which counts for nobody until its sender accepts what it costs."""

    __tablename__ = "held_reports"

    is_waiting: Mapped[bool] = mapped_column(default=True)
    """False once its sender has declined it or sent another. It still counts towards their rate."""
