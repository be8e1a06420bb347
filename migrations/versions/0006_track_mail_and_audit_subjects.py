"""Track failed mail, and whom each audit entry is about"""

import hashlib
import re
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    _add_audit_subjects()
    _find_subjects_of_stored_entries()
    _add_mail_columns()
    _describe_stored_mail()
    _add_mail_connection()


def _add_audit_subjects() -> None:
    with op.batch_alter_table("audit_entries") as entries:
        entries.alter_column("actor_id", existing_type=sa.Integer(), nullable=True)
    op.create_table(
        "audit_subjects",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["entry_id"], ["audit_entries.id"], name=op.f("fk_audit_subjects_entry_id")
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_audit_subjects_user_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_audit_subjects")),
    )
    for column in ("entry_id", "user_id"):
        op.create_index(f"ix_audit_subjects_{column}", "audit_subjects", [column])


def _find_subjects_of_stored_entries() -> None:
    """A stored entry gives only names, so it is about everyone in its course who has one."""
    connection = op.get_bind()
    by_first_word = defaultdict(list)
    for user_id, name in connection.execute(sa.text("SELECT id, name FROM users")):
        if words := _words(name):
            by_first_word[words[0]].append((user_id, words))
    members = set(connection.execute(sa.text("SELECT course_id, user_id FROM memberships")))
    entries = sa.text("SELECT id, course_id, detail FROM audit_entries ORDER BY id")
    subjects = []
    for entry_id, course_id, detail in connection.execute(entries).all():
        words = _words(detail)
        named = {
            user_id
            for start, word in enumerate(words)
            for user_id, name in by_first_word.get(word, ())
            if words[start : start + len(name)] == name
            and (course_id is None or (course_id, user_id) in members)
        }
        subjects += [{"entry": entry_id, "user": user_id} for user_id in sorted(named)]
    if subjects:
        insert = sa.text(
            "INSERT INTO audit_subjects (created_at, entry_id, user_id) "
            "SELECT created_at, id, :user FROM audit_entries WHERE id = :entry"
        )
        connection.execute(insert, subjects)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def _add_mail_columns() -> None:
    with op.batch_alter_table("mail") as mail:
        mail.add_column(sa.Column("kind", sa.String(32), nullable=False, server_default="notice"))
        mail.add_column(sa.Column("user_id", sa.Integer(), nullable=True))
        mail.add_column(sa.Column("course_id", sa.Integer(), nullable=True))
        mail.add_column(sa.Column("link_hash", sa.Text(), nullable=True))
        mail.add_column(sa.Column("queued_at", sa.DateTime(), nullable=True))
        mail.add_column(sa.Column("deferrals", sa.Integer(), nullable=False, server_default="0"))
        mail.create_foreign_key("fk_mail_user_id", "users", ["user_id"], ["id"])
        mail.create_foreign_key("fk_mail_course_id", "courses", ["course_id"], ["id"])
        mail.create_index("ix_mail_user_id", ["user_id"])
    op.execute("UPDATE mail SET queued_at = created_at")
    with op.batch_alter_table("mail") as mail:
        mail.alter_column("queued_at", existing_type=sa.DateTime(), nullable=False)


def _describe_stored_mail() -> None:
    """Gives each mail its reader and kind, and each that waits the hash of its link."""
    op.execute("UPDATE mail SET user_id = (SELECT id FROM users WHERE users.email = mail.address)")
    op.execute("UPDATE mail SET kind = 'password' WHERE subject = 'Reset your Mapgrade password'")
    op.execute("UPDATE mail SET kind = 'invitation' WHERE subject = 'Your Mapgrade account'")
    connection = op.get_bind()
    unsent = sa.text("SELECT id, body FROM mail WHERE kind <> 'notice' AND body <> ''")
    for mail_id, body in connection.execute(unsent).all():
        if link := re.search(r"/welcome/([\w-]+)$", body, re.MULTILINE):
            connection.execute(
                sa.text("UPDATE mail SET link_hash = :hash WHERE id = :id"),
                {"hash": hashlib.sha256(link[1].encode()).hexdigest(), "id": mail_id},
            )


def _add_mail_connection() -> None:
    op.create_table(
        "mail_connection",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("lane", sa.String(32), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("owner", sa.Text(), nullable=True),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("faults", sa.Integer(), nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("finished_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_mail_connection")),
    )
    for column in ("owner", "state"):
        op.create_index(f"ix_mail_connection_{column}", "mail_connection", [column])
