"""Debian's PostgreSQL, started on a socket of its own."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

from tests.support.waiting import wait_for


@contextmanager
def running_postgres() -> Iterator[Callable[[], str]]:
    """Gives a function that makes a new database and returns its URL."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    with tempfile.TemporaryDirectory() as folder:
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if user:
            shutil.chown(folder, user)
        quietly: dict[str, Any] = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        quietly |= {"user": user, "cwd": folder}
        options = ["-U", "test", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync", "data"]
        subprocess.run([programs / "initdb", *options], check=True, **quietly)

        def new_database() -> str:
            name = f"test_{os.urandom(4).hex()}"
            with psycopg.connect(
                host=folder, user="test", dbname="postgres", autocommit=True
            ) as db:
                db.execute(f"CREATE DATABASE {name}")
            return f"postgresql://test@/{name}?host={folder}"

        server = [str(programs / "postgres"), "-D", "data", "-k", folder, "-h", "", "-F"]
        with subprocess.Popen(server, **quietly) as process:
            try:
                ready = [str(programs / "pg_isready"), "-h", folder]
                wait_for(lambda: subprocess.run(ready, **quietly).returncode == 0)
                yield new_database
            finally:
                process.terminate()
