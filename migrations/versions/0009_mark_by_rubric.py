"""Mark by rubric"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    _add_rubrics()
    _add_markings()
    keeps = _required("keeps_marks_by_hand", sa.Boolean(), server_default=sa.true())
    op.add_column("overrides", keeps)
    op.create_index("submissions_for_marks", "submissions", ["item_id", "id", "created_at"])
    op.create_index("credits_for_marks", "credits", ["submission_id", "counts", "user_id"])
    if op.get_bind().dialect.name == "sqlite":
        results = ["submission_id", "is_current", "verdict", "version_id", "passed"]
        op.create_index("runs_for_marks", "runs", results)


def _add_rubrics() -> None:
    op.create_table(
        "rubrics",
        *_row_columns(),
        _required("item_id", sa.Integer(), sa.ForeignKey("items.id"), unique=True),
        sa.Column("released_at", sa.DateTime()),
    )
    op.create_table(
        "rubric_parts",
        *_row_columns(),
        _required("rubric_id", sa.Integer(), sa.ForeignKey("rubrics.id"), index=True),
        _required("position", sa.Integer()),
        _required("title", sa.Text()),
        _required("out_of", sa.Double()),
        _required("starts_full", sa.Boolean()),
        _required("is_for_report", sa.Boolean()),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "rubric_items",
        *_row_columns(),
        _required("part_id", sa.Integer(), sa.ForeignKey("rubric_parts.id"), index=True),
        _required("position", sa.Integer()),
        _required("text", sa.Text()),
        _required("points", sa.Double()),
        sqlite_autoincrement=True,
    )


def _add_markings() -> None:
    op.create_table(
        "markings",
        *_row_columns(),
        _required("item_id", sa.Integer(), sa.ForeignKey("items.id"), index=True),
        sa.Column("submission_id", sa.Integer(), sa.ForeignKey("submissions.id")),
        sa.Column("report_id", sa.Integer(), sa.ForeignKey("written_reports.id")),
        _required("marker_id", sa.Integer(), sa.ForeignKey("users.id")),
        _required("marked_at", sa.DateTime()),
        _required("is_complete", sa.Boolean()),
        _required("adjustment", sa.Double()),
        _required("adjustment_reason", sa.Text()),
        _required("remark", sa.Text()),
        _required("kept_for", sa.Text()),
        sa.CheckConstraint("submission_id IS NOT NULL OR report_id IS NOT NULL", name="has_work"),
        sa.UniqueConstraint("submission_id", "report_id"),
    )
    for name, column, is_alone in (
        ("one_marking_of_a_report_alone", "report_id", sa.text("submission_id IS NULL")),
        ("one_marking_of_code_alone", "submission_id", sa.text("report_id IS NULL")),
    ):
        op.create_index(
            name,
            "markings",
            [column],
            unique=True,
            sqlite_where=is_alone,
            postgresql_where=is_alone,
        )
    rubric_item = sa.ForeignKey("rubric_items.id", ondelete="CASCADE")
    op.create_table(
        "ticks",
        *_row_columns(),
        _required("marking_id", sa.Integer(), sa.ForeignKey("markings.id", ondelete="CASCADE")),
        _required("rubric_item_id", sa.Integer(), rubric_item, index=True),
        sa.UniqueConstraint("marking_id", "rubric_item_id"),
    )


def _row_columns() -> list[sa.Column[Any]]:
    return [sa.Column("id", sa.Integer(), primary_key=True), _required("created_at", sa.DateTime())]


def _required(name: str, *parts: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *parts, nullable=False, **options)
