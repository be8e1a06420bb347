"""Share marking out, and keep comments and requests"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_CODE_OR_REPORT = "(submission_id IS NULL) <> (report_id IS NULL)"


def upgrade() -> None:
    _add_shares_and_claims()
    _add_comments()
    _add_second_looks()


def _add_shares_and_claims() -> None:
    _create_table_of_an_item(
        "marking_shares",
        _person("marker_id"),
        _person("student_id", nullable=True),
        sa.Column("section", sa.Text()),
        sa.UniqueConstraint("item_id", "student_id"),
        sa.UniqueConstraint("item_id", "section"),
        sa.CheckConstraint("(student_id IS NULL) <> (section IS NULL)", name="student_or_section"),
    )
    _create_table_of_an_item(
        "marking_claims",
        _person("marker_id"),
        _goes_with("submission_id", "submissions", unique=True),
        _goes_with("report_id", "written_reports", unique=True),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.UniqueConstraint("item_id", "marker_id"),
        sa.CheckConstraint(_CODE_OR_REPORT, name="code_or_report"),
    )


def _add_comments() -> None:
    _create_table_of_an_item(
        "comments",
        _person("author_id"),
        _goes_with("submission_id", "submissions", index=True),
        _goes_with("report_id", "written_reports", index=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("file", "place", "text")),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("first", "last")),
        sa.CheckConstraint(_CODE_OR_REPORT, name="code_or_report"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_comments_item_id", "comments", ["item_id"])


def _add_second_looks() -> None:
    _create_table_of_an_item(
        "second_look_rules",
        sa.Column("is_allowed", sa.Boolean(), nullable=False),
        sa.Column("until", sa.DateTime()),
        sa.UniqueConstraint("item_id"),
    )
    _create_table_of_an_item(
        "second_looks",
        _person("user_id", index=True),
        sa.Column("marking_id", sa.Integer(), sa.ForeignKey("markings.id", ondelete="SET NULL")),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("about", "reason", "answer")),
        *(sa.Column(name, sa.Double()) for name in ("points_before", "points_after")),
        sa.Column("answered_at", sa.DateTime()),
        _person("answerer_id", nullable=True),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_second_looks_item_id", "second_looks", ["item_id"])
    is_open = sa.text("answered_at IS NULL")
    op.create_index(
        "one_open_request_of_a_marking",
        "second_looks",
        ["marking_id"],
        unique=True,
        sqlite_where=is_open,
        postgresql_where=is_open,
    )
    _create_table_of_an_item(
        "feedback_readings",
        _person("user_id"),
        sa.Column("read_at", sa.DateTime(), nullable=False),
        sa.UniqueConstraint("user_id", "item_id"),
    )


def _create_table_of_an_item(name: str, *columns: Any, **options: Any) -> None:
    op.create_table(
        name,
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        _goes_with("item_id", "items", nullable=False),
        *columns,
        **options,
    )


def _goes_with(name: str, table: str, **options: Any) -> sa.Column[int]:
    return sa.Column(
        name, sa.Integer(), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), **options
    )


def _person(name: str, nullable: bool = False, index: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), sa.ForeignKey("users.id"), nullable=nullable, index=index)
