"""Rubrics, and what markers give by them."""

from datetime import datetime

from sqlalchemy import CheckConstraint, ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.db.assignments import Item
from core.db.base import Row, now
from core.db.grading import Submission
from core.db.people import User
from core.db.written_reports import WrittenReport

# SQLite would give a deleted row's id to the next, which a page left open would then tick.
_IDS_ARE_NOT_REUSED = {"sqlite_autoincrement": True}


def _unique_alone(name: str, column: str, missing: str) -> Index:
    """Keeps `column` unique in the rows that lack `missing`, since no NULL equals another."""
    is_alone = text(f"{missing} IS NULL")
    return Index(name, column, unique=True, sqlite_where=is_alone, postgresql_where=is_alone)


class Rubric(Row):
    """How an item is marked by hand, beside its automatic points. Without parts it is no rubric."""

    __tablename__ = "rubrics"

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"), unique=True)
    released_at: Mapped[datetime | None]
    """None keeps every marking from students."""

    item: Mapped[Item] = relationship()
    parts: Mapped[list["RubricPart"]] = relationship(
        back_populates="rubric", order_by="RubricPart.position", cascade="all, delete-orphan"
    )

    @property
    def out_of(self) -> float:
        return round(sum(part.out_of for part in self.parts), 2)

    @property
    def is_released(self) -> bool:
        return self.released_at is not None


class RubricPart(Row):
    """One thing that is marked, such as design. It gives from 0 to `out_of` points."""

    __tablename__ = "rubric_parts"
    __table_args__ = _IDS_ARE_NOT_REUSED

    rubric_id: Mapped[int] = mapped_column(ForeignKey("rubrics.id"), index=True)
    position: Mapped[int]
    title: Mapped[str]
    out_of: Mapped[float]
    starts_full: Mapped[bool] = mapped_column(default=True)
    """With nothing ticked it gives all of its points, and otherwise none."""
    is_for_report: Mapped[bool] = mapped_column(default=False)
    """It marks the written report, and otherwise the code."""

    rubric: Mapped[Rubric] = relationship(back_populates="parts")
    items: Mapped[list["RubricItem"]] = relationship(
        back_populates="part", order_by="RubricItem.position", cascade="all, delete-orphan"
    )


class RubricItem(Row):
    """A remark that markers can tick, with the points that it adds or takes off."""

    __tablename__ = "rubric_items"
    __table_args__ = _IDS_ARE_NOT_REUSED

    part_id: Mapped[int] = mapped_column(ForeignKey("rubric_parts.id"), index=True)
    position: Mapped[int]
    text: Mapped[str]
    points: Mapped[float]
    """Below 0 for a deduction."""

    part: Mapped[RubricPart] = relationship(back_populates="items")


class Marking(Row):
    """What a marker gave the submission and the written report that they read.

    It is for those whom both are for. So former teammates who share a submission, and each have a
    report of their own, have a marking each.
    """

    __tablename__ = "markings"
    __table_args__ = (
        CheckConstraint("submission_id IS NOT NULL OR report_id IS NOT NULL", name="has_work"),
        UniqueConstraint("submission_id", "report_id"),
        _unique_alone("one_marking_of_a_report_alone", "report_id", missing="submission_id"),
        _unique_alone("one_marking_of_code_alone", "submission_id", missing="report_id"),
    )

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"), index=True)
    submission_id: Mapped[int | None] = mapped_column(ForeignKey("submissions.id"))
    report_id: Mapped[int | None] = mapped_column(ForeignKey("written_reports.id"))
    marker_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    """Who changed it last, at `marked_at`."""
    marked_at: Mapped[datetime] = mapped_column(default=now)
    is_complete: Mapped[bool] = mapped_column(default=False)
    """Until it is, it gives no points."""
    adjustment: Mapped[float] = mapped_column(default=0)
    """Points for this work alone, which no rubric item gives."""
    adjustment_reason: Mapped[str] = mapped_column(default="")
    remark: Mapped[str] = mapped_column(default="")
    kept_for: Mapped[str] = mapped_column(default="")
    """The `StudentWork.key` of all other work that staff let it stand for, with spaces between."""

    item: Mapped[Item] = relationship()
    submission: Mapped[Submission | None] = relationship()
    report: Mapped[WrittenReport | None] = relationship()
    marker: Mapped[User] = relationship()
    ticks: Mapped[list["Tick"]] = relationship(cascade="all, delete-orphan")

    @property
    def ticked_ids(self) -> set[int]:
        """The ids of the rubric items that are ticked."""
        return {tick.rubric_item_id for tick in self.ticks}


class Tick(Row):
    """Says that a rubric item applies in a marking."""

    __tablename__ = "ticks"
    __table_args__ = (UniqueConstraint("marking_id", "rubric_item_id"),)

    marking_id: Mapped[int] = mapped_column(ForeignKey("markings.id", ondelete="CASCADE"))
    rubric_item_id: Mapped[int] = mapped_column(
        ForeignKey("rubric_items.id", ondelete="CASCADE"), index=True
    )
