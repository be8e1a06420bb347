"""Pin each version's runtime, give uploads a key, and keep hidden datasets out of timings"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_runtimes()
    _add_upload_records()
    _add_visible_progress()
    _withdraw_accepted_where_nothing_visible_ran()
    _make_faults_objects()


def _add_runtimes() -> None:
    """A version that is published already is pinned when a worker next takes it up."""
    for name in ("engine", "python"):
        op.add_column("problem_versions", sa.Column(name, sa.Text(), nullable=True))
    for name in ("engines", "pythons"):
        op.add_column(
            "worker_beats", sa.Column(name, sa.JSON(), nullable=False, server_default="[]")
        )


def _add_upload_records() -> None:
    for table in ("submissions", "uploads"):
        op.add_column(table, sa.Column("ignored", sa.JSON(), nullable=False, server_default="[]"))
        op.add_column(table, sa.Column("idempotency_key", sa.Text(), nullable=True))
        op.create_index(
            f"ix_{table}_user_id_idempotency_key",
            table,
            ["user_id", "idempotency_key"],
            unique=True,
        )
    op.add_column("submissions", sa.Column("upload_digest", sa.Text(), nullable=True))
    op.create_table(
        "refused_uploads",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_refused_uploads_user_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_refused_uploads")),
    )
    op.create_index("ix_refused_uploads_user_id", "refused_uploads", ["user_id"])


def _add_visible_progress() -> None:
    for name in ("visible_seconds", "visible_large_seconds"):
        op.add_column("runs", sa.Column(name, sa.Double(), nullable=False, server_default="0"))
    op.add_column(
        "runs", sa.Column("is_mailed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    runs = sa.table("runs", sa.column("state"), sa.column("is_mailed"))
    op.execute(runs.update().where(runs.c.state == "done").values(is_mailed=sa.true()))


def _withdraw_accepted_where_nothing_visible_ran() -> None:
    """This changes what students are shown before release. No mark is worked out from it."""
    versions = sa.table("problem_versions", sa.column("id"), sa.column("outline", sa.JSON()))
    runs = sa.table("runs", sa.column("version_id"), sa.column("visible_verdict"))
    for version_id, outline in op.get_bind().execute(sa.select(versions)).all():
        if not any(dataset["visible"] for dataset in outline.values()):
            op.execute(
                runs.update()
                .where(runs.c.version_id == version_id, runs.c.visible_verdict == "accepted")
                .values(visible_verdict="checks_passed")
            )


def _make_faults_objects() -> None:
    """What verifying found was a sentence, and is now an object that may hold a diff too."""
    versions = sa.table("problem_versions", sa.column("id"), sa.column("steps", sa.JSON()))
    for version_id, steps in op.get_bind().execute(sa.select(versions)).all():
        changed = {
            title: faults and [{"message": fault} for fault in faults]
            for title, faults in steps.items()
        }
        op.execute(versions.update().where(versions.c.id == version_id).values(steps=changed))
