"""Opens the database, and brings its schema up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text

from core.db.clock import follow_clock_of
from core.settings import Settings

# So that a server which vanishes without a word is noticed in seconds, not hours.
_TIMEOUTS = {"connect_timeout": 10, "keepalives_idle": 10, "tcp_user_timeout": 30_000}
_APPLICATION = "mapgrade"
# A new connection reads the whole schema, so none is closed just when the load is highest.
_SQLITE_POOL = {"pool_size": 15, "max_overflow": 0, "pool_use_lifo": True}


class NewerDataError(Exception):
    """The database was written by a later version of Mapgrade."""


class WrongEncodingError(Exception):
    """The PostgreSQL database does not keep its text in UTF-8."""


class BrokenKeysError(Exception):
    """A change would leave rows that name a row which is gone."""


def connect(settings: Settings, **options: Any) -> Engine:
    """Opens PostgreSQL if the settings name it, and else the data folder's SQLite file."""
    options["hide_parameters"] = True  # or a failed statement would log a mail's one-time link
    if settings.database_url:
        url = make_url(settings.database_url).set(drivername="postgresql+psycopg")
        arguments = {**_TIMEOUTS, "application_name": _APPLICATION, "client_encoding": "utf8"}
        engine = create_engine(url, pool_pre_ping=True, connect_args=arguments, **options)
        follow_clock_of(engine)
        return engine
    url = URL.create("sqlite", database=str(settings.database_file))
    if "poolclass" not in options:
        options = _SQLITE_POOL | options
    engine = create_engine(url, connect_args={"timeout": 30}, **options)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        # FULL, because an upload that was acknowledged must survive a power cut.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def is_used_by_others(engine: Engine) -> bool:
    """Whether a portal or a worker, on any machine, is connected to this PostgreSQL database."""
    if engine.dialect.name != "postgresql":
        return False
    others = text(
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
        "AND application_name = :name AND pid <> pg_backend_pid()"
    )
    with engine.connect() as connection:
        return bool(connection.scalar(others, {"name": _APPLICATION}))


@contextmanager
def transaction(engine: Engine, only_reads: bool = False) -> Iterator[Connection]:
    """Opens a transaction that sees a single moment, and covers changes of schema too."""
    is_sqlite = engine.dialect.name == "sqlite"
    with engine.connect() as connection:
        if is_sqlite and not only_reads:
            # SQLite alters a table by dropping it, which its keys would refuse or cascade from.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.detach()
        if is_sqlite:  # its driver opens one only to change rows
            connection.exec_driver_sql("BEGIN" if only_reads else "BEGIN IMMEDIATE")
        elif only_reads:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection
        if is_sqlite and not only_reads and connection.scalar(text("PRAGMA foreign_key_check")):
            raise BrokenKeysError
        connection.commit()


def migrate(engine: Engine) -> None:
    """Brings the schema up to date, all the way or not at all."""
    with transaction(engine) as connection:
        upgrade(connection)


def revision_of(connection: Connection) -> str | None:
    """The last migration that the database has had, or None if it is empty."""
    from alembic.runtime.migration import MigrationContext

    return MigrationContext.configure(connection).get_current_revision()


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Migrates up to a revision. Raises `NewerDataError` for one that this version lacks."""
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    _require_utf8(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if {revision, revision_of(connection)} - {None, "head", *known}:
        raise NewerDataError("This data was written by a later Mapgrade. Upgrade to open it.")
    command.upgrade(config, revision)


def _require_utf8(connection: Connection) -> None:
    """Refuses a database that would fail on some names, or could not search for them."""
    if connection.dialect.name != "postgresql":
        return
    encoding = connection.scalar(text("SHOW server_encoding"))
    if encoding != "UTF8":
        raise WrongEncodingError(
            f"The database's encoding is {encoding}, and Mapgrade needs UTF8. Make one with:\n"
            "  createdb --encoding=UTF8 --locale=C.UTF-8 --template=template0 --owner=USER NAME\n"
            "If this one holds a portal, move it there with `mapgrade backup` and `restore`."
        )
