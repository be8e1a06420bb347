"""Assignments, their teams, and the exceptions that staff make."""

import secrets
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import (
    CheckConstraint,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    UniqueConstraint,
    true,
)
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.db.base import Row
from core.db.grading import CourseProblem, Credit, Run, Submission
from core.db.people import Course, User

# These hold all that marks need of the three tables, so reading a class's attempts touches none.
Index("submissions_for_marks", Submission.item_id, Submission.id, Submission.created_at)
Index("credits_for_marks", Credit.submission_id, Credit.counts, Credit.user_id)
Index(
    "runs_for_marks", Run.submission_id, Run.is_current, Run.verdict, Run.version_id, Run.passed
).ddl_if(dialect="sqlite")  # PostgreSQL would refuse a run whose `passed` is long


class CountingRule(StrEnum):
    """Which of a student's attempts gives the mark."""

    BEST = "best"
    LAST = "last"


class HiddenResults(StrEnum):
    """When students see how they did on hidden datasets."""

    AFTER_CLOSING = "after_closing"
    WITHHELD = "withheld"
    RELEASED = "released"


class Assignment(Row):
    """Some problems of a course, with the times and rules for submitting to them."""

    __tablename__ = "assignments"
    __table_args__ = (UniqueConstraint("id", "team_size"),)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"), index=True)
    title: Mapped[str]
    opens_at: Mapped[datetime | None]
    """None keeps it from students."""
    due_at: Mapped[datetime | None]
    closes_at: Mapped[datetime | None]
    windows: Mapped[list[str]] = mapped_column(default=list)
    """ISO 8601 intervals. With any, uploads are taken only within them."""
    late_percent: Mapped[float] = mapped_column(default=0)
    """Taken off for each day late."""
    attempt_limit: Mapped[int | None]
    cool_down_minutes: Mapped[int | None]
    counts: Mapped[CountingRule] = mapped_column(default=CountingRule.BEST)
    hidden_results: Mapped[HiddenResults] = mapped_column(default=HiddenResults.AFTER_CLOSING)
    team_size: Mapped[int] = mapped_column(default=1)
    students_form_teams: Mapped[bool] = mapped_column(default=False)
    pause_after: Mapped[int | None]
    """This many limit verdicts in a row stop a student submitting for `pause_minutes`."""
    pause_minutes: Mapped[int] = mapped_column(default=30)
    has_leaderboard: Mapped[bool] = mapped_column(default=False)
    alias_salt: Mapped[str] = mapped_column(default=lambda: secrets.token_hex(16))

    course: Mapped[Course] = relationship()
    items: Mapped[list["Item"]] = relationship(back_populates="assignment", order_by="Item.id")


class Item(Row):
    """A problem within an assignment, with its points there. A student has one mark for each."""

    __tablename__ = "items"
    __table_args__ = (UniqueConstraint("assignment_id", "problem_id"),)

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    problem_id: Mapped[int] = mapped_column(ForeignKey("problems.id"), index=True)
    points: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """By the id of each dataset, in place of the problem's own."""

    assignment: Mapped[Assignment] = relationship(back_populates="items")
    problem: Mapped[CourseProblem] = relationship()

    @property
    def label(self) -> str:
        return f"{self.assignment.title}, {self.problem.slug}"


class Team(Row):
    """Students who submit together in one assignment."""

    __tablename__ = "teams"
    __table_args__ = (UniqueConstraint("assignment_id", "name"),)

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    name: Mapped[str]

    places: Mapped[list["TeamPlace"]] = relationship(order_by="TeamPlace.number", viewonly=True)


class TeamPlace(Row):
    """One person's place in a team.

    Places are numbered below the assignment's team size, so the database enforces that limit.
    """

    __tablename__ = "team_places"
    __table_args__ = (
        UniqueConstraint("assignment_id", "user_id"),
        UniqueConstraint("team_id", "number"),
        CheckConstraint("number >= 0 AND number < team_size", name="within_team_size"),
        ForeignKeyConstraint(
            ["assignment_id", "team_size"],
            ["assignments.id", "assignments.team_size"],
            onupdate="CASCADE",
        ),
    )

    assignment_id: Mapped[int]
    team_size: Mapped[int]
    team_id: Mapped[int] = mapped_column(ForeignKey("teams.id"))
    number: Mapped[int]
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))

    user: Mapped[User] = relationship(lazy="joined")


class TeamInvitation(Row):
    """An open invitation to join a team."""

    __tablename__ = "team_invitations"
    __table_args__ = (UniqueConstraint("team_id", "user_id"),)

    team_id: Mapped[int] = mapped_column(ForeignKey("teams.id"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)

    team: Mapped[Team] = relationship()
    user: Mapped[User] = relationship(lazy="joined")


class Extension(Row):
    """A later deadline for one student.

    It covers the person's whole team, so that nobody is made late by a teammate's.
    """

    __tablename__ = "extensions"
    __table_args__ = (UniqueConstraint("assignment_id", "user_id"),)

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    due_at: Mapped[datetime]
    reason: Mapped[str]


class PauseLift(Row):
    """Records that staff ended a pause.

    Limit verdicts from before this no longer count towards a pause of the person or team.
    """

    __tablename__ = "pause_lifts"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))


class Override(Row):
    """A mark that staff set in place of what a student's submissions score."""

    __tablename__ = "overrides"
    __table_args__ = (UniqueConstraint("item_id", "user_id"),)

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    points: Mapped[float]
    reason: Mapped[str]
    keeps_marks_by_hand: Mapped[bool] = mapped_column(default=False, server_default=true())
    """It replaces only the automatic points, as every one that was set without a rubric does."""


class Regrade(Row):
    """New runs that change no mark until somebody confirms them."""

    __tablename__ = "regrades"

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"), index=True)
    settled_at: Mapped[datetime | None]
    """When it was applied or discarded."""
    is_applied: Mapped[bool] = mapped_column(default=False)

    item: Mapped[Item] = relationship()
