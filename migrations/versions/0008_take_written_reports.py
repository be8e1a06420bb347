"""Take written reports, and let admins clear faults"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    _create(
        "report_requests",
        sa.Column("item_id", sa.Integer(), sa.ForeignKey("items.id"), nullable=False),
        sa.Column("brief", sa.Text(), nullable=False),
        sa.UniqueConstraint("item_id"),
    )
    _create(
        "written_reports",
        *_file_columns(),
        sa.Column("team_id", sa.Integer(), sa.ForeignKey("teams.id", ondelete="SET NULL")),
    )
    _create("held_reports", *_file_columns(), sa.Column("is_waiting", sa.Boolean(), nullable=False))
    _create(
        "report_credits",
        sa.Column("report_id", sa.Integer(), sa.ForeignKey("written_reports.id"), nullable=False),
        sa.Column("user_id", sa.Integer(), sa.ForeignKey("users.id"), nullable=False, index=True),
        sa.Column("counts", sa.Boolean(), nullable=False),
        sa.Column("sets_terms", sa.Boolean(), nullable=False),
        sa.UniqueConstraint("report_id", "user_id"),
    )
    _create(
        "cleared_faults",
        sa.Column("task_name", sa.Text(), nullable=False),
        sa.Column("work_id", sa.Integer(), nullable=False),
        sa.UniqueConstraint("task_name", "work_id"),
    )


def _create(table: str, *parts: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        *parts,
    )


def _file_columns() -> list[sa.Column[Any]]:
    return [
        sa.Column("item_id", sa.Integer(), sa.ForeignKey("items.id"), nullable=False, index=True),
        sa.Column("user_id", sa.Integer(), sa.ForeignKey("users.id"), nullable=False, index=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("format", sa.String(32), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("blob", sa.Text(), nullable=False),
    ]
