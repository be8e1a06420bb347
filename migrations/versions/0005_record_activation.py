"""Record that an account is activated, and hold a password that staff could know to their course"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

CREDENTIALS = ("browser_sessions", "api_tokens")
LINK_SUBJECTS = ("Your Mapgrade account", "Reset your Mapgrade password")


def upgrade() -> None:
    _add_columns()
    _activate_accounts_in_use()
    _turn_exposed_passwords_into_course_passwords()
    _tie_staff_links_to_their_course()
    _note_what_was_mailed()
    _doubt_addresses_matched_by_id()
    op.drop_column("users", "is_password_exposed")
    op.drop_column("one_time_links", "is_held_by_staff")


def _table(name: str, *columns: str) -> sa.TableClause:
    return sa.table(name, *(sa.column(each) for each in ("id", "created_at", *columns)))


def _add_flag(table: str, name: str, default: bool) -> None:
    value = sa.true() if default else sa.false()
    op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=value))


def _add_columns() -> None:
    op.add_column("users", sa.Column("activated_at", sa.DateTime(), nullable=True))
    _add_flag("users", "is_password_mailed", default=False)
    for name in ("former_id", "roster_email", "password_hash"):
        op.add_column("memberships", sa.Column(name, sa.Text(), nullable=True))
    _add_flag("memberships", "trusts_email", default=True)
    for table in CREDENTIALS:
        _add_flag(table, "has_account_password", default=True)
        op.add_column(
            table, sa.Column("course_ids", sa.JSON(), nullable=False, server_default="[]")
        )
    _add_flag("one_time_links", "is_mailed", default=False)
    with op.batch_alter_table("one_time_links") as links:
        links.add_column(sa.Column("course_id", sa.Integer(), nullable=True))
        links.create_foreign_key("fk_one_time_links_course_id", "courses", ["course_id"], ["id"])


def _activate_accounts_in_use() -> None:
    """The moment was not kept, so that of the account's creation stands in."""
    users = _table("users", "password_hash", "activated_at")
    has_submitted = users.c.id.in_(sa.select(_table("submissions", "user_id").c.user_id))
    in_use = users.c.password_hash.is_not(None) | has_submitted
    op.execute(users.update().where(in_use).values(activated_at=users.c.created_at))


def _turn_exposed_passwords_into_course_passwords() -> None:
    """Only the staff of the course that created an account could hold a link to it."""
    users = _table("users", "password_hash", "is_password_exposed", "created_in_course_id")
    members = _table("memberships", "user_id", "course_id", "role", "password_hash")
    is_exposed = users.c.is_password_exposed == sa.true()
    exposed = sa.select(users.c.id, users.c.password_hash, users.c.created_in_course_id)
    for user_id, password_hash, course_id in op.get_bind().execute(exposed.where(is_exposed)).all():
        op.execute(
            members.update()
            .filter_by(user_id=user_id, course_id=course_id, role="student")
            .values(password_hash=password_hash)
        )
        for name in CREDENTIALS:
            table = _table(name, "user_id", "has_account_password")
            table.append_column(sa.column("course_ids", sa.JSON()))
            op.execute(
                table.update()
                .filter_by(user_id=user_id)
                .values(has_account_password=sa.false(), course_ids=[course_id])
            )
    op.execute(users.update().where(is_exposed).values(password_hash=sa.null()))


def _tie_staff_links_to_their_course() -> None:
    users = _table("users", "created_in_course_id")
    links = _table("one_time_links", "user_id", "is_held_by_staff", "course_id")
    is_held = links.c.is_held_by_staff == sa.true()
    course = sa.select(users.c.created_in_course_id).where(users.c.id == links.c.user_id)
    op.execute(links.update().where(is_held).values(course_id=course.scalar_subquery()))
    op.execute(links.delete().where(is_held, links.c.course_id.is_(None)))


def _note_what_was_mailed() -> None:
    """If a link was ever mailed to an account, its password and its link are taken to be mailed."""
    users = _table("users", "email", "password_hash", "is_password_mailed")
    links = _table("one_time_links", "user_id", "is_mailed")
    mail = _table("mail", "address", "subject")
    got_mail = users.c.email.in_(sa.select(mail.c.address).where(mail.c.subject.in_(LINK_SUBJECTS)))
    op.execute(
        users.update()
        .where(got_mail, users.c.password_hash.is_not(None))
        .values(is_password_mailed=sa.true())
    )
    mailed = links.c.user_id.in_(sa.select(users.c.id).where(got_mail))
    op.execute(links.update().where(mailed).values(is_mailed=sa.true()))


def _doubt_addresses_matched_by_id() -> None:
    """A Canvas roster has no addresses, so one that it reached by an id is another course's."""
    users = _table("users", "email")
    members = _table(
        "memberships", "user_id", "role", "student_id", "canvas_id", "login_id", "trusts_email"
    )
    earlier = members.alias("earlier")
    was_matched_by_id = sa.exists().where(
        earlier.c.user_id == members.c.user_id,
        earlier.c.student_id == members.c.student_id,
        earlier.c.id < members.c.id,
    )
    has_other_address = sa.exists().where(
        users.c.id == members.c.user_id,
        users.c.email != sa.func.lower(sa.func.coalesce(members.c.login_id, "")),
    )
    op.execute(
        members.update()
        .where(members.c.canvas_id.is_not(None), members.c.role == "student")
        .where(was_matched_by_id, has_other_address)
        .values(trusts_email=sa.false())
    )
