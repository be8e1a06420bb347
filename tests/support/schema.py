"""Makes an empty database in which the ids of each table start at a different number.

So a fixed id finds nothing, and neither does an id that is used for the wrong table.
"""

import functools
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import text

from core.db.base import Base
from core.db.connect import migrate
from core.services import Services
from core.settings import Settings

IDS_PER_TABLE = 1000


def create_schema(services):
    """Gives a new database every table, with ids that start apart."""
    if services.settings.database_url:
        migrate(services.database)
        _spread_postgresql_ids(services.database)
    else:
        services.settings.database_file.write_bytes(_empty_sqlite_file())


def _id_offsets():
    """The number after which each table's ids start, by the table's name."""
    names = sorted(name for name, table in Base.metadata.tables.items() if "id" in table.c)
    return {name: place * IDS_PER_TABLE for place, name in enumerate(names, 1)}


def _spread_postgresql_ids(engine):
    set_sequence = text("SELECT setval(pg_get_serial_sequence(:table, 'id'), :offset)")
    with engine.begin() as connection:
        for table, offset in _id_offsets().items():
            connection.execute(set_sequence, {"table": table, "offset": offset})


@functools.cache
def _empty_sqlite_file():
    """The bytes of a migrated database. Copying them is much quicker than migrating again."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data=Path(folder))
        with closing(Services(settings)) as services:
            migrate(services.database)
        _spread_sqlite_ids(settings.database_file)
        return settings.database_file.read_bytes()


def _spread_sqlite_ids(path):
    """Marks each id as AUTOINCREMENT, since SQLite lets only such an id start where it is told."""
    with closing(sqlite3.connect(path)) as db:
        db.executescript("""
            -- The first table of this sort brings sqlite_sequence into being.
            CREATE TABLE first_of_its_sort (id INTEGER PRIMARY KEY AUTOINCREMENT);
            DROP TABLE first_of_its_sort;
            PRAGMA writable_schema = ON;
            UPDATE sqlite_master
            SET sql = replace(sql, 'PRIMARY KEY (id)', 'PRIMARY KEY (id AUTOINCREMENT)');
        """)
    with closing(sqlite3.connect(path)) as db, db:
        for table, offset in _id_offsets().items():
            db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, offset))
            # A real portal's SQLite gives out the id of a deleted last row again, so this must too.
            db.execute(f"""
                CREATE TRIGGER reuse_ids_of_{table} AFTER DELETE ON {table} BEGIN
                    UPDATE sqlite_sequence
                    SET seq = (SELECT coalesce(max(id), {offset}) FROM {table})
                    WHERE name = '{table}';
                END
            """)
