"""Locks rows until the transaction ends, in the same way on SQLite and on PostgreSQL.

A lock is taken by an UPDATE that changes nothing, and not by SELECT ... FOR UPDATE:

- SQLite has no FOR UPDATE, and SQLAlchemy silently leaves it out. A write takes SQLite's one write
  lock, for which every other writer waits.
- On PostgreSQL such an UPDATE takes FOR NO KEY UPDATE. Whoever else locks, changes or deletes the
  row waits, but rows that refer to it can still be inserted. FOR UPDATE would hold those up too,
  so that a lock on a course would stop every insert that names the course.

Readers wait on neither database. A lock refreshes nothing that the session has loaded, so read
again whatever may have changed during the wait.
"""

from sqlalchemy import update
from sqlalchemy.orm import Session

from core.db.base import Row


def lock_row(db: Session, table: type[Row], row_id: int) -> bool:
    """Waits for the row's lock and takes it. Returns False if the row does not exist."""
    return lock_rows(db, table, id=row_id) > 0


def lock_rows(db: Session, table: type[Row], **column_values: object) -> int:
    """Locks every row that has these values, in no set order, and returns how many there are."""
    unchanged = update(table).filter_by(**column_values).values(created_at=table.created_at)
    locking = unchanged.returning(table.id).execution_options(synchronize_session=False)
    return len(db.scalars(locking).all())
