"""Let students try code on their own input"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_LANES = ("sample", "large", "mail", "diagnosis", "publishing", "regrade", "tryout")
_STATES = ("queued", "running", "done", "failed")


def upgrade() -> None:
    op.create_table(
        "tryouts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("submission_id", sa.Integer(), nullable=False),
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("request", sa.Text(), nullable=True),
        sa.Column("answer", sa.Text(), nullable=True),
        sa.Column(
            "lane", sa.Enum(*_LANES, name="lane", native_enum=False, length=32), nullable=False
        ),
        sa.Column(
            "state",
            sa.Enum(*_STATES, name="workstate", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("owner", sa.Text(), nullable=True),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("faults", sa.Integer(), nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("finished_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["submission_id"],
            ["submissions.id"],
            name=op.f("fk_tryouts_submission_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["version_id"],
            ["problem_versions.id"],
            name=op.f("fk_tryouts_version_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tryouts")),
    )
    for column in ("owner", "state", "submission_id"):
        op.create_index(op.f(f"ix_tryouts_{column}"), "tryouts", [column])
