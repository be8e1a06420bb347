"""Alembic's entry point.

`mapgrade serve` hands over a connection. The `alembic` command opens the database of the data
folder that MAPGRADE_DATA names.
"""

from typing import Literal

from alembic import context
from sqlalchemy import Connection

from core.db import tables  # noqa: F401 - defines the tables
from core.db.base import Base, UtcDateTime
from core.db.connect import connect, transaction
from core.settings import Settings


def _render_item(_type: str, item: object, _context: object) -> str | Literal[False]:
    """Writes our own column type as a plain one. False leaves an item to Alembic.

    A migration must not import application code, which changes after it is written.
    """
    return "sa.DateTime()" if isinstance(item, UtcDateTime) else False


def run_migrations(connection: Connection) -> None:
    """Runs the migrations that Alembic was asked for, on this connection."""
    context.configure(
        connection=connection,
        target_metadata=Base.metadata,
        render_as_batch=True,
        render_item=_render_item,
    )
    with context.begin_transaction():
        context.run_migrations()


if "connection" in context.config.attributes:
    run_migrations(context.config.attributes["connection"])
else:
    with transaction(connect(Settings())) as own_connection:
        run_migrations(own_connection)
